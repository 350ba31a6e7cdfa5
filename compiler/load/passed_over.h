// Tells of the files, and the things beside records, that no table took.
#pragma once

#include "load/inventory.h"

namespace tabard {

// Also warns of a selector's value that is likely a slip.
void report_unselected(const Schema& schema, const FileOrders& wanted, Findings& findings);

// `own_files` are known to be no content.
std::vector<Bystander> find_bystanders(const Schema& schema, const FileOrders& wanted,
                                       const std::vector<std::string>& own_files, FileFinder& finder);
void report_unread_files(const Inventory& inventory, SourceSet& sources, Findings& findings);

// An include of a file that a table reads anyway loses nothing.
void drop_followed_includes(const Database& database, const SourceSet& sources, Findings& findings);

}  // namespace tabard
