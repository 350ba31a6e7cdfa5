#include "syntax/lexer.h"

#include <algorithm>
#include <array>

#include "base/numbers.h"
#include "base/text.h"

namespace tabard {
namespace {

using Kind = Token::Kind;

// Later versions of the language add none.
constexpr std::array<std::string_view, 16> keywords{"and", "div", "else", "false", "for",       "if",   "in",   "let",
                                                    "mod", "not", "null", "or",    "otherwise", "roll", "then", "true"};

bool is_name_character(char c) { return is_word_character(c) || !is_ascii(c); }

class Lexer {
 public:
  Lexer(std::string_view text, std::size_t offset, std::optional<SyntaxError>& error)
      : text_(text), begin_(offset), at_(offset), error_(error) {}

  Token read() {
    while (is_space(peek()) || peek() == '#') {
      if (peek() == '#') at_ = line_end(text_, at_) - 1;
      begin_ = ++at_;
    }
    if (at_ == text_.size()) return make(Kind::end);
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return number();
    if (peek() == '"' || peek() == '\'' || peek() == '`') return quoted();
    if (!is_name_character(peek())) return symbol();
    while (is_name_character(peek())) ++at_;
    return make(std::ranges::find(keywords, written()) != keywords.end() ? Kind::symbol : Kind::name);
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  std::string_view written() const { return text_.substr(begin_, at_ - begin_); }
  Token make(Kind kind) const { return {kind, std::string(written()), begin_, at_}; }

  Token fail(std::string message, std::string help = "") {
    if (!error_) error_ = {begin_, at_, std::move(message), std::move(help)};
    return {Kind::end, "", text_.size(), text_.size()};
  }

  Token number() {
    const bool is_hexadecimal = peek() == '0' && ascii_lower(peek(1)) == 'x';
    while (is_word_character(peek()) || (peek() == '.' && is_digit(peek(1))) ||
           ((peek() == '-' || peek() == '+') && ascii_lower(text_[at_ - 1]) == 'e' && !is_hexadecimal)) {
      ++at_;
    }
    const std::string_view word = written();
    if (is_hexadecimal || std::ranges::all_of(word, is_digit)) {
      const WholeNumber::Status status = parse_whole_number(word).status;
      if (status == WholeNumber::Status::too_large) return fail(quote(word) + " does not fit in 64 bits");
      if (status == WholeNumber::Status::ok) return make(Kind::integer);
    }
    if (parse_real(word)) return make(Kind::real);
    if (!is_hexadecimal && word.find_first_of("dD") != npos) return make(Kind::dice);
    return fail(quote(word) + " is not a number", "a name that starts with a digit goes in backticks");
  }

  Token quoted() {
    const char mark = text_[at_++];
    std::string value;
    for (; at_ < text_.size() && peek() != mark; ++at_) {
      // Other escapes keep their backslash, which is what a pattern wants.
      const bool escapes =
          peek() == '\\' && mark != '`' && at_ + 1 < text_.size() && contains("nt\\\"'", text_.substr(at_ + 1, 1));
      if (escapes) ++at_;
      char c = peek();
      if (escapes && c == 'n') c = '\n';
      if (escapes && c == 't') c = '\t';
      value += c;
    }
    if (at_ == text_.size()) return fail("this quote is never closed");
    return {mark == '`' ? Kind::name : Kind::text, value, begin_, ++at_};
  }

  Token symbol() {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> borrowed{{{"&&", "and"},
                                                                                     {"||", "or"},
                                                                                     {"<>", "!="},
                                                                                     {"=>", ">="},
                                                                                     {"=<", "<="},
                                                                                     {"**", "^"},
                                                                                     {"//", "div"},
                                                                                     {"??", "otherwise"}}};
    at_ = std::min(at_ + 2, text_.size());
    for (const std::string_view pair : {"==", "!=", "<=", ">="}) {
      if (written() == pair) return make(Kind::symbol);
    }
    for (const auto& [theirs, ours] : borrowed) {
      if (written() == theirs) return fail(quote(theirs) + " is not an operator", "write " + quote(ours));
    }
    at_ = begin_ + 1;
    if (contains("+-*/^<>=()[].,;:{}", written())) return make(Kind::symbol);
    const char* help = "";
    if (written() == "!") help = "write `not`";
    if (written() == "%") help = "write `mod` for a remainder, or a percentage as a fraction: `0.5`";
    if (written() == "?") help = "write `if a then b else c`";
    return fail(quote(written()) + " has no meaning here", help);
  }

  std::string_view text_;
  std::size_t begin_, at_;
  std::optional<SyntaxError>& error_;
};

}  // namespace

Token read_token(std::string_view text, std::size_t offset, std::optional<SyntaxError>& error) {
  return Lexer(text, offset, error).read();
}

}  // namespace tabard
