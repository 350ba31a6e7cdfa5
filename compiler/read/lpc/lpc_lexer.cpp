#include "read/lpc/lpc_lexer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"

namespace tabard {
using Kind = LpcToken::Kind;

bool LpcLexer::has_more() {
  skip_space(true);
  return at_ < text_.size();
}

bool LpcLexer::is_at_directive() const { return text_[at_] == '#' && indentation_before(text_, at_).has_value(); }

void LpcLexer::fail(std::string message, std::size_t offset) {
  if (!problem_) problem_ = {std::move(message), offset};
  at_ = text_.size();
}

void LpcLexer::skip_space(bool crosses_lines) {
  while (at_ < text_.size() && (crosses_lines || text_[at_] != '\n')) {
    if (is_next("/*")) {
      const std::size_t end = text_.find("*/", at_ + 2);
      if (end == npos) return fail("this comment is never closed", at_);
      at_ = end + 2;
    } else if (is_next("//")) {
      at_ = line_end(text_, at_);
    } else if (is_next("\\\n") || is_next("\\\r\n")) {
      at_ = text_.find('\n', at_) + 1;
    } else if (static_cast<unsigned char>(text_[at_]) <= ' ') {
      ++at_;
    } else {
      return;
    }
  }
}

std::string LpcLexer::take_word() {
  const std::size_t start = at_;
  while (at_ < text_.size() && is_word_character(text_[at_])) ++at_;
  return std::string(text_.substr(start, at_ - start));
}

std::string LpcLexer::word() {
  skip_space(false);
  return take_word();
}

std::string LpcLexer::directive_name() {
  ++at_;
  return word();
}

std::vector<LpcToken> LpcLexer::rest_of_line() {
  std::vector<LpcToken> tokens;
  while (skip_space(false), at_ < text_.size() && text_[at_] != '\n') tokens.push_back(token());
  return tokens;
}

std::string_view LpcLexer::skip_line() {
  const std::size_t start = std::exchange(at_, line_end(text_, at_));
  return text_.substr(start, at_ - start);
}

// In `list[1..2]`, the points are no fraction's.
LpcToken LpcLexer::number() {
  const std::size_t start = at_;
  const auto goes_on_after = [&](std::string_view marks) {
    return at_ + 1 < text_.size() && contains(marks, text_.substr(at_, 1)) && is_digit(text_[at_ + 1]);
  };
  take_word();
  if (goes_on_after(".")) {
    ++at_;
    take_word();
    if (ascii_lower(text_[at_ - 1]) == 'e' && goes_on_after("+-")) {
      ++at_;
      take_word();
    }
  }
  return {Kind::number, std::string(text_.substr(start, at_ - start)), start};
}

LpcToken LpcLexer::string() {
  LpcToken token{Kind::text, "", at_++};
  for (; at_ < text_.size() && text_[at_] != '"'; ++at_) {
    const bool is_escape = text_[at_] == '\\' && at_ + 1 < text_.size();
    if (is_escape) at_ += is_next("\\\r\n") ? 2 : 1;
    const char c = text_[at_];
    const std::size_t control = is_escape ? std::string_view("ntb").find(c) : npos;
    if (c != '\r' && !(is_escape && c == '\n')) token.text += control != npos ? "\n\t\b"[control] : c;
  }
  if (at_++ >= text_.size()) fail("this string is never closed", token.offset);
  return token;
}

// `@END`, lines of text, and then `END` at the start of a line.
LpcToken LpcLexer::text_block() {
  LpcToken token{Kind::text, "", at_};
  at_ = std::min(text_.find_first_not_of('@', at_), text_.size());
  const std::string ending = "\n" + take_word();
  const std::size_t end = text_.find(ending, at_);
  if (end == npos) {
    fail("this block of text is never closed", token.offset);
    return token;
  }
  const std::size_t start = text_.find('\n', at_);
  token.text = replace_all(text_.substr(start + 1, end - start), "\r", "");
  at_ = end + ending.size();
  return token;
}

LpcToken LpcLexer::token() {
  LpcToken token = scan();
  token.end = std::min(at_, text_.size());
  return token;
}

LpcToken LpcLexer::scan() {
  static constexpr auto pairs =
      std::to_array<std::string_view>({"->", "::", "==", "!=", "<=", ">=", "<<", "&&", "||", "++", "--",
                                       "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^="});
  const std::size_t start = at_;
  if (text_[at_] == '"') return string();
  if (text_[at_] == '@' && at_ + 1 < text_.size() && (is_letter(text_[at_ + 1]) || text_[at_ + 1] == '@'))
    return text_block();
  if (is_digit(text_[at_])) return number();
  if (is_word_character(text_[at_])) return {Kind::name, take_word(), start};
  if (const std::size_t quote = text_.substr(at_, 4).rfind('\''); text_[at_] == '\'' && quote >= 2) {
    at_ += quote + 1;
  } else {
    at_ += std::ranges::count(pairs, text_.substr(at_, 2)) > 0 ? 2 : 1;
  }
  return {Kind::symbol, std::string(text_.substr(start, at_ - start)), start};
}

std::size_t find_closing(LpcTokens tokens, std::size_t open) {
  std::size_t depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    if (tokens[at].opens()) ++depth;
    if (tokens[at].closes() && --depth == 0) return at;
  }
  return tokens.size();
}

std::vector<LpcTokens> split_at_commas(LpcTokens tokens) {
  std::vector<LpcTokens> parts;
  for (std::size_t start = 0, at = 0; start < tokens.size(); start = ++at) {
    while (at < tokens.size() && !tokens[at].is(","))
      at = std::min((tokens[at].opens() ? find_closing(tokens, at) : at) + 1, tokens.size());
    if (at > start) parts.push_back(tokens.subspan(start, at - start));
  }
  return parts;
}

}  // namespace tabard
