// Makes a folder's first project file.
#pragma once

#include "base/file_system.h"
#include "diagnostics/finding.h"
#include "infer/printer.h"

namespace tabard {

// One that uses `packs`, or, without any, one that is inferred from the folder's files. `findings` gets the faults
// of the files that cannot be read.
Result<PrintedProject> draft_project(const std::string& folder, const std::vector<std::string>& packs,
                                     const FileSystem& files, SourceSet& sources, Findings& findings);

}  // namespace tabard
