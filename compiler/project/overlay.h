// The one merge rule: a file is laid over what it uses.
#pragma once

#include "project/settings.h"

namespace tabard {

// Writes out `wc: u8` as `wc: {type: u8}` and the like, so that both forms merge alike.
void expand_shorthands(Node& project, Arena& arena);

// Maps merge; scalars, lists and `from` replace; `waivers` accumulate. `upper` is taken apart.
void lay_over(Node& lower, Node& upper);

// Reports every key that a map has twice.
void check_repeated_keys(const Node& node, Settings& settings);

Node* find_child(Node& map, std::string_view name);

}  // namespace tabard
