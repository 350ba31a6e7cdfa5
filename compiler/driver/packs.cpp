#include "driver/packs.h"

#include "project/project_files.h"

namespace tabard {

PackFileSystem::PackFileSystem(FileSystem& outer) : outer_(outer) {
  for (const EmbeddedFile& file : embedded_pack_files())
    packs_.write(std::string(built_in_packs).append(file.path), file.bytes);
}

const FileSystem& PackFileSystem::of(const std::string& path) const {
  if (path.starts_with(built_in_packs)) return packs_;
  return outer_;
}

}  // namespace tabard
