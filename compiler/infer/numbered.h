// Finds names that differ only in a number, as `Item1`, `Prob1`, `Item2` and `Prob2` do.
#pragma once

#include "infer/column.h"

namespace tabard {

// One name with each of its numbers.
struct Series {
  // With `#` for the number.
  std::string pattern;
  std::map<int, const Column*> columns;
};

// Each is a list: of plain values if it has one series, and else of records with a field for each. `columns` are those
// of `siblings` that may be in one.
std::vector<std::vector<Series>> find_numbered(const std::vector<const Column*>& columns,
                                               const std::vector<Column>& siblings);

}  // namespace tabard
