// Accepts findings that somebody has given a reason for, in the project file or in a comment.
#pragma once

#include "database/database.h"

namespace tabard {

// Removes the findings that are waived, and returns how many they were. Adds one for each waiver that is malformed
// or matches nothing.
std::size_t apply_waivers(Findings& findings, const Database& database, const SourceSet& sources);

}  // namespace tabard
