#ifdef _WIN32
#include <algorithm>
#include <map>
#include <utility>

#include "base/numbers.h"
#include "base/text.h"
#include "base/windows_api.h"
#include "source/converter.h"

namespace tabard {
namespace {

// Windows has numbers for the first four, but no converters.
constexpr UINT utf16_little = 1200, utf16_big = 1201, utf32_little = 12000, utf32_big = 12001, ascii = 20127;

// 0 if it has none.
UINT code_page_of(const std::string& encoding) {
  static const std::map<std::string, UINT> named{
      {"utf8", CP_UTF8},      {"utf16", utf16_little}, {"utf16le", utf16_little}, {"ucs2", utf16_little},
      {"utf16be", utf16_big}, {"utf32", utf32_little}, {"utf32le", utf32_little}, {"utf32be", utf32_big},
      {"ascii", ascii},       {"usascii", ascii},      {"windows31j", 932},       {"eucjp", 20932},
      {"gbk", 936},           {"euccn", 936},          {"gb18030", 54936},        {"uhc", 949},
      {"big5", 950},          {"koi8r", 20866},        {"koi8u", 21866},          {"tis620", 874},
      {"macintosh", 10000},   {"maccyrillic", 10007},  {"latin2", 28592},         {"latin5", 28599},
      {"latin9", 28605}};
  std::string name = lower(encoding);
  std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
  if (const auto found = named.find(name); found != named.end()) return found->second;
  for (const auto& [prefix, base] :
       {std::pair<std::string_view, UINT>{"windows", 0}, {"cp", 0}, {"ibm", 0}, {"ms", 0}, {"iso8859", 28590}}) {
    const std::int64_t number = name.starts_with(prefix) ? parse_integer(name.substr(prefix.size())).value_or(0) : 0;
    // The lowest numbers stand for whatever this machine is set to.
    if (number > 0 && number < 50000 && base + number > 100) return base + static_cast<UINT>(number);
  }
  return 0;
}

// The bytes of one unit of UTF-16 or UTF-32; else 0.
std::size_t unit_size(UINT code_page) {
  if (code_page == utf16_little || code_page == utf16_big) return 2;
  return code_page == utf32_little || code_page == utf32_big ? 4 : 0;
}

// Where the byte of this weight lies in a unit.
std::size_t place_in_unit(std::size_t weight, UINT code_page) {
  return code_page == utf16_big || code_page == utf32_big ? unit_size(code_page) - 1 - weight : weight;
}

bool is_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xE000; }
char32_t joined(char32_t high, char32_t low) { return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00); }

void append_units(std::string_view& bytes, UINT code_page, std::string& text) {
  const std::size_t size = unit_size(code_page);
  const auto unit_at = [&](std::size_t at) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < size && at + size <= bytes.size(); ++i)
      unit |= char32_t{static_cast<unsigned char>(bytes[at + place_in_unit(i, code_page)])} << (8 * i);
    return unit;
  };
  while (bytes.size() >= size) {
    const char32_t first = unit_at(0);
    const bool is_pair = size == 2 && IS_SURROGATE_PAIR(first, unit_at(2));
    if (!is_pair && (is_surrogate(first) || first > 0x10FFFF)) return;
    append_character(text, is_pair ? joined(first, unit_at(2)) : first);
    bytes.remove_prefix(is_pair ? 4 : size);
  }
}

std::string as_units(std::wstring_view wide, UINT code_page) {
  const std::size_t size = unit_size(code_page);
  std::string bytes;
  for (std::size_t at = 0; at < wide.size(); ++at) {
    char32_t unit = wide[at];
    if (size == 4 && is_surrogate(unit)) unit = joined(unit, wide[++at]);
    const std::size_t start = bytes.size();
    bytes.resize(start + size);
    for (std::size_t i = 0; i < size; ++i)
      bytes[start + place_in_unit(i, code_page)] = static_cast<char>(unit >> (8 * i));
  }
  return bytes;
}

// Empty unless all of it makes sense.
std::wstring read_strictly(std::string_view bytes, UINT code_page) {
  if (code_page == ascii && !std::ranges::all_of(bytes, is_ascii)) return {};
  return to_wide(bytes, code_page, MB_ERR_INVALID_CHARS);
}

}  // namespace

bool has_converter(const std::string& encoding) {
  const UINT code_page = code_page_of(encoding);
  return code_page != 0 && (unit_size(code_page) != 0 || IsValidCodePage(code_page));
}

void append_as_utf8(std::string_view& bytes, const std::string& encoding, std::string& text) {
  const UINT code_page = code_page_of(encoding);
  if (unit_size(code_page) != 0) return append_units(bytes, code_page, text);
  std::wstring wide = read_strictly(bytes, code_page);
  if (!wide.empty()) bytes = {};
  // Windows does not say where a fault is, so it is found character by character.
  constexpr std::size_t longest_character = 4;
  for (std::size_t size = 1; size <= std::min(bytes.size(), longest_character); ++size) {
    const std::wstring character = read_strictly(bytes.substr(0, size), code_page);
    wide += character;
    if (!character.empty()) bytes.remove_prefix(std::exchange(size, 0));
  }
  text += from_wide(wide);
}

std::optional<std::string> from_utf8(std::string_view text, const std::string& encoding) {
  const UINT code_page = code_page_of(encoding);
  const std::wstring wide = to_wide(text);
  if (unit_size(code_page) != 0) return as_units(wide, code_page);
  // For a character that the code page lacks, Windows writes a like one.
  const std::string bytes = from_wide(wide, code_page);
  return read_strictly(bytes, code_page) == wide ? std::optional(bytes) : std::nullopt;
}

}  // namespace tabard
#endif
