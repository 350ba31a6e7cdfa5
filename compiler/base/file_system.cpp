#include "base/file_system.h"

namespace tabard {

Result<Replacement> FileSystem::replace(const std::string& path, std::string_view old_bytes, std::string_view bytes) {
  if (status(path).is_read_only) return Replacement::file_is_read_only;
  if (const Result<std::string> held = read(path); !held || *held != old_bytes) return Replacement::file_changed;
  if (const std::optional<Failure> failure = write(path, bytes)) return *failure;
  return Replacement::done;
}

}  // namespace tabard
