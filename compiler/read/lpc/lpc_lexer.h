// Splits LPC source into tokens. Directives are left to the preprocessor, which asks for them piece by piece.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tabard {

struct LpcToken {
  enum class Kind : std::uint8_t { name, number, text, symbol };
  Kind kind;
  // A string's, with its escapes worked out.
  std::string text;
  // In the file that is being read. What a header gave stands at the macro's use, or at the `#include`.
  std::size_t offset;
  std::size_t end = 0;
  // What a name stands for, if it is a macro or a variable with a known value.
  std::shared_ptr<const std::vector<LpcToken>> value;
  // Its `value` is from a header.
  bool is_foreign = false;
  // It is part of the code that a macro or a header gave.
  bool is_expanded = false;

  bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
  bool is_word(std::string_view word) const { return kind == Kind::name && text == word; }
  bool opens() const { return is("(") || is("{") || is("["); }
  bool closes() const { return is(")") || is("}") || is("]"); }
};

using LpcTokens = std::span<const LpcToken>;

struct LpcProblem {
  std::string message;
  std::size_t offset;
};

class LpcLexer {
 public:
  explicit LpcLexer(std::string_view text) : text_(text) {}

  // Moves to the next token or directive. False at the end, or once something is malformed.
  bool has_more();
  bool is_at_directive() const;
  LpcToken token();

  // These stay on a directive's line.
  std::string directive_name();
  std::string word();
  bool is_next(std::string_view part) const { return text_.substr(at_).starts_with(part); }
  std::vector<LpcToken> rest_of_line();
  // Returns what it passed, whatever that is.
  std::string_view skip_line();

  std::size_t offset() const { return at_; }
  const std::optional<LpcProblem>& problem() const { return problem_; }

 private:
  void fail(std::string message, std::size_t offset);
  void skip_space(bool crosses_lines);
  std::string take_word();
  LpcToken number();
  LpcToken string();
  LpcToken text_block();
  LpcToken scan();

  std::string_view text_;
  std::size_t at_ = 0;
  std::optional<LpcProblem> problem_;
};

// The stretches between the commas that are outside all brackets. Empty ones are left out.
std::vector<LpcTokens> split_at_commas(LpcTokens tokens);
// The index of the bracket that closes the one at `open`, or the size of `tokens`.
std::size_t find_closing(LpcTokens tokens, std::size_t open);

}  // namespace tabard
