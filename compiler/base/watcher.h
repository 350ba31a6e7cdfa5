// Waits for files to change. It asks for their status by path, a few times a second, which needs no platform code and
// is not fooled by an editor that saves by renaming.
#pragma once

#include <map>
#include <set>
#include <string>

#include "base/file_system.h"

namespace tabard {

class Watcher {
 public:
  explicit Watcher(const FileSystem& files) : files_(files) {}

  // Adds to what is watched, so that a file which is gone for a moment is seen when it comes back.
  void watch(const std::set<std::string>& paths);
  // Returns once something has changed since the last call, and has then stayed as it is for a moment.
  void wait();
  bool is_empty() const { return seen_.empty(); }

 private:
  bool has_changed();

  const FileSystem& files_;
  std::map<std::string, FileStatus> seen_;
};

}  // namespace tabard
