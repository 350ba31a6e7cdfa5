// What changed between two versions of some content. The order of records, and how they are written, is no change.
#pragma once

#include "compare/snapshot.h"
#include "print/json_writer.h"

namespace tabard {

struct Difference {
  struct Cell {
    std::string text;
    std::optional<double> number;
  };
  struct Change {
    std::string key, field;
    // Nothing where it is absent.
    std::optional<Cell> before, after;
    // Of its record, in the later version.
    std::size_t row = 0;

    std::optional<double> percent() const;
  };
  struct Table {
    std::string name;
    // Records by key; in a table without one, by their values.
    std::vector<std::string> added, removed;
    std::vector<std::string> added_fields, removed_fields;
    std::vector<Change> changes;
    std::vector<std::size_t> added_rows;
  };
  struct Chart {
    const Snapshot::Chart* chart;
    // Each change is of the figure at its place.
    std::vector<Change> changes;
    std::vector<const Snapshot::Figure*> figures;
  };

  // Only those that changed.
  std::vector<Table> tables;
  std::vector<Chart> charts;
  std::vector<const Snapshot::Fault*> gained, lost;
};

// It points into the snapshots.
Difference compare_snapshots(const Snapshot& before, const Snapshot& after);

std::string difference_as_text(const Difference& difference);
std::string difference_as_markdown(const Difference& difference);
std::string difference_as_json(const Difference& difference);
// Into an open object.
void write_difference(JsonWriter& json, const Difference& difference);

}  // namespace tabard
