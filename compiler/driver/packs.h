// The packs under schemas/, which the build puts into the program.
#pragma once

#include "base/embedded_file.h"

#include "base/file_system.h"

namespace tabard {

// Defined in generated code. Paths are those under schemas/.
std::span<const EmbeddedFile> embedded_pack_files();

// Another file system, with the built-in packs added to it under `pack:/`.
class PackFileSystem final : public FileSystem {
 public:
  explicit PackFileSystem(FileSystem& outer);
  FileStatus status(const std::string& path) const override { return of(path).status(path); }
  Result<std::string> read(const std::string& path) const override { return of(path).read(path); }
  Result<std::vector<FolderEntry>> list(const std::string& folder) const override { return of(folder).list(folder); }
  std::string real_path(const std::string& path) const override { return of(path).real_path(path); }
  std::optional<Failure> read_blocks(const std::string& path, const BlockSink& sink) const override {
    return of(path).read_blocks(path, sink);
  }
  std::optional<Failure> write(const std::string& path, std::string_view bytes) override {
    return outer_.write(path, bytes);
  }

 private:
  const FileSystem& of(const std::string& path) const;

  FileSystem& outer_;
  MemoryFileSystem packs_;
};

}  // namespace tabard
