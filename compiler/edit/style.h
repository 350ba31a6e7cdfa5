// Words a typed value as its neighbours are worded, and names and places a new entry as they are.
#pragma once

#include "edit/locator.h"

namespace tabard {

// `model` is a value of the same field or, for a bool, of any bool field. It may be null.
Plain word_value(const Value& value, const Type& type, const Node* model);

// Adds the target's chain of names to the entries that its container gains, joining those that share a start.
void add_entry(const EditTarget& target, const Plain& value, std::vector<NewEntry>& entries);

}  // namespace tabard
