#include "read/lpc/lpc_lexer.h"

#include <algorithm>

#include "base/text.h"

namespace tabard {
namespace {

using Kind = LpcToken::Kind;

class LpcLexer {
 public:
  explicit LpcLexer(std::string_view text) : text_(text) {}

  LpcSource lex() {
    while (skip_space(true), at_ < text_.size() && !source_.problem) {
      if (text_[at_] == '#' && starts_line()) {
        directive();
      } else if (skipping_ > 0) {
        at_ = line_end(text_, at_);
      } else {
        source_.tokens.push_back(token());
      }
    }
    return std::move(source_);
  }

 private:
  bool is_next(std::string_view part) const { return text_.substr(at_).starts_with(part); }
  bool starts_line() const {
    const std::size_t before = at_ == 0 ? npos : text_.find_last_not_of(" \t", at_ - 1);
    return before == npos || text_[before] == '\n';
  }

  void fail(std::string message, std::size_t offset) {
    if (!source_.problem) source_.problem = {std::move(message), offset};
    at_ = text_.size();
  }

  void skip_space(bool crosses_lines) {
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

  std::string word() {
    const std::size_t start = at_;
    while (at_ < text_.size() && is_word_character(text_[at_])) ++at_;
    return std::string(text_.substr(start, at_ - start));
  }

  std::vector<LpcToken> rest_of_line() {
    std::vector<LpcToken> tokens;
    while (skip_space(false), at_ < text_.size() && text_[at_] != '\n') tokens.push_back(token());
    return tokens;
  }

  // A condition that is not `0`, or about a macro of this file, is taken to hold.
  void directive() {
    ++at_;
    skip_space(false);
    const std::string name = word();
    skip_space(false);
    const std::string first = word();
    if (name.starts_with("if")) {
      const bool holds = name == "if" ? first != "0" : source_.macros.contains(first) == (name == "ifdef");
      if (skipping_ > 0 || !holds) ++skipping_;
    } else if ((name == "else" || name == "elif") && skipping_ <= 1) {
      skipping_ = 1 - skipping_;
    } else if (name == "endif" && skipping_ > 0) {
      --skipping_;
    } else if (name == "define" && skipping_ == 0) {
      const bool has_arguments = is_next("(");
      std::vector<LpcToken> body = rest_of_line();
      if (!has_arguments) source_.macros.emplace(first, std::move(body));
    }
    at_ = line_end(text_, at_);
  }

  LpcToken string() {
    LpcToken token{Kind::text, "", at_++};
    for (; at_ < text_.size() && text_[at_] != '"'; ++at_) {
      const bool is_escape = text_[at_] == '\\' && at_ + 1 < text_.size();
      if (is_escape) at_ += is_next("\\\r\n") ? 2 : 1;
      const char c = text_[at_];
      if (c != '\r' && !(is_escape && c == '\n'))
        token.text += !is_escape ? c : c == 'n' ? '\n' : c == 't' ? '\t' : c == 'b' ? '\b' : c;
    }
    if (at_++ >= text_.size()) fail("this string is never closed", token.offset);
    return token;
  }

  // `@END`, lines of text, and then `END` at the start of a line.
  LpcToken text_block() {
    LpcToken token{Kind::text, "", at_};
    at_ = std::min(text_.find_first_not_of('@', at_), text_.size());
    const std::string ending = "\n" + word();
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

  LpcToken token() {
    LpcToken token = scan();
    token.end = std::min(at_, text_.size());
    return token;
  }

  LpcToken scan() {
    const std::size_t start = at_;
    if (text_[at_] == '"') return string();
    if (text_[at_] == '@' && at_ + 1 < text_.size() && (is_letter(text_[at_ + 1]) || text_[at_ + 1] == '@'))
      return text_block();
    if (is_word_character(text_[at_])) return {is_digit(text_[start]) ? Kind::number : Kind::name, word(), start};
    const std::size_t character = text_.substr(at_, 4).rfind('\'');
    const bool is_pair =
        is_next("->") || is_next("::") || is_next("==") || is_next("!=") || is_next("<=") || is_next(">=");
    at_ += text_[at_] == '\'' && character >= 2 ? character + 1 : is_pair ? 2 : 1;
    return {Kind::symbol, std::string(text_.substr(start, at_ - start)), start};
  }

  std::string_view text_;
  std::size_t at_ = 0;
  // How many conditionals deep the text is that is switched off.
  std::size_t skipping_ = 0;
  LpcSource source_;
};

}  // namespace

LpcSource lex_lpc(std::string_view text) { return LpcLexer(text).lex(); }

}  // namespace tabard
