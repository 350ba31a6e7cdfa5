// Shows what edits change, in the form that `patch` and `git apply` take.
#pragma once

#include <string>

#include "edit/edit.h"

namespace tabard {

enum class DiffUse : std::uint8_t {
  shown,  // as UTF-8, with what a terminal would obey escaped
  saved   // byte for byte, so that it always applies
};

// A workbook has no lines, so its changed cells are listed in comments, which those programs pass over.
std::string unified_diff(const std::string& path, const EditedFile& file, DiffUse use);

}  // namespace tabard
