// Finds the files of every table in every layer.
#pragma once

#include "base/file_finder.h"
#include "database/database.h"
#include "load/read_file.h"

namespace tabard {

// What one file gives one source of one table.
struct Contribution {
  const Table* table = nullptr;
  const Source* source = nullptr;
  std::size_t layer = 0;
  std::string path, path_in_layer;
  // One list for each piece of the file.
  std::vector<std::vector<Statement>> statements;
  // Some or all of the file's records could not be read.
  bool is_incomplete = false;
  // Their text, where that is known.
  std::vector<std::string_view> lost;
  // Null for an example's records.
  const SourceFile* file = nullptr;
  bool has_records = false, is_foreign = false;
  std::vector<std::string> included;
  // Of the whole file; only its first contribution has them.
  UnselectedNames unselected;
};

// In the order of the tables, and then of their records: by layer, source and path.
std::vector<Contribution> find_content_files(const Schema& schema, bool pack_data_only, FileFinder& finder);

// The files to read, each with the contributions that its readings are for.
struct FileOrders {
  std::vector<FileOrder> orders;
  std::vector<std::vector<Contribution*>> contributions;
};
FileOrders order_files(std::vector<Contribution>& contributions);

// How a file would be read, by its path alone; nothing if no table wants it.
std::optional<FileOrder> order_for(const std::string& path, const Schema& schema);

// Warns of each file that no table reads, although a source was likely meant to.
void report_missed_files(const Schema& schema, const FileOrders& wanted, FileFinder& finder, const SourceSet& sources,
                         Findings& findings);

}  // namespace tabard
