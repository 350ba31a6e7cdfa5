// The few things that DiskFileSystem asks of the operating system. Windows has a file of its own, since standard
// libraries differ there in whether they know long paths, links and junctions.
#pragma once

#include <cstdio>

#include "base/file_system.h"

namespace tabard::disk {

// A device or a pipe counts as missing.
FileStatus status(const std::string& path);
bool is_device(const std::string& path);
// Of a regular file. Anything else fails, since reading it could block or never end.
Result<std::uint64_t> size(const std::string& path);
Result<std::vector<FolderEntry>> list(const std::string& folder);
// With links followed, as far as the path exists.
std::string real_path(const std::string& path);

// Null, with errno set, if it fails.
std::FILE* open(const std::string& path, const char* mode);
std::optional<Failure> make_folders(const std::string& folder);
// In one step. The file keeps the permissions that `target` had.
std::optional<Failure> move_over(const std::string& source, const std::string& target);
void remove(const std::string& path);

// The coarsest clock of a common file system, FAT's, ticks every two seconds.
inline constexpr int recent_seconds = 3;

}  // namespace tabard::disk
