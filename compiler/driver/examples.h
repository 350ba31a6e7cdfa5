// Runs the `examples` of a project's functions and rules.
#pragma once

#include "driver/compilation.h"

namespace tabard {

// Returns how many there are, and adds a finding for each that fails. The compilation has read its schema.
std::size_t run_examples(Compilation& compilation, Findings& findings);

}  // namespace tabard
