// The checks that look across a whole table: `unique` and `acyclic`.
#pragma once

#include "database/database.h"

namespace tabard {

// Before references are resolved, since they may go by these fields.
void index_unique_fields(Database& database, Findings& findings);

void check_cycles(const Database& database, Findings& findings);

}  // namespace tabard
