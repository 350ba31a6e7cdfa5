// Tells of an unknown name once for each file, in the tables that ask for that.
#pragma once

#include "schema/schema.h"

namespace tabard {

// The first of each group says how many there are. Returns all that were grouped, the first too, as they were.
Findings group_unknown_names(Findings& findings, const Schema& schema, const SourceSet& sources);

}  // namespace tabard
