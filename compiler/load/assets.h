// Finds the file of each `asset` in the layers, and reports those that have none.
#pragma once

#include "base/file_finder.h"
#include "database/database.h"

namespace tabard {

void check_assets(Database& database, const FileSystem& files, FileFinder& finder, Findings& findings);

}  // namespace tabard
