// What an editor says of a field, in Markdown.
#pragma once

#include "schema/table.h"

namespace tabard {

// Its doc, and then what the schema demands of it.
std::string document_field(const Field& field);
// `level: u8` in a block of code, above that.
std::string present_field(const Field& field);
// Nothing in `text` is taken for markup.
std::string code_block(std::string_view text);

}  // namespace tabard
