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

BlockSource source_of(std::string_view bytes) {
  return [bytes](const BlockSink& sink) {
    sink(bytes);
    return std::optional<Failure>();
  };
}

std::optional<Failure> write_whole(const std::string& path, const char* mode, const BlockSource& source) {
  const File file(open_file(path, mode));
  if (!file) return last_failure();
  std::optional<Failure> failure;
  const std::optional<Failure> of_source = source([&](std::string_view bytes) {
    if (!failure && !bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size())
      failure = last_failure();
  });
  if (!failure && std::fflush(file.get()) != 0) failure = last_failure();
  return of_source ? of_source : failure;
}

bool holds_bytes(const std::string& path, const BlockSource& source) {
  const File file(open_file(path, "rb"));
  bool is_same = file != nullptr;
  std::string held;
  const auto compare = [&](std::string_view bytes) {
    held.resize(is_same ? bytes.size() : 0);
    is_same = is_same && std::fread(held.data(), 1, held.size(), file.get()) == held.size() && held == bytes;
  };
  return is_same && !source(compare) && is_same && std::fgetc(file.get()) == EOF;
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

  std::string path() const { return portable(path_); }
  std::optional<Failure> write(const BlockSource& source) const { return write_whole(path(), "wbx", source); }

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

std::optional<Failure> DiskFileSystem::read_blocks(const std::string& path, const BlockSink& sink) const {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(native(path), error);
  if (error) return Failure{error.message()};
  const File file(open_file(path, "rb"));
  if (!file) return last_failure();
  std::string block(static_cast<std::size_t>(std::min<std::uintmax_t>(size + 1, block_bytes)), '\0');
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) sink({block.data(), count});
  return std::ferror(file.get()) != 0 ? std::optional(last_failure()) : std::nullopt;
}

// Where nothing changes, not even a draft comes and goes in the folder.
std::optional<Failure> DiskFileSystem::write(const std::string& path, std::string_view bytes) {
  const FileStatus old = status(path);
  if (old.kind == FileKind::file && old.size == bytes.size() && holds_bytes(path, source_of(bytes)))
    return std::nullopt;
  return write_blocks(path, source_of(bytes));
}

std::optional<Failure> DiskFileSystem::write_blocks(const std::string& path, const BlockSource& source) {
  std::error_code error;
  const fs::file_status old = fs::status(native(path), error);
  // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
  if (fs::exists(old) && !fs::is_regular_file(old)) return write_whole(path, "wb", source);
  const fs::path target = native(real_path(path));
  fs::create_directories(target.parent_path(), error);
  if (error) return Failure{error.message()};
  const Draft draft(target);
  if (std::optional<Failure> failure = draft.write(source)) return failure;
  const bool is_unchanged = status(path).size == status(draft.path()).size &&
                            holds_bytes(path, [&](const BlockSink& sink) { return read_blocks(draft.path(), sink); });
  return is_unchanged ? std::nullopt : draft.put_in_place();
}

Result<Replacement> DiskFileSystem::replace(const std::string& path, std::string_view old_bytes,
                                            std::string_view bytes) {
  const Draft draft(native(real_path(path)));
  std::optional<Failure> failure = draft.write(source_of(bytes));
  // These come after the slow part, to leave the least time for a save to slip in.
  if (const Result<std::string> held = read(path); !held || *held != old_bytes) return Replacement::file_changed;
  // Renaming asks only the folder's permission, so the file's own is asked by opening it.
  if (status(path).is_read_only || !File(open_file(path, "r+b"))) return Replacement::file_is_read_only;
  if (!failure) failure = draft.put_in_place();
  if (failure) return *failure;
  return Replacement::done;
}

}  // namespace tabard
