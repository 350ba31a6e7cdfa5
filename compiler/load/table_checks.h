// The checks that look across a whole table: `unique`, `acyclic`, and that assets exist.
#pragma once

#include "base/file_finder.h"
#include "database/database.h"

namespace tabard {

// Before references are resolved, since they may go by these fields.
void index_unique_fields(Database& database, Findings& findings);

void check_cycles(const Database& database, Findings& findings);
void check_assets(Database& database, const FileSystem& files, FileFinder& finder, Findings& findings);

}  // namespace tabard
