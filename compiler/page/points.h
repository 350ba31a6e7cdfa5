// Works out the points of a chart.
#pragma once

#include "evaluate/shared_work.h"

namespace tabard {

struct PlottedPoint {
  // On an axis of names, `x_name` or `y_name` stands for the number.
  double x = 0, y = 0, value = 0;
  std::string x_name, y_name, series, label, identity;
  // The table's record that it is of, if any.
  const Record* record = nullptr;
  // Of one of a record's several points: where the values that it is made of are written, and its items' names.
  std::vector<Position> places;
  std::vector<std::string> items;
  bool is_of_part = false;
};

struct PlottedPoints {
  Chart::Kind kind = Chart::Kind::scatter;
  std::vector<PlottedPoint> all;
  // A record, or null, for each that was null, unknown or failed.
  std::vector<const Record*> missing;
  // A limit stopped it before its last record.
  bool is_cut = false;
};

PlottedPoints plot_points(const Plot& plot, Chart::Kind kind, SharedWork& shared);

}  // namespace tabard
