// Where the value that starts at a position ends. Values keep only their start, since few are ever shown or fixed.
#pragma once

#include "source/source_set.h"

namespace tabard {

// In bytes, quotes included where the position is at one. At a tag, key or bracket it is just that token.
std::size_t value_length(const SourceFile& file, std::size_t offset);

}  // namespace tabard
