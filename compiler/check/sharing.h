// Finds the work that records can share, so that a join or a table-wide average in a rule costs linear time.
#pragma once

#include "schema/schema.h"

namespace tabard {

// Variables past the 63rd all get this bit, and are never taken to be bound.
inline constexpr std::uint64_t last_variable = std::uint64_t{1} << 63;

// Called for each new node, whose operands are finished: marks operands that depend on no variable to be worked out
// once, and gives an `each` or an `in` an index where it can use one.
void share_work(Expression& node, Schema& schema);

// `root`, worked out once if it can be.
const Expression* shared_root(const Expression* root, Schema& schema);

}  // namespace tabard
