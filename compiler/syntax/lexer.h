// Splits an expression's text into tokens.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tabard {

// Offsets count from the start of the expression's text.
struct SyntaxError {
  std::size_t begin = 0, end = 0;
  std::string message;
  std::string help;
};

struct Token {
  // Keywords and punctuation are both symbols.
  enum class Kind : std::uint8_t { end, integer, real, dice, text, name, symbol };
  Kind kind = Kind::end;
  // With quotes and escapes worked out.
  std::string text;
  std::size_t begin = 0, end = 0;

  bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
};

// The first token at or after `offset`. A malformed one sets `error`, and comes back as the end.
Token read_token(std::string_view text, std::size_t offset, std::optional<SyntaxError>& error);

}  // namespace tabard
