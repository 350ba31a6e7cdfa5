// Operations on UTF-8 text. None depends on the locale.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tabard {

inline constexpr std::size_t npos = std::string_view::npos;

inline bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
inline bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
inline bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }
inline char ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != npos; }

inline std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

// Of the line that holds `offset`: its start, its line feed, and the start of the next. None lies past the text.
inline std::size_t line_start(std::string_view text, std::size_t offset) {
  return offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
}
inline std::size_t line_end(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}
inline std::size_t next_line(std::string_view text, std::size_t offset) {
  return std::min(line_end(text, offset) + 1, text.size());
}

// As `text.find`, but many times faster on a large text where a `part` of seven bytes or more is seldom found.
std::size_t find_rare(std::string_view text, std::string_view part, std::size_t from = 0);

// As `std::count`, but many times faster.
std::size_t count_bytes(std::string_view text, char wanted);

// The spaces and tabs before `offset`, if nothing else stands before it on its line.
std::optional<std::string_view> indentation_before(std::string_view text, std::size_t offset);

// Like trim, and also takes off the no-break spaces that pasted cells carry.
std::string_view trim_padding(std::string_view text);

// Character for character, by Unicode's simple mappings.
std::string lower(std::string_view text);
std::string upper(std::string_view text);
// The form in which texts are equal that differ only in letter case. Unlike `lower`, it joins `ς` with `σ`.
std::string folded(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

std::vector<std::string_view> split(std::string_view text, std::string_view separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
// Each run of white space becomes one space.
std::string on_one_line(std::string_view text);

// Reads the character at `at` and moves past it.
char32_t next_character(std::string_view text, std::size_t& at);
void append_character(std::string& text, char32_t character);
std::size_t count_characters(std::string_view text);
// In terminal cells: Chinese, Japanese and Korean characters take two, and combining marks none.
std::size_t width_of(char32_t character);
// The offset of the first byte that is not well-formed UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text);

// For messages: `text` in backticks, cut short if it is long; "1 file", "2 files"; "`a`, `b` or `c`".
std::string quote(std::string_view text);
std::string counted(std::size_t count, std::string_view noun);
std::string quoted_list(const std::vector<std::string>& names, std::string_view last_word = "or");

}  // namespace tabard
