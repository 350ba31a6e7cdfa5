// Works out the LPC expressions that are constant: numbers, strings, arrays and mappings, with simple arithmetic.
#pragma once

#include "read/lpc/lpc_lexer.h"
#include "read/node.h"
#include "source/source_set.h"

namespace tabard {

// A scalar, which is `quoted` if it is a string; a list; a map; or, for anything else, a node of the kind `variable`.
// `tokens` is not empty.
Node* lpc_constant(LpcTokens tokens, const SourceFile& file, Arena& arena);

// Whether the macros of headers count.
enum class HeaderMacros : std::uint8_t { followed, ignored };

// Nothing unless it is a number or a string.
std::optional<std::string> lpc_text(LpcTokens tokens, HeaderMacros header_macros);

}  // namespace tabard
