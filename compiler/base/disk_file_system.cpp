#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "base/disk.h"
#include "base/paths.h"
#include "base/platform.h"

namespace tabard {
namespace {

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

Failure last_failure() { return {std::generic_category().message(errno)}; }

BlockSource source_of(std::string_view bytes) {
  return [bytes](const BlockSink& sink) {
    sink(bytes);
    return std::optional<Failure>();
  };
}

std::optional<Failure> write_whole(const std::string& path, const char* mode, const BlockSource& source) {
  const File file(disk::open(path, mode));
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
  const File file(disk::open(path, "rb"));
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
  explicit Draft(std::string target)
      : target_(std::move(target)),
        path_(target_.substr(0, target_.rfind('/')) + "/.tabard-" + std::to_string(std::random_device()()) + ".tmp") {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { disk::remove(path_); }

  const std::string& path() const { return path_; }
  std::optional<Failure> write(const BlockSource& source) const { return write_whole(path_, "wbx", source); }
  std::optional<Failure> put_in_place() const { return disk::move_over(path_, target_); }

 private:
  std::string target_, path_;
};

}  // namespace

FileStatus DiskFileSystem::status(const std::string& path) const { return disk::status(path); }

Result<std::string> DiskFileSystem::read(const std::string& path) const {
  const Result<std::uint64_t> size = disk::size(path);
  if (!size) return size.failure();
  const File file(disk::open(path, "rb"));
  if (!file) return last_failure();
  std::setvbuf(file.get(), nullptr, _IONBF, 0);
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(*size));
  prefer_large_pages(bytes.data(), bytes.capacity());
  bytes.resize(static_cast<std::size_t>(*size));
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get()) != 0) return last_failure();
  return bytes;
}

Result<std::vector<FolderEntry>> DiskFileSystem::list(const std::string& folder) const { return disk::list(folder); }

std::string DiskFileSystem::real_path(const std::string& path) const { return disk::real_path(path); }

std::optional<Failure> DiskFileSystem::read_blocks(const std::string& path, const BlockSink& sink) const {
  const Result<std::uint64_t> size = disk::size(path);
  if (!size) return size.failure();
  const File file(disk::open(path, "rb"));
  if (!file) return last_failure();
  std::string block(static_cast<std::size_t>(std::min<std::uint64_t>(*size + 1, block_bytes)), '\0');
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
  // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
  if (disk::is_device(path)) return write_whole(path, "wb", source);
  if (status(path).kind == FileKind::folder) return Failure{std::make_error_code(std::errc::is_a_directory).message()};
  const std::string target = real_path(path);
  if (std::optional<Failure> failure = disk::make_folders(parent_path(target))) return failure;
  const Draft draft(target);
  if (std::optional<Failure> failure = draft.write(source)) return failure;
  const bool is_unchanged = status(path).size == status(draft.path()).size &&
                            holds_bytes(path, [&](const BlockSink& sink) { return read_blocks(draft.path(), sink); });
  return is_unchanged ? std::nullopt : draft.put_in_place();
}

Result<Replacement> DiskFileSystem::replace(const std::string& path, std::string_view old_bytes,
                                            std::string_view bytes) {
  const Draft draft(real_path(path));
  std::optional<Failure> failure = draft.write(source_of(bytes));
  // These come after the slow part, to leave the least time for a save to slip in.
  if (const Result<std::string> held = read(path); !held || *held != old_bytes) return Replacement::file_changed;
  // Renaming asks only the folder's permission, so the file's own is asked by opening it.
  if (status(path).is_read_only || !File(disk::open(path, "r+b"))) return Replacement::file_is_read_only;
  if (!failure) failure = draft.put_in_place();
  if (failure) return *failure;
  return Replacement::done;
}

}  // namespace tabard
