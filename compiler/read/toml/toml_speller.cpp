// Writes values in TOML.
#include "base/text.h"
#include "read/sections.h"
#include "read/toml/toml.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

class TomlSpeller final : public SectionSpeller {
 public:
  using SectionSpeller::SectionSpeller;

  Result<Spelling> set(const Spot& spot, const Plain& value, const Node* model) override {
    return replacing(spot.node->position, spell_value(value, model));
  }

  Result<Spelling> insert(const Spot& container, std::span<const NewEntry> entries) override {
    const Node& table = *container.node;
    if (table.is_bracketed) return insert_in_brackets(table, entries);
    Lines lines;
    add_lines(entries, "", lines);
    return insert_lines(table, last_entry(table, entries[0].follows), lines);
  }

 private:
  void add_lines(std::span<const NewEntry> entries, const std::string& steps, Lines& lines) const {
    for (const NewEntry& entry : entries) {
      const std::string name = steps + spell_name(entry.name, nullptr);
      if (entry.inner.empty()) lines.emplace_back(name, spell_value(entry.value, entry.model));
      add_lines(entry.inner, name + ".", lines);
    }
  }

  std::string_view colon_of(const Node* /*entry*/) const override { return " = "; }

  std::string spell_name(std::string_view name, const Node* /*neighbour*/) const override {
    const bool is_bare =
        !name.empty() && std::ranges::all_of(name, [](char c) { return is_word_character(c) || c == '-'; });
    return is_bare ? std::string(name) : in_double_quotes(name);
  }

  std::string spell_value(const Plain& value, const Node* model) const override {
    const std::string_view written = model != nullptr ? file_.text_in(model->position) : "";
    if (written.starts_with('\'') && !contains(value.text, "'") && !needs_escapes(value.text))
      return "'" + value.text + "'";
    if (value.kind == Plain::Kind::text || (model != nullptr && model->quoted)) return in_double_quotes(value.text);
    return spell_number(value, model);
  }
};

}  // namespace

std::unique_ptr<Speller> make_toml_speller(const SourceFile& file, Requests /*requests*/, std::string_view line_break) {
  return std::make_unique<TomlSpeller>(file, line_break);
}

}  // namespace tabard
