#include "base/file_system.h"

namespace tabard {

Result<Replacement> FileSystem::replace(const std::string& path, std::string_view old_bytes, std::string_view bytes) {
  if (status(path).is_read_only) return Replacement::file_is_read_only;
  if (const Result<std::string> held = read(path); !held || *held != old_bytes) return Replacement::file_changed;
  if (const std::optional<Failure> failure = write(path, bytes)) return *failure;
  return Replacement::done;
}

std::optional<Failure> FileSystem::read_blocks(const std::string& path, const BlockSink& sink) const {
  const Result<std::string> bytes = read(path);
  if (!bytes) return bytes.failure();
  for (std::size_t at = 0; at < bytes->size(); at += block_bytes)
    sink(std::string_view(*bytes).substr(at, block_bytes));
  return std::nullopt;
}

std::optional<Failure> FileSystem::write_blocks(const std::string& path, const BlockSource& source) {
  std::string bytes;
  const std::optional<Failure> failure = source([&](std::string_view block) { bytes += block; });
  return failure ? failure : write(path, bytes);
}

}  // namespace tabard
