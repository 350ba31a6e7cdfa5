// Reads the YAML that most content is written in, several times as fast as libyaml and into the same events: blocks,
// and values and brackets that end on their line. At anything else, right or wrong, it gives up.
#include <array>

#include "base/text.h"
#include "read/yaml/yaml_events.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

using Kind = YamlEvents::Event::Kind;
using Style = TreeBuilder::Style;

constexpr std::array<bool, 256> set_of(std::string_view characters) {
  std::array<bool, 256> set{};
  for (const char c : characters) set[static_cast<unsigned char>(c)] = true;
  return set;
}

constexpr auto may_end_plain = set_of(":#\r\n");
constexpr auto may_end_in_brackets = set_of(":#\r\n?,[]{}");
constexpr auto cannot_start_plain = set_of(" \r\n?:,[]{}#&*!|>%@`");

bool is_in(const std::array<bool, 256>& set, char c) { return set[static_cast<unsigned char>(c)]; }
bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\r'; }

// Tabs, and what libyaml refuses or takes for a line break.
bool has_odd_character(std::string_view text) {
  std::uint8_t has_control = 0;
  std::uint8_t bits = 0;
  for (const char c : text) {
    const auto byte = static_cast<std::uint8_t>(c);
    has_control |= static_cast<std::uint8_t>(
        (static_cast<int>(byte < ' ') & static_cast<int>(byte != '\n') & static_cast<int>(byte != '\r')) |
        static_cast<int>(byte == 0x7F));
    bits |= byte;
  }
  for (std::size_t at = 0; bits >= 0x80 && has_control == 0 && at < text.size();) {
    if (is_ascii(text[at])) {
      ++at;
    } else if (needs_escape(next_character(text, at))) {
      return true;
    }
  }
  return has_control != 0;
}

// The document ends with a line break, at which every scan of a line stops.
class PlainParser {
 public:
  PlainParser(std::string_view document, const Piece& piece, YamlEvents& events)
      : begin_(document.data()), end_(begin_ + document.size()), at_(begin_), piece_(piece), events_(events) {}

  bool parse() {
    find_content();
    if (at_ == end_) return true;
    events_.start_document(offset(at_));
    if (column_ == 0 && std::string_view(at_, end_).starts_with("---") && is_blank(at_[3])) {
      at_ += 3;
      if (!end_line() || at_ == end_) return false;
    }
    return block({}) && at_ == end_;
  }

 private:
  // As it is written, with any quotes.
  using Token = std::string_view;

  std::size_t offset(const char* place) const { return piece_.file_offset(static_cast<std::size_t>(place - begin_)); }
  bool is_at_dash() const { return *at_ == '-' && is_blank(at_[1]); }
  bool is_at_colon() const { return *at_ == ':' && is_blank(at_[1]); }
  bool is_at_line_end() const { return *at_ == '\n' || *at_ == '\r' || (*at_ == '#' && at_[-1] == ' '); }
  void skip_spaces() {
    while (*at_ == ' ') ++at_;
  }

  // From the start of a line. At the end of the document, the column is less than any.
  void find_content() {
    for (; at_ != end_; at_ = std::find(at_, end_, '\n') + 1) {
      const char* line = at_;
      skip_spaces();
      column_ = at_ - line;
      if (*at_ != '\n' && *at_ != '\r' && *at_ != '#') return;
    }
    column_ = -1;
  }

  bool end_line() {
    skip_spaces();
    if (!is_at_line_end()) return false;
    while (*at_ != '\n') ++at_;
    ++at_;
    find_content();
    return true;
  }

  // Goes past a scalar and the spaces after it. Empty, having gone nowhere, if there is none that we read.
  Token scan(const std::array<bool, 256>& may_end) {
    const char* const start = at_;
    const char* past = start + 1;
    if (is_quote(*start)) {
      while (*past != *start && *past != '\\' && *past != '\n') ++past;
      if (*past != *start || past[1] == *start) return {};
      at_ = ++past;
      skip_spaces();
      return {start, past};
    }
    const bool is_odd_dash = *start == '-' && (is_in(cannot_start_plain, start[1]) || start[1] == '-');
    if (is_in(cannot_start_plain, *start) || is_odd_dash || (*start == '.' && start[1] == '.')) return {};
    for (;; ++past) {
      while (!is_in(may_end, *past)) ++past;
      const bool goes_on =
          *past == '#' ? past[-1] != ' ' : *past == ':' && !is_blank(past[1]) && &may_end == &may_end_plain;
      if (!goes_on) break;
    }
    at_ = past;
    while (past[-1] == ' ') --past;
    return {start, past};
  }

  // `tag` may be empty. So may `token`, which then stands where the value is left out.
  bool scalar(Token token, Token tag) {
    const bool is_plain = token.empty() || !is_quote(token[0]);
    return events_.parsed_scalar({.start = offset(tag.empty() ? token.data() : tag.data()),
                                  .end = offset(token.data() + token.size()),
                                  .text = is_plain ? token : token.substr(1, token.size() - 2),
                                  .tag = tag,
                                  .is_plain = is_plain});
  }

  bool key(Token token) {
    // libyaml looks no further for a key's colon.
    constexpr std::ptrdiff_t longest = 1000;
    if (token.empty() || !is_at_colon() || at_ - token.data() > longest) return false;
    ++at_;
    return scalar(token, {});
  }

  bool open(Kind kind, const char* place, Token tag, Style style) {
    const std::size_t start = offset(tag.empty() ? place : tag.data());
    return events_.open({kind, start, start + 1, "", style}, tag, YamlEvents::Anchor::none);
  }

  bool brackets(Token tag) {
    const bool is_map = *at_ == '{';
    if (!open(is_map ? Kind::map : Kind::list, at_, tag, Style::bracketed)) return false;
    ++at_;
    for (skip_spaces(); *at_ != (is_map ? '}' : ']'); skip_spaces()) {
      if (is_map && !key(scan(may_end_in_brackets))) return false;
      skip_spaces();
      if (!value_on_line({}, may_end_in_brackets)) return false;
      skip_spaces();
      if (*at_ != ',' && *at_ != (is_map ? '}' : ']')) return false;
      if (*at_ == ',') ++at_;
    }
    return events_.close(offset(++at_));
  }

  bool value_on_line(Token tag, const std::array<bool, 256>& may_end) {
    if (*at_ == '[' || *at_ == '{') return brackets(tag);
    const Token token = scan(may_end);
    return !token.empty() && scalar(token, tag);
  }

  // What follows the colon or the dash of a block at the column `outer`.
  bool value(std::ptrdiff_t outer, Kind holder) {
    const char* mark = at_;
    skip_spaces();
    Token tag;
    if (*at_ == '!') {
      for (mark = at_ + 1; is_word_character(*mark) || *mark == ':' || *mark == '.' || *mark == '-';) ++mark;
      tag = {at_, mark};
      if (tag.size() == 1 || !is_blank(*mark) || !std::ranges::all_of(tag, is_ascii)) return false;
      at_ = mark;
      skip_spaces();
    }
    if (is_at_line_end()) {
      end_line();
      const bool has_block = column_ > outer || (column_ == outer && holder == Kind::map && is_at_dash());
      if (has_block && tag.empty() && *at_ == '!') return value(outer, holder);
      return has_block ? block(tag) : scalar({mark, mark}, tag);
    }
    if (holder == Kind::map || !tag.empty()) return value_on_line(tag, may_end_plain) && end_line();
    column_ = outer + 1 + (at_ - mark);
    return block({});
  }

  // A line that is indented further than its block allows is left over, and so ends the parse.
  bool block(Token tag) {
    const std::ptrdiff_t column = column_;
    if (is_at_dash()) {
      if (!open(Kind::list, at_, tag, Style::bare)) return false;
      while (column_ == column && is_at_dash()) {
        ++at_;
        if (!value(column, Kind::list)) return false;
      }
      return column_ <= column && events_.close(0);
    }
    if (*at_ == '[' || *at_ == '{') return brackets(tag) && end_line();
    Token token = scan(may_end_plain);
    if (token.empty()) return false;
    if (!is_at_colon()) return tag.empty() && scalar(token, tag) && end_line();
    if (!open(Kind::map, token.data(), tag, Style::bare)) return false;
    while (key(token) && value(column, Kind::map)) {
      if (column_ != column) return column_ < column && events_.close(0);
      token = scan(may_end_plain);
    }
    return false;
  }

  const char* begin_;
  const char* end_;
  const char* at_;
  // Of `at_`, where that is at the start of a block or of one of its entries.
  std::ptrdiff_t column_ = 0;
  const Piece& piece_;
  YamlEvents& events_;
};

}  // namespace

bool parse_plain_yaml(std::string_view document, const Piece& piece, YamlEvents& events) {
  return !has_odd_character(document) && PlainParser(document, piece, events).parse();
}

}  // namespace tabard
