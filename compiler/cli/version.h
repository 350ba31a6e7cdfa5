// One side of a comparison: a project or a bundle.
#pragma once

#include "cli/project_run.h"

namespace tabard {

// A bundle fills in the snapshot. A project is checked, and given to `take_project`.
Exit read_version(const std::string& path, Arguments arguments, Console& console, Snapshot& snapshot,
                  const std::function<void(ProjectRun&)>& take_project);

}  // namespace tabard
