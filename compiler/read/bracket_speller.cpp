#include "read/bracket_speller.h"

#include "base/text.h"
#include "read/yaml/yaml_text.h"

namespace tabard {

std::string_view BracketSpeller::colon_of(const Node* entry) const {
  if (entry == nullptr) return ": ";
  const std::string_view rest = text_.substr(offset(entry->name_position.end()));
  for (const std::string_view colon : {" : ", ": "}) {
    if (rest.starts_with(colon)) return colon;
  }
  const bool is_written = entry->position > entry->name_position;
  return is_written && rest.size() > 1 && rest[0] == ':' && !is_space(rest[1]) &&
                 is_quote(text_[offset(entry->name_position)])
             ? ":"
             : ": ";
}

std::string BracketSpeller::spell_entries(std::span<const NewEntry> entries, const Node* neighbour,
                                          const std::string& separator) const {
  std::vector<std::string> spelt;
  for (const NewEntry& entry : entries) {
    const std::string value = entry.inner.empty() ? spell_value(entry.value, entry.model)
                                                  : "{" + spell_entries(entry.inner, neighbour, ", ") + "}";
    spelt.push_back(spell_name(entry.name, neighbour).append(colon_of(neighbour)).append(value));
  }
  return join(spelt, separator);
}

Result<Spelling> BracketSpeller::insert_in_brackets(const Node& map, std::span<const NewEntry> entries) const {
  const Node* previous = neighbour(map, entries[0].follows, [](const Node& /*entry*/) { return true; });
  if (previous == nullptr) {
    const std::size_t inside = std::min(text_.find('{', offset(map.position)), text_.size() - 1) + 1;
    const bool is_empty = skip_blank(inside) + 1 == offset(map.end_position);
    return Spelling{{{inside, inside, spell_entries(entries, nullptr, ", ") + (is_empty ? "" : ", ")}}};
  }

  const std::size_t end = offset(previous->end_position);
  const std::size_t next = skip_blank(end);
  const bool has_comma = text_[next] == ',';
  const std::optional<std::string_view> indentation = indentation_before(text_, offset(previous->start()));
  const std::optional<std::size_t> line_end = end_of_blank_line(has_comma ? next + 1 : end);
  if (!indentation || !line_end) {
    const std::string comma = colon_of(previous) == ":" ? "," : ", ";
    return Spelling{{{end, end, comma + spell_entries(entries, previous, comma)}}};
  }

  // An entry a line: a comment after the neighbour stays with that.
  const std::string new_line = line_break_ + std::string(*indentation);
  const std::string lines = new_line + spell_entries(entries, previous, "," + new_line);
  if (has_comma) return Spelling{{{*line_end, *line_end, lines + ","}}};
  return Spelling{{{end, end, ","}, {*line_end, *line_end, lines}}};
}

std::optional<Failure> BracketSpeller::check_removal(const Node& entry) const {
  if (entry.name_position == Position::none) return Failure{"the value has no name to take out with it"};
  const bool is_written = entry.position > entry.name_position;
  const std::string_view gap =
      file_.text_in({entry.name_position.end(), is_written ? entry.position.begin : entry.end_position});
  if (gap.find_first_not_of(":= \t\r\n") == npos) return std::nullopt;
  return Failure{"a comment, an anchor or a tag stands between the name and its value"};
}

Result<Spelling> BracketSpeller::remove_from_brackets(const Spot& spot) const {
  if (const std::optional<Failure> failure = check_removal(*spot.node)) return *failure;
  const std::size_t begin = offset(spot.node->start());
  const std::size_t end = offset(spot.node->end_position);
  if (const std::size_t comma = skip_blank(end); text_[comma] == ',') {
    if (trim(text_.substr(end, comma - end)).empty()) return Spelling{{erasing(begin, comma + 1)}};
    return Spelling{{{begin, end}, {comma, comma + 1}}};
  }

  // The last entry takes the comma before it.
  for (const Node& other : *spot.parent) {
    if (other.next != spot.node) continue;
    const std::size_t comma = skip_blank(offset(other.end_position));
    if (comma < begin && text_[comma] == ',') return Spelling{{{comma, comma + 1}, erasing(begin, end)}};
  }
  return Spelling{{erasing(begin, end)}};
}

}  // namespace tabard
