// Puts a name in the place of another inside what is written, with the quotes and escapes that it needs there.
#pragma once

#include <optional>

#include "read/speller.h"

namespace tabard {

// The quote that `range` opens with or lies inside; 0 if there is none.
char quote_around(const SourceFile& file, Range range);
// `text` as it is written after the quote `mark`; with 0, as a part of a value that has none.
std::string escape_typed(const Format& format, std::string_view text, char mark);

// `range` is a value or a name that holds `old_text`, in whatever case. Nothing if it does not.
std::optional<std::vector<Splice>> respell(const SourceFile& file, Range range, std::string_view old_text,
                                           std::string_view new_text);

}  // namespace tabard
