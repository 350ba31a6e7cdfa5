// Finds what each value of a settled circle that stayed at its start was waiting for.
#pragma once

#include "evaluate/circle_values.h"

namespace tabard {

// `earlier` has, for each cell, any stall of an earlier circle that it read.
void note_stalls(const CircleValues& values, std::span<const Stall* const> earlier, Stalls& stalls);

}  // namespace tabard
