// Reads JSON5, and what games allow beyond it: `#` comments, missing commas, and words without quotes as values.
#include <fmt/format.h>

#include "base/numbers.h"
#include "base/pattern.h"
#include "base/text.h"
#include "read/document.h"
#include "read/escapes.h"
#include "read/json/json.h"
#include "read/tree_builder.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

using Style = TreeBuilder::Style;

bool is_white_space(char32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) ||
         c == 0x2028 || c == 0x2029 || c == 0x202F || c == 0x205F || c == 0x3000 || c == 0xFEFF;
}

bool is_number(std::string_view word) {
  static const Pattern number = *Pattern::compile(
      R"([+-]?(Infinity|NaN|0[xX][0-9a-fA-F]+|((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?))");
  return number.matches(word);
}

class Parser : DocumentParser {
 public:
  Parser(const SourceFile& file, Requests requests, const RecordSink& sink, ReadReport& report)
      : DocumentParser(file, built_in::json, report), builder_(requests, TreeBuilder::Texts::passing, sink, report) {}

  void parse() {
    if (!skip_blank() || at_ == text_.size() || !value() || !skip_blank()) return;
    if (take(',') && !skip_blank()) return;
    if (at_ < text_.size()) fail(at_, "there is more after the end of the document");
  }

 private:
  bool refuse(std::size_t offset, std::string message) {
    fail(offset, std::move(message));
    return false;
  }

  bool skip_blank() {
    while (at_ < text_.size()) {
      std::size_t next = at_;
      if (peek() == '#' || (peek() == '/' && peek(1) == '/')) {
        next = line_end(text_, at_);
      } else if (peek() == '/' && peek(1) == '*') {
        next = text_.find("*/", at_ + 2);
        if (next == npos) return refuse(at_, "this comment is never closed");
        next += 2;
      } else if (!is_white_space(next_character(text_, next))) {
        break;
      }
      at_ = next;
    }
    return true;
  }

  std::string_view word() {
    const std::size_t begin = at_;
    for (std::size_t next = at_; at_ < text_.size(); at_ = next) {
      const bool is_part = is_word_character(peek()) || !is_ascii(peek()) || contains("$+-.\\", text_.substr(at_, 1));
      if (!is_part || is_white_space(next_character(text_, next))) break;
    }
    return text_.substr(begin, at_ - begin);
  }

  // Past its backslash.
  bool escape() {
    const std::size_t begin = at_ - 1;
    const char letter = peek();
    const char32_t character = next_character(text_, at_);
    if (letter == '\r') take('\n');
    if (letter == '\r' || letter == '\n' || character == 0x2028 || character == 0x2029) return true;
    std::optional<char32_t> meant = character;
    if (const std::optional<char> control = control_character(letter, "bfnrtv")) meant = *control;
    if (letter == 'u') meant = read_utf16_escape(text_, at_);
    if (letter == 'x') meant = read_hexadecimal(text_, at_, 2);
    if (is_digit(letter)) meant = letter == '0' && !is_digit(peek()) ? std::optional<char32_t>(0) : std::nullopt;
    if (!meant) return refuse(begin, "this escape stands for no character");
    append_character(string_, *meant);
    return true;
  }

  bool string() {
    const std::size_t begin = at_;
    const char mark = text_[at_++];
    string_.clear();
    while (!take(mark)) {
      if (peek() == '\0' || peek() == '\n') return refuse(begin, "this string is not closed on its line");
      if (!take('\\')) {
        string_ += text_[at_++];
      } else if (peek() != '\0' && !escape()) {
        return false;
      }
    }
    return true;
  }

  bool key() {
    const std::size_t begin = at_;
    if (is_quote(peek())) {
      if (!string()) return false;
    } else {
      const std::size_t end = begin + word().size();
      if (end == begin) return refuse(begin, "expected a key");
      string_.clear();
      for (at_ = begin; at_ < end;) {
        if (!take('\\')) {
          string_ += text_[at_++];
        } else if (peek() != 'u' || !escape()) {
          return refuse(begin, "this key has an escape that stands for no character");
        }
      }
    }
    builder_.key(string_, range(begin, at_));
    return skip_blank() && (take(':') || refuse(at_, "a `:` is missing before this")) && skip_blank();
  }

  bool container(NodeKind kind, char closing) {
    const std::size_t begin = at_++;
    if (!builder_.open(kind, range(begin, at_), Style::bracketed) || !skip_blank()) return false;
    while (!take(closing)) {
      if (at_ == text_.size()) return refuse(begin, "this bracket is never closed");
      if ((kind == NodeKind::map && !key()) || !value() || !skip_blank()) return false;
      if (take(',') && !skip_blank()) return false;
    }
    builder_.close(file_.at(at_));
    return true;
  }

  bool value() {
    const std::size_t begin = at_;
    if (peek() == '{') return container(NodeKind::map, '}');
    if (peek() == '[') return container(NodeKind::list, ']');
    if (is_quote(peek())) {
      if (!string()) return false;
      builder_.scalar(NodeKind::scalar, string_, range(begin, at_), Style::quoted);
      return true;
    }

    std::string_view text = word();
    if (text.empty()) return refuse(begin, "expected a value");
    const bool is_name =
        !is_digit(text[0]) && std::ranges::all_of(text, [](char c) { return is_word_character(c) || !is_ascii(c); });
    // Java's `0.5f`.
    if (text.ends_with('f') && !is_number(text) && !is_name) text.remove_suffix(1);
    if (!is_name && !is_number(text))
      return refuse(begin, fmt::format("{} is no number; text needs quotes", quote(text_.substr(begin, at_ - begin))));
    // Without commas, `[long sword]` would be two items.
    const std::size_t next = std::min(text_.find_first_not_of(" \t", at_), text_.size() - 1);
    if (is_name && next >= at_ && is_word_character(text_[next]))
      return refuse(begin, "text of several words needs quotes");
    builder_.scalar(text == "null" ? NodeKind::null : NodeKind::scalar, text, range(begin, at_), Style::bare);
    return true;
  }

  TreeBuilder builder_;
  std::string string_;
};

}  // namespace

ReadReport read_relaxed_json(const SourceFile& file, Requests requests, const RecordSink& sink) {
  ReadReport report;
  Parser(file, requests, sink, report).parse();
  return report;
}

}  // namespace tabard
