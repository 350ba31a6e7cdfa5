// Which `circular` fields must be worked out together, and in what order.
#pragma once

#include "schema/schema.h"

namespace tabard {

// Sets `Schema::circles`, and `rests_on_circle` of every expression. All of them are checked.
void plan_circles(Schema& schema);

}  // namespace tabard
