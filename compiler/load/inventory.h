// Which files a project has, and which tables want them. That rests on the schema and the folders' listings, and on no
// file's bytes, so a workspace keeps it for as long as no file comes or goes.
#pragma once

#include "load/contributions.h"

namespace tabard {

// A file that lies where content does, and is of its kind.
struct Bystander {
  std::string path;
  // Its place among the orders, if it is read.
  std::optional<std::size_t> order;
};

// For each asset's path in a layer, the file that has it.
using FoundAssets = std::map<std::string, std::string, std::less<>>;

// It points into itself, so it never moves.
struct Inventory {
  Inventory(const Schema& schema, bool pack_data_only, const std::vector<std::string>& own_files,
            const FileSystem& files, const SourceSet& sources);
  Inventory(const Inventory&) = delete;
  Inventory& operator=(const Inventory&) = delete;

  // Each load fills them in anew.
  std::vector<Contribution> contributions;
  FileOrders wanted;
  Findings missed_files;
  // The folders that were looked into, and why some could not be listed.
  std::vector<std::string> folders;
  std::map<std::string, Failure> failures;
  // Those to tell of, unless they give a record.
  std::vector<Bystander> bystanders;

  // These two are filled in by the loads. The first has one for each order, once the files are kept.
  std::vector<ReadFile*> kept;
  FoundAssets assets;
};

// What a workspace keeps of its loads.
struct KeptFiles {
  ReadFiles files;
  std::optional<Inventory> inventory;
};

}  // namespace tabard
