#include "source/encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "source/converter.h"

namespace tabard {
namespace {

using namespace std::string_view_literals;
using Status = DecodedText::Status;

// Programs write these labels on text in Windows' supersets, and browsers read them so (WHATWG Encoding). iconv's own
// Shift_JIS would even turn `\` and `~` into other characters.
std::string converter_name(const std::string& label) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> supersets{
      {{"CP932", " shift_jis shift-jis sjis x-sjis ms_kanji csshiftjis "},
       {"GBK", " gb2312 gb_2312 gb_2312-80 csgb2312 chinese x-gbk "},
       {"CP949", " euc-kr ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 korean windows-949 "},
       {"CP1252", " windows-1252 cp1252 iso-8859-1 iso8859-1 iso_8859-1 latin1 l1 "}}};
  for (const auto& [name, labels] : supersets) {
    if (contains(labels, " " + lower(label) + " ")) return std::string(name);
  }
  return label;
}

std::optional<Encoding> marked_encoding(std::string_view bytes) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> marks{{{"\xEF\xBB\xBF", "UTF-8"},
                                                                                {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                                                {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                                                {"\xFF\xFE", "UTF-16LE"},
                                                                                {"\xFE\xFF", "UTF-16BE"}}};
  for (const auto& [mark, name] : marks) {
    if (bytes.starts_with(mark)) return Encoding{std::string(name), std::string(mark)};
  }
  // Unmarked UTF-16 shows in the zero halves of its first characters.
  if (bytes.size() >= 4 && bytes.size() % 2 == 0) {
    if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return Encoding{"UTF-16LE", ""};
    if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return Encoding{"UTF-16BE", ""};
  }
  return std::nullopt;
}

std::string declared_encoding(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return "";
  const std::string_view declaration = bytes.substr(0, bytes.substr(0, 200).find('>'));
  const std::size_t open = declaration.find_first_of("\"'", declaration.find("encoding"));
  if (open == npos) return "";
  std::string name(declaration.substr(open + 1, declaration.find(declaration[open], open + 1) - open - 1));
  // A declaration that can be read byte by byte is not in UTF-16, whatever it says. .NET writes such files.
  return lower(name).starts_with("utf-16") || !std::ranges::all_of(name, is_ascii) ? "" : name;
}

bool is_utf8(const std::string& name) { return lower(name) == "utf-8" || lower(name) == "utf8"; }

void note_problem(DecodedText& decoded, Status status, std::size_t offset, std::string problem) {
  if (decoded.status >= status) return;
  decoded.status = status;
  decoded.offset = offset;
  decoded.problem = std::move(problem);
}

// A few characters of a two-byte encoding can be well-formed UTF-8 by chance; a longer one, or many, cannot.
bool is_surely_utf8(std::string_view bytes, std::string_view as_named) {
  if (std::ranges::all_of(bytes, is_ascii) || find_invalid_utf8(bytes) != npos || contains(bytes, {"\0", 1}))
    return false;
  const auto starts_long_character = [](char c) { return static_cast<unsigned char>(c) >= 0xE0; };
  return count_characters(as_named) == bytes.size() || std::ranges::any_of(bytes, starts_long_character) ||
         std::ranges::count_if(bytes, is_continuation) >= 4;
}

void convert_to_utf8(std::string_view bytes, DecodedText& decoded) {
  const std::string& name = decoded.encoding.name;
  if (!is_known_encoding(name)) return note_problem(decoded, Status::invalid, 0, "unknown encoding " + quote(name));
  decoded.text.reserve(bytes.size());
  append_as_utf8(bytes, converter_name(name), decoded.text);
  // Windows reads the five bytes that windows-1252 leaves out as the control characters of the same number.
  while (!bytes.empty() && converter_name(name) == "CP1252") {
    append_character(decoded.text, static_cast<unsigned char>(bytes[0]));
    bytes.remove_prefix(1);
    append_as_utf8(bytes, converter_name(name), decoded.text);
  }
  decoded.text.resize(std::min(decoded.text.size(), find_invalid_utf8(decoded.text)));
  if (bytes.empty()) return;
  note_problem(decoded, Status::invalid, decoded.text.size(),
               fmt::format("byte 0x{:02X} is not valid {} here", static_cast<unsigned char>(bytes[0]), name));
  append_character(decoded.text, 0xFFFD);
}

}  // namespace

DecodedText decode(std::string bytes, const std::string& named) {
  DecodedText decoded;
  const std::optional<Encoding> marked = marked_encoding(bytes);
  std::string stated = marked ? marked->name : named;
  if (stated.empty()) stated = declared_encoding(bytes);
  if (marked) bytes.erase(0, marked->byte_order_mark.size());
  if (!stated.empty()) decoded.encoding = marked.value_or(Encoding{stated, ""});

  const std::size_t invalid = is_utf8(decoded.encoding.name) ? find_invalid_utf8(bytes) : 0;
  if (invalid == npos) {
    decoded.text = std::move(bytes);
  } else {
    if (stated.empty()) {
      decoded.encoding.name = "windows-1252";
      const auto first = static_cast<std::size_t>(std::ranges::find_if_not(bytes, is_ascii) - bytes.begin());
      note_problem(decoded, Status::assumed, first, "this file is not UTF-8, so it was read as windows-1252");
    }
    convert_to_utf8(bytes, decoded);
    if (!marked && is_known_encoding(stated) && is_surely_utf8(bytes, decoded.text)) {
      const auto first = static_cast<std::size_t>(std::ranges::find_if_not(bytes, is_ascii) - bytes.begin());
      note_problem(decoded, Status::assumed, std::min(first, decoded.text.size()),
                   "this file is UTF-8, but was read as " + stated);
      decoded.help = "it was saved as UTF-8: save it as " + stated + " again, or with a byte order mark";
    }
  }
  if (const std::size_t zero = decoded.text.find('\0'); zero != npos) {
    note_problem(decoded, Status::invalid, zero, "this file holds a NUL byte, so it is not plain text");
  }
  return decoded;
}

std::optional<std::string> encode(std::string_view text, const Encoding& encoding) {
  std::string bytes = encoding.byte_order_mark;
  if (is_utf8(encoding.name)) return bytes.append(text);
  if (!is_known_encoding(encoding.name)) return std::nullopt;
  const std::optional<std::string> converted = from_utf8(text, converter_name(encoding.name));
  return converted ? std::optional(bytes + *converted) : std::nullopt;
}

bool is_known_encoding(const std::string& name) { return has_converter(converter_name(name)); }

}  // namespace tabard
