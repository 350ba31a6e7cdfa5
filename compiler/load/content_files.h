// Reads the tables' files in parallel, each once for all the tables that want it.
#pragma once

#include <set>

#include "load/contributions.h"
#include "load/load.h"

namespace tabard {

// Fills in the contributions, and returns the positions of the sheets' headers. `readers` has one for each job.
std::set<Position> read_content_files(std::vector<Contribution>& contributions, const LoadOptions& options,
                                      const FileSystem& files, SourceSet& sources, std::deque<RecordReader>& readers,
                                      Findings& findings);

}  // namespace tabard
