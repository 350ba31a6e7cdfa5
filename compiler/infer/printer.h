// Writes a draft as a project file that a person can read through. Where there is too much for that, it leaves out what
// covers least of the content, and says so.
#pragma once

#include "infer/draft.h"

namespace tabard {

struct PrintedProject {
  std::string text;
  std::size_t tables = 0, tables_left_out = 0, fields_left_out = 0;
};

PrintedProject print_project(const Draft& draft, const Survey& survey);

// The value of a table's `from`.
std::string source_text(const DraftOptions& source);

}  // namespace tabard
