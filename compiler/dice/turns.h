// How long damage takes to add up.
#pragma once

#include "dice/distribution.h"

namespace tabard {

// The first turn on which the total of `damage` reaches `hit_points`, which are rolled once. That is 0 where there are
// none. If a turn may do no damage, the last outcome also stands for the endless tail.
Result<Distribution> turns(const Distribution& damage, const Distribution& hit_points, Budget& budget);

}  // namespace tabard
