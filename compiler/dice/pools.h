// Several rolls of one distribution: summed, the best kept, or exploding.
#pragma once

#include "dice/distribution.h"

namespace tabard {

Result<Distribution> repeat(const Distribution& times, const Distribution& die, Budget& budget);
// The sum of the highest, or lowest, `kept` of `rolled` dice.
Result<Distribution> keep(std::int64_t kept, std::int64_t rolled, const Distribution& die, bool highest,
                          Budget& budget);
// On its highest outcome, rolls again and adds, until the chance of getting that far is under 1e-15.
Result<Distribution> explode(const Distribution& die, Budget& budget);

}  // namespace tabard
