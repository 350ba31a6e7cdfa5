// Fixes content in memory, round after round, until nothing more changes.
#pragma once

#include "driver/compilation.h"

namespace tabard {

struct Fixes {
  // The new bytes of each file, by path. Nothing has been written.
  std::map<std::string, std::string> files;
  std::size_t findings = 0;
  // Of the findings that remain, how many have each reason.
  std::map<std::string, std::size_t> declined;
};

// `check(files)` checks the project as those files have it, and keeps the compilation alive until it is next called;
// null if it could not. The last one that it gives has the findings that remain. Fails if the fixes do not settle,
// or would make a file unreadable.
Result<Fixes> fix_until_settled(MemoryFileSystem& draft, const std::function<Compilation*()>& check);

// As a unified diff against `files`, with paths from `working_folder`.
std::string describe_fixes(const Fixes& fixes, Compilation& compilation, const FileSystem& files,
                           const std::string& working_folder);

}  // namespace tabard
