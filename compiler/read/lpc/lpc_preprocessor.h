// Follows LPC's conditionals, `#include`s and macros. A macro that stands for a value stays one token, which knows that
// value, so that findings and paths can name it. One that stands for code is written out.
#pragma once

#include "read/lpc/lpc_lexer.h"
#include "read/reader.h"

namespace tabard {

struct LpcSource {
  std::vector<LpcToken> tokens;
  // The code of the file's own macros that nothing here uses. A header that is not at hand may use them.
  std::vector<std::vector<LpcToken>> unused_code;
  // The first thing that was malformed. The tokens are those before it.
  std::optional<LpcProblem> problem;
};

// Without `find_include`, no `#include` is followed.
LpcSource preprocess_lpc(std::string_view text, std::string_view path = "", const IncludeFinder& find_include = {});

}  // namespace tabard
