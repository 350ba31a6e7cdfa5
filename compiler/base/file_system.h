// The one door through which every phase reaches files, so that tests and editors can supply text that is not on disk.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace tabard {

enum class FileKind : std::uint8_t {
  missing,
  file,
  folder,
  barred  // it lies in a folder that may not be entered, so it could be anything
};

struct FileStatus {
  FileKind kind = FileKind::missing;
  std::uint64_t size = 0;
  std::int64_t changed = 0;
  bool is_read_only = false;
  // It changed so lately that a further change might leave `changed` as it is.
  bool is_recent = false;

  bool is_same_as(const FileStatus& other) const {
    return kind == other.kind && size == other.size && changed == other.changed && is_read_only == other.is_read_only;
  }
};

struct FolderEntry {
  std::string name;
  bool is_folder = false;
  bool is_link = false;

  bool operator==(const FolderEntry&) const = default;
};

enum class Replacement : std::uint8_t { done, file_changed, file_is_read_only };

using BlockSink = std::function<void(std::string_view)>;
// Gives a file's bytes to the sink, in order.
using BlockSource = std::function<std::optional<Failure>(const BlockSink&)>;

// Paths are absolute. All but the writes and `replace` may be called from several threads at once.
class FileSystem {
 public:
  virtual ~FileSystem() = default;
  virtual FileStatus status(const std::string& path) const = 0;
  virtual Result<std::string> read(const std::string& path) const = 0;
  virtual Result<std::vector<FolderEntry>> list(const std::string& folder) const = 0;
  // With symbolic links followed.
  virtual std::string real_path(const std::string& path) const = 0;
  // All or nothing: a failure leaves the old file whole, and a file that already holds these bytes is not touched.
  virtual std::optional<Failure> write(const std::string& path, std::string_view bytes) = 0;
  // As `write`, for a user's own file: only if that still holds `old_bytes`, and is not read-only.
  virtual Result<Replacement> replace(const std::string& path, std::string_view old_bytes, std::string_view bytes);

  // As `read` and `write`, for a file that need not fit in memory. Each block that is read but the last has this size.
  static constexpr std::size_t block_bytes = std::size_t{1} << 20;
  virtual std::optional<Failure> read_blocks(const std::string& path, const BlockSink& sink) const;
  virtual std::optional<Failure> write_blocks(const std::string& path, const BlockSource& source);
};

class DiskFileSystem final : public FileSystem {
 public:
  FileStatus status(const std::string& path) const override;
  Result<std::string> read(const std::string& path) const override;
  Result<std::vector<FolderEntry>> list(const std::string& folder) const override;
  std::string real_path(const std::string& path) const override;
  std::optional<Failure> write(const std::string& path, std::string_view bytes) override;
  Result<Replacement> replace(const std::string& path, std::string_view old_bytes, std::string_view bytes) override;
  std::optional<Failure> read_blocks(const std::string& path, const BlockSink& sink) const override;
  std::optional<Failure> write_blocks(const std::string& path, const BlockSource& source) override;
};

// Files in memory, laid over those of `below` if there is one. Writing never reaches `below`.
class MemoryFileSystem final : public FileSystem {
 public:
  explicit MemoryFileSystem(const FileSystem* below = nullptr) : below_(below) {}
  FileStatus status(const std::string& path) const override;
  Result<std::string> read(const std::string& path) const override;
  Result<std::vector<FolderEntry>> list(const std::string& folder) const override;
  std::string real_path(const std::string& path) const override;
  std::optional<Failure> write(const std::string& path, std::string_view bytes) override;

  // Puts `bytes` in place of so many at `offset`, in a file that was written to this.
  void edit(const std::string& path, std::size_t offset, std::size_t count, std::string_view bytes);
  // What lies below shows again.
  void erase(const std::string& path);

 private:
  struct File {
    std::string bytes;
    // No two texts have the same, whichever file system holds them.
    std::int64_t stamp = 0;
  };

  const FileSystem* below_;
  // Counts the files that came and went, which is what changes a folder.
  std::uint64_t generation_ = 0;
  std::map<std::string, File> files_;
};

}  // namespace tabard
