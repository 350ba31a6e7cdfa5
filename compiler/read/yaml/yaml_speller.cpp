// Writes values in YAML.
#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "read/bracket_speller.h"
#include "read/yaml/yaml.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

// What a game's own parser, of YAML 1.1 or 1.2, would take text without quotes for.
enum class Look : std::uint8_t { text, boolean, number, date };

Look look_of(std::string_view text) {
  const std::string word = lower(text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0));
  if (parse_real(replace_all(word, "_", "")) || word == ".inf" || word == ".nan" || word.starts_with("0o") ||
      word.starts_with("0b"))
    return Look::number;
  // Too large for a double, but a number all the same.
  if (!word.empty() && is_digit(word[0]) && word.find_first_not_of("0123456789_.e+") == npos) return Look::number;
  if (parse_boolean(text) || word == "y" || word == "n") return Look::boolean;
  const bool is_date =
      word.size() >= 8 && word.find_first_not_of("0123456789") == 4 && word[4] == '-' && is_digit(word[5]);
  return is_date ? Look::date : Look::text;
}

class YamlSpeller final : public BracketSpeller {
 public:
  using BracketSpeller::BracketSpeller;

  Result<Spelling> set(const Spot& spot, const Plain& value, const Node* model) override {
    const Node& node = *spot.node;
    if (node.is_implied && !node.is_attribute) return Failure{"the value is only a tag"};
    if (is_block(node)) return set_block(node, value);
    if (node.kind != NodeKind::null || !node.text.empty()) return replacing(node.position, spell_value(value, model));

    const std::size_t name_end = offset(node.name_position.end());
    const std::size_t colon = text_.find_first_not_of(" \t", name_end);
    if (colon == npos || text_[colon] != ':') return Spelling{{{name_end, name_end, ": " + spell_value(value, model)}}};
    return Spelling{{{colon + 1, std::min(is_flow_gap(colon + 1) ? colon + 2 : colon + 1, text_.size()),
                      " " + spell_value(value, model)}}};
  }

  Result<Spelling> insert(const Spot& container, std::span<const NewEntry> entries) override {
    const Node& map = *container.node;
    if (map.is_bracketed) return insert_in_brackets(map, entries);

    // What follows a block of text could become a part of it, or change how it ends.
    const Node* previous = neighbour(map, entries[0].follows, [&](const Node& entry) { return is_one_line(entry); });
    if (previous == nullptr) previous = neighbour(map, entries[0].follows, [](const Node& /*entry*/) { return true; });
    if (previous == nullptr) return Failure{"the record has no entry of its own to write beside"};
    const std::size_t at = end_of_line(offset(previous->end_position));
    if (at == text_.size() && !is_one_line(*previous)) return Failure{"the file lacks the line break that must end it"};
    const std::size_t key = offset(previous->start());
    return Spelling{{{at, at, spell_lines(entries, previous, key - line_start(text_, key))}}};
  }

  Result<Spelling> remove(const Spot& spot) override {
    const Node& entry = *spot.node;
    if (spot.parent != nullptr && spot.parent->is_bracketed) return remove_from_brackets(spot);
    if (const std::optional<Failure> failure = check_removal(entry)) return *failure;
    const std::size_t begin = offset(entry.start());
    const std::size_t end = offset(entry.end_position);
    if (is_block(entry) &&
        contains(text_.substr(offset(entry.position), end_of_line(offset(entry.position)) - offset(entry.position)),
                 "#"))
      return Failure{"a comment stands between the name and its value"};

    if (spot.parent->first_child->next == nullptr) return Spelling{{{begin, end, "{}"}}};
    if (indentation_before(text_, begin)) return Spelling{{erasing(begin, end)}};
    // After a dash, the next entry or a comment moves up.
    return Spelling{{{begin, std::min(text_.find_first_not_of(" \t\r\n", end), text_.size())}}};
  }

 private:
  bool is_block(const Node& node) const {
    const std::string_view written = file_.text_in(node.position);
    return node.quoted && (written.starts_with('|') || written.starts_with('>'));
  }

  bool is_one_line(const Node& entry) const {
    return !is_block(entry) && !contains(file_.text_in({entry.start().begin, entry.end_position}), "\n");
  }

  // The space of `{a: , b: 1}`, which a value takes the place of.
  bool is_flow_gap(std::size_t at) const { return text_.substr(at, 2) == " ," || text_.substr(at, 2) == " }"; }

  std::string spell_name(std::string_view name, const Node* neighbour) const override {
    const bool is_quoted = neighbour != nullptr && is_quote(text_[offset(neighbour->name_position)]);
    return is_quoted ? in_double_quotes(name) : yaml_text(name);
  }

  std::string spell_value(const Plain& value, const Node* model) const override {
    const std::string_view opening =
        model != nullptr && model->quoted ? file_.text_in(model->position).substr(0, 1) : "";
    if (opening == "'" && !needs_escapes(value.text)) return "'" + replace_all(value.text, "'", "''") + "'";
    if (opening == "'" || opening == "\"") return in_double_quotes(value.text);
    if (value.kind != Plain::Kind::text) return value.text;

    const Look look = look_of(value.text);
    const bool stays_as_it_was =
        look != Look::boolean && model != nullptr && !model->quoted && look_of(model->text) == look;
    return look == Look::text || stays_as_it_was ? yaml_text(value.text) : in_double_quotes(value.text);
  }

  std::string spell_lines(std::span<const NewEntry> entries, const Node* neighbour, std::size_t indentation) const {
    std::string lines;
    for (const NewEntry& entry : entries) {
      lines += line_break_ + std::string(indentation, ' ') + spell_name(entry.name, neighbour) + ":";
      lines += entry.inner.empty() ? " " + spell_value(entry.value, entry.model)
                                   : spell_lines(entry.inner, neighbour, indentation + 2);
    }
    return lines;
  }

  // It stays a block where one can hold the value. The comment of its first line stays either way.
  Spelling set_block(const Node& node, const Plain& value) const {
    const std::size_t begin = offset(node.position);
    const std::size_t header_end = std::min(text_.find_first_of(" \t\r\n", begin), text_.size());
    const std::size_t lines_begin = end_of_line(begin);
    const std::size_t lines_end = std::max(lines_begin, end_of_line(offset(node.position.end())));

    const bool ends_in_break = value.text.ends_with('\n');
    const std::string_view body = std::string_view(value.text).substr(0, value.text.size() - (ends_in_break ? 1 : 0));
    const bool can_be_block = value.kind == Plain::Kind::text && lines_begin < lines_end && lines_end < text_.size() &&
                              !body.empty() && trim(body) == body && !needs_escapes(replace_all(body, "\n", ""));
    if (!can_be_block) return {{{begin, header_end, spell_value(value, nullptr)}, {lines_begin, lines_end}}};

    const std::string_view indentation =
        indentation_before(text_, text_.find_first_not_of(" \t\r\n", lines_begin)).value_or("");
    std::string lines;
    for (const std::string_view line : split(body, "\n"))
      lines.append(line_break_).append(line.empty() ? "" : indentation).append(line);
    const std::string header{contains(body, "\n") ? '|' : text_[begin]};
    return {{{begin, header_end, header + (ends_in_break ? "" : "-")}, {lines_begin, lines_end, lines}}};
  }
};

}  // namespace

std::unique_ptr<Speller> make_yaml_speller(const SourceFile& file, Requests /*requests*/, std::string_view line_break) {
  return std::make_unique<YamlSpeller>(file, line_break);
}

}  // namespace tabard
