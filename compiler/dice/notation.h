// Dice as content writes them: `2d6+1`, `d20`, `7`, `1d4x2`, `2-4`. The grammar is the runtime's, so the compiler and
// the game cannot disagree on it.
#pragma once

#include <string>
#include <string_view>

#include "dice/distribution.h"

namespace tabard {

// The notation as a bundle holds it, or why it is malformed.
Result<std::string> tidy_notation(std::string_view written);
// `notation` is tidy.
Result<Distribution> distribution_of(std::string_view notation, Budget& budget);

}  // namespace tabard
