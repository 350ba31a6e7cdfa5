// Reads rules, and what charts share with them.
#pragma once

#include "check/checker.h"

namespace tabard {

void read_rule(const Node& node, Definitions& definitions);

// The table, type or variant of `for`; `is_wrong` if it names none.
const Shape* read_subject(const Node& node, Definitions& definitions, bool& is_wrong);
// `each`, `let` and `when`. Empty if a loop is wrong, since its variable would then be reported as unknown everywhere.
std::optional<Sweep> read_sweep(const Node& node, const Shape* subject, Checker& checker, Settings& settings);

}  // namespace tabard
