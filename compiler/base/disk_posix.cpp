#ifndef _WIN32
#include <sys/stat.h>

#include <cerrno>
#include <cmath>
#include <ctime>
#include <filesystem>

#include "base/disk.h"

namespace tabard::disk {
namespace {

namespace fs = std::filesystem;

std::optional<Failure> failure_of(const std::error_code& error) {
  return error ? std::optional(Failure{error.message()}) : std::nullopt;
}

}  // namespace

// std::filesystem would ask the system three times.
FileStatus status(const std::string& path) {
  struct stat found{};
  if (stat(path.c_str(), &found) != 0) return {errno == EACCES ? FileKind::barred : FileKind::missing};
  const bool is_folder = S_ISDIR(found.st_mode);
  if (!is_folder && !S_ISREG(found.st_mode)) return {};
#ifdef __APPLE__
  const timespec changed = found.st_mtimespec;
#else
  const timespec changed = found.st_mtim;
#endif
  return {.kind = is_folder ? FileKind::folder : FileKind::file,
          .size = is_folder ? 0 : static_cast<std::uint64_t>(found.st_size),
          .changed =
              static_cast<std::int64_t>(static_cast<std::uint64_t>(changed.tv_sec) * 1'000'000'000 + changed.tv_nsec),
          .is_read_only = (found.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0,
          .is_recent = std::abs(std::difftime(changed.tv_sec, std::time(nullptr))) <= recent_seconds};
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
