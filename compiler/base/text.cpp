#include "base/text.h"

#include <algorithm>
#include <array>
#include <cstring>

#include <utf8proc.h>

namespace tabard {
namespace {

using Code = utf8proc_int32_t;

Code upper_case_of(Code code) {
  // utf8proc gives `ß` a capital that Unicode does not map it to.
  constexpr Code sharp_s = 0xDF;
  return code == sharp_s ? code : utf8proc_toupper(code);
}

// Folding to several characters would make `Maße` and `Masse` one key, and `İ` is no capital of `i`.
Code folding_of(Code code) {
  std::array<Code, 4> codes{};
  if (utf8proc_decompose_char(code, codes.data(), codes.size(), UTF8PROC_CASEFOLD, nullptr) == 1) return codes[0];
  const Code small = utf8proc_tolower(code);
  return small < 0x80 ? code : small;
}

char ascii_upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c; }

template <char (*OfAscii)(char)>
std::string change_case(std::string_view text, Code (*of_other)(Code)) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    if (is_ascii(text[at])) {
      result += OfAscii(text[at++]);
    } else {
      append_character(result, static_cast<char32_t>(of_other(static_cast<Code>(next_character(text, at)))));
    }
  }
  return result;
}

// The length of the well-formed sequence that starts `text`, or 0.
std::size_t decode_sequence(std::string_view text, Code& code) {
  const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                   static_cast<utf8proc_ssize_t>(text.size()), &code);
  return length < 0 ? 0 : static_cast<std::size_t>(length);
}

}  // namespace

// Wherever `part` stands, one of its first four runs of four bytes fills a word of a block. Compilers turn the loop
// over those words into vector instructions.
std::size_t find_rare(std::string_view text, std::string_view part, std::size_t from) {
  constexpr std::size_t block = 256;
  if (part.size() < 7) return text.find(part, from);
  const auto word_at = [](const char* bytes) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  };
  const std::array runs{word_at(&part[0]), word_at(&part[1]), word_at(&part[2]), word_at(&part[3])};
  for (; from + block + 4 <= text.size(); from += block) {
    unsigned matches = 0;
    for (std::size_t at = 0; at <= block; at += 4) {
      const std::uint32_t word = word_at(text.data() + from + at);
      for (const std::uint32_t run : runs) matches |= word == run ? 1 : 0;
    }
    const std::size_t found = matches != 0 ? text.substr(0, from + block + part.size()).find(part, from) : npos;
    if (found != npos) return found;
  }
  return text.find(part, from);
}

// A count that fits a byte is what compilers turn into the widest vector instructions.
std::size_t count_bytes(std::string_view text, char wanted) {
  constexpr std::size_t block = 224;
  std::size_t count = 0;
  for (; text.size() >= block; text.remove_prefix(block)) {
    std::uint8_t in_block = 0;
    for (std::size_t at = 0; at < block; ++at)
      in_block = static_cast<std::uint8_t>(in_block + (text[at] == wanted ? 1 : 0));
    count += in_block;
  }
  return count + static_cast<std::size_t>(std::ranges::count(text, wanted));
}

std::optional<std::string_view> indentation_before(std::string_view text, std::size_t offset) {
  const std::size_t start = text.substr(0, offset).find_last_not_of(" \t") + 1;
  if (start > 0 && text[start - 1] != '\n') return std::nullopt;
  return text.substr(start, offset - start);
}

std::string_view trim_padding(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  text = trim(text);
  while (text.starts_with(no_break_space)) text = trim(text.substr(2));
  while (text.ends_with(no_break_space)) text = trim(text.substr(0, text.size() - 2));
  return text;
}

std::string lower(std::string_view text) { return change_case<ascii_lower>(text, utf8proc_tolower); }
std::string upper(std::string_view text) { return change_case<ascii_upper>(text, upper_case_of); }
std::string folded(std::string_view text) { return change_case<ascii_lower>(text, folding_of); }

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (!is_ascii(a[i]) || !is_ascii(b[i])) return folded(a) == folded(b);
    if (ascii_lower(a[i]) != ascii_lower(b[i])) return false;
  }
  return a.size() == b.size();
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; !separator.empty() && (at = text.find(separator)) != npos;) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    if (&part != parts.data()) result += separator;
    result += part;
  }
  return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string on_one_line(std::string_view text) {
  std::string result;
  for (const char c : trim(text)) {
    if (!is_space(c)) {
      result += c;
    } else if (result.back() != ' ') {
      result += ' ';
    }
  }
  return result;
}

char32_t next_character(std::string_view text, std::size_t& at) {
  if (is_ascii(text[at])) return static_cast<char32_t>(text[at++]);
  Code code = 0;
  const std::size_t length = decode_sequence(text.substr(at), code);
  at += std::max<std::size_t>(length, 1);
  return length == 0 ? 0xFFFD : static_cast<char32_t>(code);
}

void append_character(std::string& text, char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t length = utf8proc_encode_char(static_cast<Code>(character), bytes.data());
  text.append(bytes.begin(), bytes.begin() + length);
}

std::size_t width_of(char32_t character) {
  return character < 0x80 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(static_cast<Code>(character)));
}

std::size_t count_characters(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::size_t find_invalid_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    std::array<std::uint64_t, 4> words{};
    if (at + sizeof words <= text.size()) {
      std::memcpy(words.data(), text.data() + at, sizeof words);
      if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080ULL) == 0) {
        at += sizeof words;
        continue;
      }
    }
    Code code = 0;
    const std::size_t length = is_ascii(text[at]) ? 1 : decode_sequence(text.substr(at), code);
    if (length == 0) return at;
    at += length;
  }
  return npos;
}

std::string quote(std::string_view text) {
  std::size_t length = 80;
  if (text.size() <= length) return "`" + std::string(text) + "`";
  while (length > 0 && is_continuation(text[length])) --length;
  return "`" + std::string(text.substr(0, length)) + "...`";
}

std::string counted(std::size_t count, std::string_view noun) {
  std::string digits = std::to_string(count);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits.append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string quoted_list(const std::vector<std::string>& names, std::string_view last_word) {
  constexpr std::size_t most = 20;
  std::string result;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const bool cut = i == most && names.size() > most + 1;
    if (i > 0) result += cut || i + 1 == names.size() ? " " + std::string(last_word) + " " : ", ";
    if (cut) return result + counted(names.size() - most, "other");
    result += quote(names[i]);
  }
  return result;
}

}  // namespace tabard
