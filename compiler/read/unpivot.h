// Makes a record of each cell of a sheet's row, for sheets that have a column for each language, level or the like.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "read/node.h"

namespace tabard {

// A record has the cells under `kept`, one other cell as `value`, and that cell's header as `column`.
void unpivot(const Node& row, std::span<const std::string> kept, const std::function<void(const Node&)>& take);

}  // namespace tabard
