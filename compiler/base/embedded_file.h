// A file that the build puts into the program; see tabard_embed in compiler/cmake/phase.cmake.
#pragma once

#include <span>
#include <string_view>

namespace tabard {

struct EmbeddedFile {
  std::string_view path, bytes;
};

}  // namespace tabard
