// Tells of the files, and the things beside records, that no table took.
#pragma once

#include "load/contributions.h"

namespace tabard {

// Also warns of a selector's value that is likely a slip.
void report_unselected(const Schema& schema, const std::vector<Contribution>& contributions, Findings& findings);

// `own_files` are known to be no content.
void report_unread_files(const Schema& schema, const std::vector<Contribution>& contributions,
                         const std::vector<std::string>& own_files, FileFinder& finder, SourceSet& sources,
                         Findings& findings);

// An include of a file that a table reads anyway loses nothing.
void drop_followed_includes(const Database& database, const SourceSet& sources, Findings& findings);

}  // namespace tabard
