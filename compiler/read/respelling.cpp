#include "read/respelling.h"

#include "base/numbers.h"
#include "base/text.h"
#include "read/xml/xml_text.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

// The last place where `part` stands as a word of its own. A prefix such as `minecraft:` comes before what it marks.
std::size_t find_word(std::string_view text, std::string_view part) {
  if (part.empty() || part.size() > text.size()) return npos;
  std::size_t inside_word = npos;
  for (std::size_t at = text.size() - part.size() + 1; at-- > 0;) {
    if (is_continuation(text[at]) || !equal_ignoring_case(text.substr(at, part.size()), part)) continue;
    const std::size_t end = at + part.size();
    if ((at == 0 || !is_word_character(text[at - 1])) && (end == text.size() || !is_word_character(text[end])))
      return at;
    if (inside_word == npos) inside_word = at;
  }
  return inside_word;
}

}  // namespace

char quote_around(const SourceFile& file, Range range) {
  const std::size_t begin = file.offset(range);
  if (is_quote(file.text[begin])) return file.text[begin];
  const std::string_view before = std::string_view(file.text).substr(0, begin).substr(line_start(file.text, begin));
  return std::ranges::count(before, '"') % 2 == 1 ? '"' : '\0';
}

std::string escape_typed(const Format& format, std::string_view text, char mark) {
  if (format.layout == Format::Layout::markup) return replace_all(escape_xml(text, '"'), "'", "&apos;");
  if (mark == 0) return std::string(text);
  if (mark == '\'' || format.is_sheet()) return replace_all(text, {&mark, 1}, std::string(2, mark));
  const std::string quoted = in_double_quotes(text);
  return quoted.substr(1, quoted.size() - 2);
}

std::optional<std::vector<Splice>> respell(const SourceFile& file, Range range, std::string_view old_text,
                                           std::string_view new_text) {
  if (file.format == nullptr || !file.format->is_text() || range.length == 0) return std::nullopt;
  const Format& format = *file.format;
  const std::string_view written = file.text_in(range);
  const std::size_t start = file.offset(range);
  const char mark = quote_around(file, range);
  std::string old_form = escape_typed(format, old_text, mark);
  if (find_word(written, old_form) == npos) old_form = old_text;
  // `0x10` is the key 16.
  if (const auto number = parse_integer(old_text); number && number == parse_integer(written)) old_form = written;
  const std::size_t found = find_word(written, old_form);
  if (found == npos) return std::nullopt;

  const bool is_whole = mark == 0 && old_form.size() == written.size();
  const bool is_word = std::ranges::all_of(new_text, is_word_character) && !is_null_word(new_text);
  const bool needs_spelling = is_whole && format.spell_text != nullptr && !is_word && !parse_real(new_text);
  const std::string new_form = needs_spelling ? format.spell_text(new_text) : escape_typed(format, new_text, mark);
  std::vector<Splice> splices{{start + found, start + found + old_form.size(), new_form}};
  if (format.layout != Format::Layout::markup || !written.starts_with('<')) return splices;

  const std::size_t closing = file.text.rfind('<', end_of_element(file.text, start) - 1) + 1;
  if (file.text[closing] == '/') splices.push_back({closing + found, closing + found + old_form.size(), new_form});
  return splices;
}

}  // namespace tabard
