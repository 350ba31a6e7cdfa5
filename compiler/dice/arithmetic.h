// Arithmetic on independent distributions. Only sums and products of chances are used, never differences or
// transforms, so the far tails are as exact as the middle.
#pragma once

#include <functional>

#include "dice/distribution.h"

namespace tabard {

using OutcomeOperation = std::function<Result<std::int64_t>(std::int64_t, std::int64_t)>;

// Applies `operation` to every pair of outcomes.
Result<Distribution> combine(const Distribution& a, const Distribution& b, const OutcomeOperation& operation,
                             Budget& budget);
Result<Distribution> add(const Distribution& a, const Distribution& b, Budget& budget);
Result<Distribution> multiply(const Distribution& a, std::int64_t factor, Budget& budget);
// The higher, or the lower, of one roll of each.
Result<Distribution> extreme(const Distribution& a, const Distribution& b, bool highest, Budget& budget);

struct Ordering {
  double less = 0, equal = 0, greater = 0;
};
Ordering compare(const Distribution& a, const Distribution& b);

}  // namespace tabard
