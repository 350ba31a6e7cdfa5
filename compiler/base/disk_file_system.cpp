#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>

#include "base/file_system.h"
#include "base/platform.h"

namespace tabard {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

fs::path native(const std::string& path) { return {std::u8string(path.begin(), path.end())}; }

std::string portable(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

Failure last_failure() { return {std::generic_category().message(errno)}; }

std::optional<Failure> write_whole(const std::string& path, const char* mode, std::string_view bytes) {
  const File file(open_file(path, mode));
  if (!file) return last_failure();
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) return last_failure();
  if (std::fflush(file.get()) != 0) return last_failure();
  return std::nullopt;
}

}  // namespace

FileStatus DiskFileSystem::status(const std::string& path) const {
  std::error_code error;
  const fs::path file = native(path);
  const fs::file_status status = fs::status(file, error);
  if (fs::is_directory(status))
    return {FileKind::folder, 0, fs::last_write_time(file, error).time_since_epoch().count()};
  if (!fs::is_regular_file(status)) return {};
  return {FileKind::file, fs::file_size(file, error), fs::last_write_time(file, error).time_since_epoch().count()};
}

Result<std::string> DiskFileSystem::read(const std::string& path) const {
  // Asking for the size first also refuses pipes and devices, which would block or never end.
  std::error_code error;
  const std::uintmax_t size = fs::file_size(native(path), error);
  if (error) return Failure{error.message()};
  const File file(open_file(path, "rb"));
  if (!file) return last_failure();
  std::setvbuf(file.get(), nullptr, _IONBF, 0);
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(size));
  prefer_large_pages(bytes.data(), bytes.capacity());
  bytes.resize(static_cast<std::size_t>(size));
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get()) != 0) return last_failure();
  return bytes;
}

Result<std::vector<FolderEntry>> DiskFileSystem::list(const std::string& folder) const {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (fs::directory_iterator at(native(folder), error); !error && at != fs::directory_iterator();
       at.increment(error)) {
    std::error_code ignored;
    entries.push_back({portable(at->path().filename()), at->is_directory(ignored), at->is_symlink(ignored)});
  }
  if (error) return Failure{error.message()};
  return entries;
}

std::string DiskFileSystem::real_path(const std::string& path) const {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(native(path), error);
  return error ? path : portable(real);
}

std::optional<Failure> DiskFileSystem::write(const std::string& path, std::string_view bytes) {
  std::error_code error;
  const fs::file_status old = fs::status(native(path), error);
  // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
  if (fs::exists(old) && !fs::is_regular_file(old)) return write_whole(path, "wb", bytes);
  if (fs::exists(old) && status(path).size == bytes.size()) {
    if (const auto held = read(path); held && *held == bytes) return std::nullopt;
  }
  const fs::path target = native(real_path(path));
  fs::create_directories(target.parent_path(), error);
  if (error) return Failure{error.message()};
  const fs::path temporary = target.parent_path() / (".tabard-" + std::to_string(std::random_device()()) + ".tmp");
  std::optional<Failure> failure = write_whole(portable(temporary), "wbx", bytes);
  if (!failure) {
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), error);
    fs::rename(temporary, target, error);
    if (error) failure = Failure{error.message()};
  }
  if (failure) fs::remove(temporary, error);
  return failure;
}

}  // namespace tabard
