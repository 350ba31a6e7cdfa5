// Works out the LPC expressions that are constant: numbers, strings and arrays, with macros and simple arithmetic.
#pragma once

#include <span>

#include "read/lpc/lpc_lexer.h"
#include "read/node.h"
#include "source/source_set.h"

namespace tabard {

using LpcTokens = std::span<const LpcToken>;

// The stretches between the commas that are outside all brackets.
std::vector<LpcTokens> split_at_commas(LpcTokens tokens);

// A scalar, which is `quoted` if it is a string; a list; or, for anything else, a node of the kind `variable`.
// `tokens` is not empty.
Node* lpc_constant(LpcTokens tokens, const LpcSource& source, const SourceFile& file, Arena& arena);

}  // namespace tabard
