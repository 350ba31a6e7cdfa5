#ifndef _WIN32
#include <chrono>
#include <filesystem>

#include "base/disk.h"

namespace tabard::disk {
namespace {

namespace fs = std::filesystem;

std::optional<Failure> failure_of(const std::error_code& error) {
  return error ? std::optional(Failure{error.message()}) : std::nullopt;
}

}  // namespace

FileStatus status(const std::string& path) {
  std::error_code error;
  const fs::path file(path);
  const fs::file_status found = fs::status(file, error);
  if (error == std::errc::permission_denied) return {FileKind::barred};
  if (!fs::is_directory(found) && !fs::is_regular_file(found)) return {};

  constexpr std::chrono::seconds tick(recent_seconds);
  constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  const fs::file_time_type changed = fs::last_write_time(file, error);
  const fs::file_time_type now = fs::file_time_type::clock::now();
  const bool is_folder = fs::is_directory(found);
  return {.kind = is_folder ? FileKind::folder : FileKind::file,
          .size = is_folder ? 0 : fs::file_size(file, error),
          .changed = static_cast<std::int64_t>(changed.time_since_epoch().count()),
          .is_read_only = (found.permissions() & writable) == fs::perms::none,
          .is_recent = changed > now - tick && changed < now + tick};
}

bool is_device(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

Result<std::uint64_t> size(const std::string& path) {
  std::error_code error;
  const std::uint64_t bytes = fs::file_size(path, error);
  if (error) return Failure{error.message()};
  return bytes;
}

Result<std::vector<FolderEntry>> list(const std::string& folder) {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator(); at.increment(error)) {
    std::error_code ignored;
    entries.push_back({at->path().filename().native(), at->is_directory(ignored), at->is_symlink(ignored)});
  }
  if (error) return Failure{error.message()};
  return entries;
}

std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  return error ? path : real.native();
}

std::FILE* open(const std::string& path, const char* mode) { return std::fopen(path.c_str(), mode); }

std::optional<Failure> make_folders(const std::string& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  return failure_of(error);
}

std::optional<Failure> move_over(const std::string& source, const std::string& target) {
  std::error_code error;
  if (const fs::file_status old = fs::status(target, error); fs::exists(old))
    fs::permissions(source, old.permissions(), error);
  fs::rename(source, target, error);
  return failure_of(error);
}

void remove(const std::string& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

}  // namespace tabard::disk
#endif
