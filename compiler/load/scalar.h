// Gives text the type that the schema wants. The parser never chooses one.
#pragma once

#include <vector>

#include "database/constraints.h"
#include "read/node.h"

namespace tabard {

// `text` is all or part of `node`'s. A reference comes back as the key that it names. On failure, `problem` is set
// and the value is unknown.
Value read_scalar(std::string_view text, const Node& node, const Type& type, Arena& arena,
                  std::optional<Problem>& problem);

// Whether content means by this text that the field has no value.
bool is_none(std::string_view text, const Field& field, const Type& type);

// The parts of a key that is written as text, joined by `,` if there are several. Empty if it cannot be one.
std::vector<Value> read_key(std::string_view text, const Table& table, Arena& arena);

}  // namespace tabard
