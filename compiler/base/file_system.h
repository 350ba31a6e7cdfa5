// The one door through which every phase reaches files, so that tests and editors can supply text that is not on disk.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace tabard {

enum class FileKind : std::uint8_t { missing, file, folder };

struct FileStatus {
  FileKind kind = FileKind::missing;
  std::uint64_t size = 0;
  std::int64_t changed = 0;
  bool operator==(const FileStatus&) const = default;
};

struct FolderEntry {
  std::string name;
  bool is_folder = false;
  bool is_link = false;
};

// Paths are absolute. All but `write` may be called from several threads at once.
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
};

class DiskFileSystem final : public FileSystem {
 public:
  FileStatus status(const std::string& path) const override;
  Result<std::string> read(const std::string& path) const override;
  Result<std::vector<FolderEntry>> list(const std::string& folder) const override;
  std::string real_path(const std::string& path) const override;
  std::optional<Failure> write(const std::string& path, std::string_view bytes) override;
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

 private:
  const FileSystem* below_;
  std::map<std::string, std::string> files_;
};

}  // namespace tabard
