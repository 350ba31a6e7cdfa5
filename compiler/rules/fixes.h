// Turns the findings' edits into new file contents, changing each value's own bytes and nothing else.
#pragma once

#include "base/file_system.h"
#include "database/database.h"

namespace tabard {

struct FixedFiles {
  // By path.
  std::map<std::string, std::string> bytes;
  std::size_t findings = 0;
  // Findings whose values are already what their fixes would write.
  std::size_t in_vain = 0;
  // How many findings were declined for each reason.
  std::map<std::string, std::size_t> declined;
};

// A finding whose fix is declined gets a note that says why.
FixedFiles plan_fixes(Findings& findings, const Database& database, const SourceSet& sources, const FileSystem& files);

}  // namespace tabard
