#include "read/escapes.h"

#include <charconv>
#include <cstdint>

#include "base/text.h"

namespace tabard {

std::optional<char32_t> read_hexadecimal(std::string_view text, std::size_t& at, std::size_t digits) {
  if (at + digits > text.size()) return std::nullopt;
  std::uint32_t number = 0;
  const char* end = &text[at] + digits;
  if (std::from_chars(&text[at], end, number, 16).ptr != end) return std::nullopt;
  at += digits;
  return number;
}

std::optional<char32_t> read_utf16_escape(std::string_view text, std::size_t& at) {
  const std::optional<char32_t> first = read_hexadecimal(text, at, 4);
  if (!first || *first < 0xD800 || *first > 0xDFFF) return first;
  if (*first > 0xDBFF || text.substr(at, 2) != "\\u") return std::nullopt;
  at += 2;
  const std::optional<char32_t> second = read_hexadecimal(text, at, 4);
  if (!second || *second < 0xDC00 || *second > 0xDFFF) return std::nullopt;
  return 0x10000 + ((*first - 0xD800) << 10U) + (*second - 0xDC00);
}

std::optional<char> control_character(char letter, std::string_view known) {
  if (known.find(letter) == npos) return std::nullopt;
  return std::string_view("\a\b\f\n\r\t\v")[std::string_view("abfnrtv").find(letter)];
}

}  // namespace tabard
