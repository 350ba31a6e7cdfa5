#include "base/text.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace tabard {
namespace {

// Capitals from `first` to `last`, every `stride`th, whose small letters lie `distance` further on.
struct CaseRange {
  char32_t first, last, stride, distance;
};
constexpr std::array<CaseRange, 17> case_ranges{{{0xC0, 0xD6, 1, 32},
                                                 {0xD8, 0xDE, 1, 32},
                                                 {0x100, 0x12E, 2, 1},
                                                 {0x132, 0x136, 2, 1},
                                                 {0x139, 0x147, 2, 1},
                                                 {0x14A, 0x176, 2, 1},
                                                 {0x179, 0x17D, 2, 1},
                                                 {0x218, 0x21A, 2, 1},
                                                 {0x386, 0x386, 1, 38},
                                                 {0x388, 0x38A, 1, 37},
                                                 {0x391, 0x3A1, 1, 32},
                                                 {0x3A3, 0x3AB, 1, 32},
                                                 {0x400, 0x40F, 1, 80},
                                                 {0x410, 0x42F, 1, 32},
                                                 {0x48A, 0x4BE, 2, 1},
                                                 {0x1E00, 0x1E94, 2, 1},
                                                 {0x1EA0, 0x1EFE, 2, 1}}};

char32_t change_case(char32_t character, bool to_lower) {
  for (const CaseRange& range : case_ranges) {
    const char32_t capital = to_lower ? character : character - range.distance;
    if (capital >= range.first && capital <= range.last && (capital - range.first) % range.stride == 0) {
      return to_lower ? capital + range.distance : capital;
    }
  }
  return character;
}

std::string change_case(std::string_view text, bool to_lower) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    if (is_ascii(text[at])) {
      const char c = text[at++];
      result += is_letter(c) ? static_cast<char>(to_lower ? c | 32 : c & ~32) : c;
    } else {
      append_character(result, change_case(next_character(text, at), to_lower));
    }
  }
  return result;
}

// The length of the well-formed sequence of two to four bytes that starts `text`, or 0.
std::size_t sequence_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (text.size() < length || !std::ranges::all_of(text.substr(1, length - 1), is_continuation)) return 0;
  const auto second = static_cast<unsigned char>(text[1]);
  const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
  const bool no_character = (lead == 0xED && second > 0x9F) || (lead == 0xF4 && second > 0x8F);
  return overlong || no_character ? 0 : length;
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

std::string_view trim_padding(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  text = trim(text);
  while (text.starts_with(no_break_space)) text = trim(text.substr(2));
  while (text.ends_with(no_break_space)) text = trim(text.substr(0, text.size() - 2));
  return text;
}

std::string lower(std::string_view text) { return change_case(text, true); }
std::string upper(std::string_view text) { return change_case(text, false); }

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (!is_ascii(a[i])) return lower(a) == lower(b);
    if (ascii_lower(a[i]) != ascii_lower(b[i])) return false;
  }
  return true;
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
  const std::size_t length = sequence_length(text.substr(at));
  char32_t character = static_cast<unsigned char>(text[at++]) & (0x7FU >> length);
  if (length == 0) return 0xFFFD;
  for (std::size_t i = 1; i < length; ++i)
    character = character << 6 | (static_cast<unsigned char>(text[at++]) & 0x3FU);
  return character;
}

void append_character(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  const int trailing = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xFF80U >> trailing & 0xF0U) | character >> (6 * trailing));
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80U | (character >> (6 * i) & 0x3FU));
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
    const std::size_t length = is_ascii(text[at]) ? 1 : sequence_length(text.substr(at));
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
