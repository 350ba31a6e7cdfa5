// Writes a value in place of another, in the way that the old one was written.
#pragma once

#include "base/result.h"
#include "source/source_set.h"

namespace tabard {

struct Respelling {
  std::size_t length;
  std::string text;
};

// What replaces the value at `offset`, keeping its quoting. Fails, with the reason, where the old value is not one
// plain stretch of the file.
Result<Respelling> respell(const SourceFile& file, std::size_t offset, std::string_view value);

}  // namespace tabard
