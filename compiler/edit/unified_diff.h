// Shows what edits change, in the form that `patch` and `git apply` take.
#pragma once

#include <string>

#include "edit/edit.h"

namespace tabard {

// A workbook has no lines, so its changed cells are listed in comments, which those programs pass over.
std::string unified_diff(const std::string& path, const EditedFile& file);

}  // namespace tabard
