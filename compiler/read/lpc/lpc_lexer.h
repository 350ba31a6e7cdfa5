// Splits LPC source into tokens, following its conditionals and noting its `#define`s. Nothing is included or run.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tabard {

struct LpcToken {
  enum class Kind : std::uint8_t { name, number, text, symbol };
  Kind kind;
  // A string's, with its escapes worked out.
  std::string text;
  std::size_t offset;
  std::size_t end = 0;

  bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
};

struct LpcSource {
  std::vector<LpcToken> tokens;
  // Those without arguments.
  std::map<std::string, std::vector<LpcToken>, std::less<>> macros;
  // The first thing that was malformed, and its offset. The tokens are those before it.
  std::optional<std::pair<std::string, std::size_t>> problem;
};

LpcSource lex_lpc(std::string_view text);

}  // namespace tabard
