#include "read/yaml/yaml_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"

namespace tabard {
namespace {

// The least indentation that is surely enough for further lines of the value at `offset`: past its key or its dash.
std::size_t inner_indentation(std::string_view text, std::size_t offset) {
  const std::size_t start = line_start(text, offset);
  const std::string_view before = text.substr(start, offset - start);
  if (const std::size_t key = before.find_first_not_of(" -"); key != npos) return key + 1;
  return contains(before, "-") ? before.rfind('-') + 1 : before.size();
}

}  // namespace

bool needs_escape(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0x2028 || c == 0x2029 || c == 0xFEFF || c == 0xFFFE ||
         c == 0xFFFF;
}

bool starts_value(std::string_view text, std::size_t offset) {
  const std::size_t before = offset == 0 ? npos : text.find_last_not_of(" \t", offset - 1);
  if (before == npos) return true;
  return contains("\n[{,", text.substr(before, 1)) || (contains(":-", text.substr(before, 1)) && before + 1 < offset);
}

std::size_t end_of_quoted(std::string_view text, std::size_t offset) {
  const char mark = text[offset];
  for (std::size_t at = offset + 1; at < text.size(); ++at) {
    const bool escapes = mark == '"' ? text[at] == '\\' : text.substr(at, 2) == "''";
    if (escapes) {
      ++at;
    } else if (text[at] == mark) {
      return at + 1;
    }
  }
  return npos;
}

// Without quotes there are no escapes, so all but the value's white space stands in the text as it is.
std::size_t end_of_scalar(std::string_view text, std::size_t offset, std::string_view value) {
  if (offset >= text.size()) return offset;
  if (is_quote(text[offset])) return std::min(end_of_quoted(text, offset), text.size());
  const bool is_block = text[offset] == '|' || text[offset] == '>';
  std::size_t end = is_block ? std::min(text.find_first_of(" \t\r\n", offset), text.size()) : offset;
  std::size_t at = is_block ? line_end(text, offset) : offset;
  for (const char c : value) {
    if (is_space(c)) continue;
    at = text.find_first_not_of(" \t\r\n", at);
    if (at == npos || text[at] != c) break;
    end = ++at;
  }
  return end;
}

bool is_runaway_quote(std::string_view text, std::size_t offset, std::size_t holder) {
  if (offset >= text.size() || !is_quote(text[offset])) return false;
  const std::size_t end = end_of_quoted(text, offset);
  if (end == npos) return true;
  const std::string_view inside = text.substr(offset, end - offset);
  if (!contains(inside, "\n")) return false;
  const std::size_t indentation = inner_indentation(text, holder);
  const std::vector<std::string_view> lines = split(inside, "\n");
  return std::any_of(lines.begin() + 1, lines.end(), [&](std::string_view line) {
    const std::size_t first = line.find_first_not_of(' ');
    const std::size_t colon = line.find(": ");
    const bool is_entry = colon != npos && colon > first && !contains(line.substr(first, colon - first), " ");
    return first < indentation && (is_entry || line.substr(first).starts_with("- "));
  });
}

bool is_document_start(std::string_view text, std::size_t from, std::size_t offset) {
  if (offset < from) return false;
  const std::string_view between = text.substr(from, offset + 3 - from);
  return contains(between, "\n---") || contains(between, "\n...");
}

std::string_view null_word_at(std::string_view text, std::size_t offset) {
  for (const std::string_view word : {"~", "null", "Null", "NULL"}) {
    if (!text.substr(offset).starts_with(word)) continue;
    const std::size_t after = text.find_first_not_of(" \t", offset + word.size());
    if (after == npos || contains("\r\n:,]}#", text.substr(after, 1))) return word;
  }
  return {};
}

bool is_key_end(std::string_view text, std::size_t offset) {
  const std::size_t after = text.find_first_not_of(" \t", offset);
  return after != npos && text[after] == ':';
}

std::size_t skip_properties(std::string_view text, std::size_t offset) {
  while (offset < text.size() && (text[offset] == '&' || text[offset] == '!')) {
    offset = text.find_first_not_of(" \t\r\n", text.find_first_of(" \t\r\n", offset));
    while (offset != npos && text[offset] == '#') offset = text.find_first_not_of(" \t\r\n", line_end(text, offset));
    offset = std::min(offset, text.size());
  }
  return offset;
}

std::size_t find_deep_flow(std::string_view text) {
  constexpr std::size_t block = 64;
  // `[` and `]` are to `{` and `}` as capitals are to small letters.
  const auto has_bracket = [&](std::size_t from) {
    std::uint8_t found = 0;
    for (std::size_t at = from; at < from + block; ++at) {
      const auto small = static_cast<std::uint8_t>(text[at] | 0x20);
      found |= static_cast<std::uint8_t>(static_cast<int>(small == '{') | static_cast<int>(small == '}'));
    }
    return found != 0;
  };
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    while (at % block == 0 && at + block < text.size() && !has_bracket(at)) at += block;
    const char c = text[at];
    if (c == '[' || c == '{') {
      // Brackets in running text, which need not close, do not count.
      if (starts_value(text, at) && ++depth > limits::nesting * 5) return at;
    } else if ((c == ']' || c == '}') && depth > 0) {
      --depth;
    }
  }
  return npos;
}

bool needs_escapes(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (needs_escape(next_character(text, at))) return true;
  }
  return false;
}

std::string in_double_quotes(std::string_view text) {
  std::string quoted = "\"";
  for (std::size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at);
    if (c == '\n' || c == '\t') {
      quoted += c == '\n' ? "\\n" : "\\t";
    } else if (needs_escape(c)) {
      quoted += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
    } else {
      if (c == '"' || c == '\\') quoted += '\\';
      append_character(quoted, c);
    }
  }
  return quoted + '"';
}

std::string yaml_text(std::string_view text) {
  const auto is_safe = [](char c) { return is_word_character(c) || !is_ascii(c) || contains(" ./-+$()", {&c, 1}); };
  if (!text.empty() && std::ranges::all_of(text, is_safe) && trim(text) == text && null_word_at(text, 0).empty() &&
      text != "-" && !text.starts_with("- ") && !needs_escapes(text))
    return std::string(text);
  return in_double_quotes(text);
}

}  // namespace tabard
