// Names the slip behind one of yaml-cpp's errors, and the way to mend it.
#pragma once

#include "read/reader.h"

namespace tabard {

// Fails `report` with the likely cause of a parser error at `offset`, and the way to mend it. `last_good` is where
// the last thing that was understood starts.
void explain_yaml_error(const SourceFile& file, std::size_t offset, std::size_t last_good, const std::string& error,
                        ReadReport& report);

void fail_unclosed_quote(const SourceFile& file, std::size_t offset, ReadReport& report);

// Help that shows the value at `offset` in quotes, for text that YAML took as its own syntax.
std::string quoted_form_help(std::string_view text, std::size_t offset);

}  // namespace tabard
