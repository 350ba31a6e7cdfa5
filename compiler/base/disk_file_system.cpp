#include <cerrno>
#include <chrono>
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

// The new bytes of a file, written beside it so that they can take its place in one step.
class Draft {
 public:
  explicit Draft(fs::path target)
      : target_(std::move(target)),
        path_(target_.parent_path() / (".tabard-" + std::to_string(std::random_device()()) + ".tmp")) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  std::optional<Failure> write(std::string_view bytes) const { return write_whole(portable(path_), "wbx", bytes); }

  std::optional<Failure> put_in_place() const {
    std::error_code error;
    if (const fs::file_status old = fs::status(target_, error); fs::exists(old))
      fs::permissions(path_, old.permissions(), error);
    fs::rename(path_, target_, error);
    return error ? std::optional(Failure{error.message()}) : std::nullopt;
  }

 private:
  fs::path target_, path_;
};

}  // namespace

FileStatus DiskFileSystem::status(const std::string& path) const {
  std::error_code error;
  const fs::path file = native(path);
  const fs::file_status status = fs::status(file, error);
  if (error == std::errc::permission_denied) return {FileKind::barred};
  if (!fs::is_directory(status) && !fs::is_regular_file(status)) return {};

  // The coarsest clock of a common file system, FAT's, ticks every two seconds.
  constexpr std::chrono::seconds tick(3);
  constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  const fs::file_time_type changed = fs::last_write_time(file, error);
  const fs::file_time_type now = fs::file_time_type::clock::now();
  const bool is_folder = fs::is_directory(status);
  return {.kind = is_folder ? FileKind::folder : FileKind::file,
          .size = is_folder ? 0 : fs::file_size(file, error),
          .changed = static_cast<std::int64_t>(changed.time_since_epoch().count()),
          .is_read_only = (status.permissions() & writable) == fs::perms::none,
          .is_recent = changed > now - tick && changed < now + tick};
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
  const Draft draft(target);
  const std::optional<Failure> failure = draft.write(bytes);
  return failure ? failure : draft.put_in_place();
}

Result<Replacement> DiskFileSystem::replace(const std::string& path, std::string_view old_bytes,
                                            std::string_view bytes) {
  const Draft draft(native(real_path(path)));
  std::optional<Failure> failure = draft.write(bytes);
  // These come after the slow part, to leave the least time for a save to slip in.
  if (const Result<std::string> held = read(path); !held || *held != old_bytes) return Replacement::file_changed;
  // Renaming asks only the folder's permission, so the file's own is asked by opening it.
  if (status(path).is_read_only || !File(open_file(path, "r+b"))) return Replacement::file_is_read_only;
  if (!failure) failure = draft.put_in_place();
  if (failure) return *failure;
  return Replacement::done;
}

}  // namespace tabard
