// Writes values in Godot's text resources.
#include "base/text.h"
#include "read/godot/godot.h"
#include "read/sections.h"

namespace tabard {
namespace {

std::string as_string(std::string_view text) {
  return '"' + replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "\r", "\\r") + '"';
}

class GodotSpeller final : public SectionSpeller {
 public:
  GodotSpeller(const SourceFile& file, std::string_view line_break)
      : SectionSpeller(file, line_break), external_ids_(find_external_resources(file)) {}

  Result<Spelling> set(const Spot& spot, const Plain& value, const Node* model) override {
    if (const std::optional<Failure> failure = check(value, model)) return *failure;
    return replacing(spot.node->position, spell_value(value, model));
  }

  Result<Spelling> insert(const Spot& container, std::span<const NewEntry> entries) override {
    Lines lines;
    for (const NewEntry& entry : entries) {
      if (!entry.inner.empty()) return Failure{"it is not known whether that is a dictionary or a sub-resource"};
      if (const std::optional<Failure> failure = check(entry.value, entry.model)) return *failure;
      lines.emplace_back(entry.name, spell_value(entry.value, entry.model));
    }
    const Node& section = *container.node;
    if (section.is_bracketed) return insert_in_brackets(section, entries);

    // Godot drops a property that stands above the `script` that declares it.
    const Node* last = section.first_child;
    while (last != nullptr && last->next != nullptr) last = last->next;
    return insert_lines(section, last, lines);
  }

 private:
  bool is_resource(const Plain& value, const Node* model) const {
    if (model != nullptr) return contains(file_.text_in(model->position), "Resource(") && !model->quoted;
    return value.meaning == Plain::Meaning::link && value.kind == Plain::Kind::text && contains(value.text, ".");
  }

  std::optional<Failure> check(const Plain& value, const Node* model) const {
    if (is_resource(value, model) && !external_ids_.contains(value.text))
      return Failure{"the file has no `[ext_resource]` of that path"};
    if (model == nullptr && value.meaning == Plain::Meaning::member) return Failure{unknown_member_form};
    return std::nullopt;
  }

  std::string spell_name(std::string_view name, const Node* /*neighbour*/) const override { return as_string(name); }

  std::string spell_value(const Plain& value, const Node* model) const override {
    if (is_resource(value, model)) return "ExtResource(" + external_ids_.at(value.text) + ")";
    const std::string_view written = model != nullptr ? file_.text_in(model->position) : "";
    if (value.kind != Plain::Kind::text && (model == nullptr || !model->quoted)) return spell_number(value, model);
    const std::string text = replace_all(as_string(value.text), "\n", line_break_);
    if (written.starts_with("NodePath")) return "NodePath(" + text + ")";
    return std::string(written.substr(0, written.find('"') == 1 ? 1 : 0)) + text;
  }

  std::map<std::string, std::string> external_ids_;
};

}  // namespace

std::unique_ptr<Speller> make_godot_speller(const SourceFile& file, Requests /*requests*/,
                                            std::string_view line_break) {
  return std::make_unique<GodotSpeller>(file, line_break);
}

}  // namespace tabard
