// Finds the value, such as a `type`, that tells which other names a record has.
#pragma once

#include <optional>

#include "infer/column.h"

namespace tabard {

struct Sort {
  std::string_view name;
  Nodes records;
};

struct Sorts {
  std::string_view by;
  // In the order in which they are first met.
  std::vector<Sort> sorts;
  // Those that name none, and those that name one by what seems a slip.
  Nodes untold, misspelt;
};

// The first name in a record that usually tells a sort. Empty if it has none.
std::string_view name_of_sort(const Node& record);

Sorts sort_by(const Nodes& records, std::string_view by, NameMatch match);
// Whether the sorts differ in the names that they have.
bool are_telling(const Sorts& sorts);
std::optional<Sorts> find_sorts(const Nodes& records);

// How many of the records give a value to each name.
Counts count_names(const Nodes& records);

}  // namespace tabard
