#include "read/yaml/yaml_slips.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

// The first quote between the offsets that opens a value and is not closed in good order.
std::size_t find_unclosed_quote(std::string_view text, std::size_t from, std::size_t to) {
  for (std::size_t at = from; at < text.size() && at <= to; ++at) {
    if (text[at] == '#' && (at == 0 || is_space(text[at - 1]))) at = line_end(text, at);
    if (at == text.size() || !is_quote(text[at]) || !starts_value(text, at)) continue;
    const std::size_t end = end_of_quoted(text, at);
    if (end == npos || is_runaway_quote(text, at, at)) return at;
    at = end - 1;
  }
  return npos;
}

// The last bracket of its kind that is still open at `to`.
std::size_t find_unclosed_bracket(std::string_view text, std::size_t to, char bracket) {
  const char closing = bracket == '[' ? ']' : '}';
  std::size_t depth = 0;
  for (std::size_t at = std::min(to, text.size()); at-- > 0;) {
    if (text[at] == closing) ++depth;
    if (text[at] == bracket && depth-- == 0) return at;
  }
  return npos;
}

// Where the value starts, after the last `key: ` of the line that stands before `offset` and outside it.
std::size_t value_start(std::string_view text, std::size_t offset) {
  const std::size_t start = line_start(text, offset);
  const std::string_view line = text.substr(start, offset - start);
  std::size_t colon = line.find(": ");
  if (colon == npos) return npos;
  // In a flow map, the entry that holds the offset.
  for (std::size_t next = colon; next != npos; next = line.find(": ", next + 1)) {
    const std::size_t mark = line.find_last_of("{,", next);
    const std::string_view key = mark == npos ? "" : trim(line.substr(mark + 1, next - mark - 1));
    if (!key.empty() && contains(line.substr(0, next), "{") && std::ranges::all_of(key, is_word_character))
      colon = next;
  }
  return text.find_first_not_of(' ', start + colon + 1);
}

// The value as its writer meant it: to the end of the line, or of its entry in a flow map.
std::string_view intended_value(std::string_view text, std::size_t offset) {
  const std::size_t start = line_start(text, offset);
  const std::string_view before = text.substr(start, offset - start);
  const bool in_flow = std::ranges::count(before, '{') > std::ranges::count(before, '}');
  const std::string_view rest = text.substr(offset, line_end(text, offset) - offset);
  int depth = 0;
  for (std::size_t at = 0; in_flow && at < rest.size(); ++at) {
    if (contains("([{", rest.substr(at, 1))) ++depth;
    if (contains(")]}", rest.substr(at, 1))) --depth;
    const std::string_view next = rest[at] == ',' ? trim(rest.substr(at + 1, rest.find(':', at) - at - 1)) : "";
    const bool ends_entry =
        depth == 0 && contains(rest.substr(at), ":") && !next.empty() && std::ranges::all_of(next, is_word_character);
    if (depth < 0 || ends_entry) return trim(rest.substr(0, at));
  }
  return trim(rest);
}

bool needs_quotes(std::string_view value) {
  if (value.empty() || (is_quote(value[0]) && end_of_quoted(value, 0) == value.size())) return false;
  return contains("*&!%@`{[\"'|>?", value.substr(0, 1)) || contains(value, ": ") || value.ends_with(':') ||
         value.find_first_of("[{?") != npos;
}

}  // namespace

std::string quoted_form_help(std::string_view text, std::size_t offset) {
  const std::string_view value = intended_value(text, offset);
  if (value.size() > 200) return "put the value in quotes";
  // Quotes around the whole would make one text of a list.
  if (value.starts_with('[') && value.ends_with(']') && contains(value, ",") && contains(value, "?"))
    return "put each item that holds `?` in quotes";
  const bool single = value.find_first_of("\"\\") != npos;
  return "put the value in quotes: " +
         (single ? "'" + replace_all(value, "'", "''") + "'" : '"' + std::string(value) + '"');
}

void fail_unclosed_quote(const SourceFile& file, std::size_t offset, ReadReport& report) {
  report.fail(built_in::yaml, file.at(offset), "this quote is never closed")
      .with_length(1)
      .with_help("add the closing " + std::string(1, file.text[offset]));
}

void explain_yaml_error(const SourceFile& file, std::size_t offset, std::size_t last_good, const std::string& error,
                        ReadReport& report) {
  const std::string_view text = file.text;
  const auto fail = [&](std::size_t at, std::string message) -> Finding& {
    return report.fail(built_in::yaml, file.at(at), std::move(message)).with_length(1);
  };
  last_good = std::min(last_good, offset);
  if (const std::size_t quote = find_unclosed_quote(text, line_start(text, last_good), offset); quote != npos) {
    fail_unclosed_quote(file, quote, report);
    return;
  }
  for (std::size_t line = line_start(text, last_good); line <= offset && line < text.size();
       line = line_end(text, line) + 1) {
    const std::size_t first = text.find_first_not_of(' ', line);
    if (first == npos || text[first] != '\t') continue;
    if (trim(text.substr(line, line_end(text, line) - line)).empty()) {
      if (line != line_start(text, offset)) continue;
      fail(first, "this empty line holds a tab, which YAML's parsers take for indentation").with_help("delete the tab");
      return;
    }
    fail(first, "this line is indented with a tab").with_help("YAML allows only spaces for indentation");
    return;
  }
  const std::string_view rest = text.substr(offset, line_end(text, offset) - offset);
  if ((rest.starts_with('{') && !contains(rest, "}")) || (rest.starts_with('[') && !contains(rest, "]"))) {
    fail(offset, "this " + quote(rest.substr(0, 1)) + " is never closed");
    return;
  }
  const bool in_flow = contains(error, "flow");
  const std::size_t bracket = in_flow ? find_unclosed_bracket(text, offset, contains(error, "map") ? '{' : '[') : npos;
  if (bracket != npos && (line_end(text, bracket) < offset || offset == text.size())) {
    fail(bracket, "this " + quote(text.substr(bracket, 1)) + " is never closed");
    return;
  }
  const std::size_t value = value_start(text, offset);
  if (value <= offset && needs_quotes(intended_value(text, value))) {
    const bool is_alias = contains(error, "anchor") && value + 1 < text.size() && is_letter(text[value + 1]);
    fail(value, is_alias ? "no anchor of this name stands above" : "YAML reads part of this value as its own syntax")
        .with_length(intended_value(text, value).size())
        .with_help(quoted_form_help(text, value));
    return;
  }
  const bool is_layout = contains(error, "end of") || contains(error, "illegal") || contains(error, "belong");
  fail(offset, is_layout && !in_flow ? "this does not fit the structure of the lines above it" : error)
      .with_help(is_layout && !in_flow ? "check the indentation, and that each key is followed by `: `" : "");
}

}  // namespace tabard
