// The phase's entry: from a schema and its files to the database.
#pragma once

#include "base/file_system.h"
#include "database/database.h"
#include "load/inventory.h"

namespace tabard {

struct LoadOptions {
  unsigned jobs = 1;
  // Large files are read in pieces of about this size; 0 reads each whole.
  std::size_t piece_bytes = std::size_t{64} << 10;
  // A rule's example, `{table: [records]}`, to load over the packs' data in place of the project's layers.
  const Node* example = nullptr;
  // Params have the values that they were introduced with, not those that overlays and `--set` give them.
  bool uses_first_params = false;
  // Of the schema's assignments, only the first so many are made.
  std::size_t most_assignments = SIZE_MAX;
  // The coverage findings that are off will be shown too, so they are worth their suggestions.
  bool lists_coverage = false;
  // What this run reads or writes that is no content, such as a baseline.
  std::vector<std::string> own_files;
};

// Reads the schema's own values: defaults and params. False if one is wrong, which is a fault of the project file.
bool load_literals(Database& database, const LoadOptions& options, Findings& findings);

// With `kept`, only the files that it lacks are read. They are added to it, and those that no table wants any more
// leave it and `sources`. It must outlive the database, which shares its texts.
void load_content(Database& database, const LoadOptions& options, const FileSystem& files, SourceSet& sources,
                  Findings& findings, KeptFiles* kept = nullptr);

}  // namespace tabard
