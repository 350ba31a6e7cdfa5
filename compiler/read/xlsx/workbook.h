// Opens an xlsx workbook (ECMA-376), and writes its cells out as the text of a source file.
#pragma once

#include "base/result.h"
#include "source/source_set.h"

namespace tabard {

// Fills in `file`'s text, sheets and cells. A failure past a limit sets `is_too_large`.
std::optional<Failure> open_workbook(std::string_view bytes, SourceFile& file, bool& is_too_large);

}  // namespace tabard
