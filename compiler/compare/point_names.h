// What a chart's point is known by in two versions: its record and its loops' items, and not its place.
#pragma once

#include <unordered_map>

#include "evaluate/evaluator.h"

namespace tabard {

// As `diff` knows a table's record: by its key, or else by all its values.
std::string record_identity(const Record& record);

// One belongs to each chart.
class PointNames {
 public:
  // The evaluator's slots are those of the point. `owner` tells its record, and its part of the chart.
  std::string next(const Sweep& sweep, std::string owner, Evaluator& evaluator);

 private:
  std::unordered_map<std::string, std::size_t> occurrences_;
};

}  // namespace tabard
