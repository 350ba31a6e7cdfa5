#include "base/watcher.h"

#include <chrono>
#include <thread>
#include <utility>

namespace tabard {

void Watcher::watch(const std::set<std::string>& paths) {
  for (const std::string& path : paths) {
    if (!seen_.contains(path)) seen_[path] = files_.status(path);
  }
}

bool Watcher::has_changed() {
  std::this_thread::sleep_for(std::chrono::milliseconds(150));
  bool is_changed = false;
  for (auto& [path, status] : seen_) {
    const FileStatus before = std::exchange(status, files_.status(path));
    is_changed = is_changed || before != status;
  }
  return is_changed;
}

void Watcher::wait() {
  while (!has_changed()) continue;
  while (has_changed()) continue;
}

}  // namespace tabard
