// Writes values in JSON.
#include "base/numbers.h"
#include "base/text.h"
#include "read/bracket_speller.h"
#include "read/json/json.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

class JsonSpeller final : public BracketSpeller {
 public:
  using BracketSpeller::BracketSpeller;

  Result<Spelling> set(const Spot& spot, const Plain& value, const Node* model) override {
    return replacing(spot.node->position, spell_value(value, model));
  }
  Result<Spelling> insert(const Spot& container, std::span<const NewEntry> entries) override {
    return insert_in_brackets(*container.node, entries);
  }
  Result<Spelling> remove(const Spot& spot) override { return remove_from_brackets(spot); }

 private:
  std::string spell_name(std::string_view name, const Node* /*neighbour*/) const override {
    return in_double_quotes(name);
  }

  std::string spell_value(const Plain& value, const Node* model) const override {
    if (model != nullptr && model->quoted) return in_double_quotes(value.text);
    // Text stays a number where it was one, as dice of `7` may be.
    const bool is_number = value.kind != Plain::Kind::text || (model != nullptr && parse_real(model->text));
    const std::optional<double> number = is_number ? parse_real(value.text) : std::nullopt;
    // Relaxed JSON may have `FALSE`.
    const bool is_bare_truth = value.text == "true" || value.text == "false" ||
                               (model != nullptr && model->kind == NodeKind::scalar && is_letter(model->text[0]));
    const bool is_bare = value.kind == Plain::Kind::number || (number && exact_text(*number) == value.text) ||
                         (value.kind == Plain::Kind::boolean && is_bare_truth);
    return is_bare ? value.text : in_double_quotes(value.text);
  }
};

}  // namespace

std::unique_ptr<Speller> make_json_speller(const SourceFile& file, Requests /*requests*/, std::string_view line_break) {
  return std::make_unique<JsonSpeller>(file, line_break);
}

}  // namespace tabard
