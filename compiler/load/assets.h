// Finds the file of each `asset` in the layers, and reports those that have none.
#pragma once

#include <mutex>
#include "base/file_finder.h"
#include "load/inventory.h"

namespace tabard {

// `found` has those that need not be looked for again, and gains more.
void check_assets(Database& database, const FileSystem& files, FileFinder& finder, FoundAssets& found,
                  Findings& findings);

// What expressions ask of the layers' files, from any thread.
class ComputedAssets {
 public:
  // `found` is as above; null if none are kept.
  ComputedAssets(Database& database, const FileSystem& files, FoundAssets* found)
      : database_(database), files_(files), finder_(files), found_(found) {}

  bool has_path(std::string_view path);
  // Once the fields are computed.
  void check(Findings& findings);
  std::vector<std::string> folders() const { return finder_.folders(); }

 private:
  const std::set<std::string>& names_in(const std::string& folder);
  bool has_path_in(const std::string& folder, std::span<const std::string_view> steps);

  Database& database_;
  const FileSystem& files_;
  FileFinder finder_;
  FoundAssets* found_;
  std::mutex mutex_;
  // By folder, in the form that ignores case.
  std::map<std::string, std::set<std::string>> names_;
};

}  // namespace tabard
