// Checks a value against its field's type and options, whether it was read or computed.
#pragma once

#include <optional>
#include <string>

#include "database/value.h"
#include "schema/table.h"

namespace tabard {

// What is wrong with a value, said of it: "is 300, but ...". The caller puts the field's name in front.
struct Problem {
  const BuiltIn* kind;
  std::string predicate;
  Help help;
};

// That an integer fits its type.
std::optional<Problem> check_width(const Value& value, const Type& type);
// `min`, `max` and `pattern`, for a plain value.
std::optional<Problem> check_bounds(const Value& value, const Field& field);
// `min_items` and `max_items`.
std::optional<Problem> check_size(const Value& collection, const Field& field);

}  // namespace tabard
