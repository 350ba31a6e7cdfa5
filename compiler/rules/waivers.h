// Accepts findings that somebody has given a reason for, in the project file or in a comment.
#pragma once

#include "database/database.h"

namespace tabard {

struct AppliedWaiver {
  Waiver waiver;
  std::size_t findings = 0;
};

// Removes the findings that are waived, and returns how many they were. Adds one for each waiver that is malformed
// or matches nothing.
std::size_t apply_waivers(Findings& findings, const Database& database, const SourceSet& sources,
                          std::vector<AppliedWaiver>& applied);

}  // namespace tabard
