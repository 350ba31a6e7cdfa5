#include <algorithm>
#include <atomic>

#include "base/file_system.h"
#include "base/hash_index.h"
#include "base/text.h"

namespace tabard {
namespace {

std::string as_prefix(const std::string& folder) { return folder.ends_with('/') ? folder : folder + "/"; }

std::int64_t new_stamp() {
  static std::atomic<std::int64_t> last = 0;
  return ++last;
}

}  // namespace

FileStatus MemoryFileSystem::status(const std::string& path) const {
  if (const auto file = files_.find(path); file != files_.end()) {
    return {FileKind::file, file->second.bytes.size(), file->second.stamp};
  }
  FileStatus status = below_ != nullptr ? below_->status(path) : FileStatus{};
  const auto inside = files_.lower_bound(as_prefix(path));
  if (inside != files_.end() && inside->first.starts_with(as_prefix(path))) {
    status.kind = FileKind::folder;
    status.size = hash_number(generation_, status.size);
  }
  return status;
}

Result<std::string> MemoryFileSystem::read(const std::string& path) const {
  if (const auto file = files_.find(path); file != files_.end()) return file->second.bytes;
  if (below_ != nullptr) return below_->read(path);
  return Failure{"No such file or directory"};
}

Result<std::vector<FolderEntry>> MemoryFileSystem::list(const std::string& folder) const {
  std::vector<FolderEntry> entries;
  if (below_ != nullptr && below_->status(folder).kind == FileKind::folder) {
    auto lower_entries = below_->list(folder);
    if (!lower_entries) return lower_entries;
    entries = std::move(*lower_entries);
  }
  const std::string prefix = as_prefix(folder);
  for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix); ++file) {
    const std::size_t slash = file->first.find('/', prefix.size());
    std::string name = file->first.substr(prefix.size(), slash - prefix.size());
    if (std::ranges::find(entries, name, &FolderEntry::name) == entries.end()) {
      entries.push_back({std::move(name), slash != npos});
    }
  }
  return entries;
}

std::string MemoryFileSystem::real_path(const std::string& path) const {
  return below_ != nullptr && below_->status(path).kind != FileKind::missing ? below_->real_path(path) : path;
}

std::optional<Failure> MemoryFileSystem::write(const std::string& path, std::string_view bytes) {
  if (status(path).kind == FileKind::folder) return Failure{"Is a directory"};
  const auto [file, is_new] = files_.try_emplace(path);
  if (is_new || file->second.bytes != bytes) file->second = {std::string(bytes), new_stamp()};
  if (is_new) ++generation_;
  return std::nullopt;
}

void MemoryFileSystem::edit(const std::string& path, std::size_t offset, std::size_t count, std::string_view bytes) {
  File& file = files_.at(path);
  file.bytes.replace(offset, count, bytes);
  file.stamp = new_stamp();
}

void MemoryFileSystem::erase(const std::string& path) {
  if (files_.erase(path) > 0) ++generation_;
}

}  // namespace tabard
