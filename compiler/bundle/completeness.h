// Finds what stops a build although it is no error for `check`.
#pragma once

#include "database/database.h"

namespace tabard {

// Reports what a bundle could not hold: unknown values, and tables that were not wholly read.
void check_completeness(const Database& database, Findings& findings);

}  // namespace tabard
