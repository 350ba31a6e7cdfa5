// The type of a column of plain values, going by their texts alone.
#pragma once

#include "infer/column.h"

namespace tabard {

struct PlainType {
  std::string name = "string";
  // The lone values that it does not take, which a check will report.
  std::vector<std::string> faults;
  // For text that would be of another type without a few values, which may be slips: a remark that names them.
  std::string doubt;
};

PlainType plain_type_of(const Nodes& nodes);

// The members of the enum that some text looks like; none if it does not. A lone slip for a member goes to `faults`.
std::vector<std::string> members_of(const Counts& values, std::vector<std::string>& faults);

}  // namespace tabard
