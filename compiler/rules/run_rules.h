// Runs a schema's rules on the database.
#pragma once

#include "evaluate/shared_work.h"

namespace tabard {

// Returns how many times a rule was skipped because it met an unknown value.
std::size_t run_rules(std::span<const Rule* const> rules, SharedWork& shared, unsigned jobs, Findings& findings);

}  // namespace tabard
