#include "edit/style.h"

#include <algorithm>
#include <array>

#include "base/numbers.h"
#include "base/text.h"
#include "database/value_text.h"

namespace tabard {
namespace {

using Kind = Plain::Kind;

Plain word_boolean(bool truth, std::string_view model) {
  if (model == "0" || model == "1") return {Kind::number, truth ? "1" : "0"};
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> pairs{
      {{"true", "false"}, {"yes", "no"}, {"on", "off"}}};
  for (const auto& [yes, no] : pairs) {
    if (!equal_ignoring_case(model, yes) && !equal_ignoring_case(model, no)) continue;
    std::string word(truth ? yes : no);
    if (model == upper(model)) return {Kind::boolean, upper(word)};
    if (model != lower(model)) word.replace(0, 1, upper(word.substr(0, 1)));
    return {Kind::boolean, word};
  }
  return {Kind::boolean, truth ? "true" : "false"};
}

// YAML 1.1 takes `1e-05` for text, and `1.0e-05` for a number.
Plain word_real(double number) {
  std::string text = exact_text(number);
  if (contains(text, "e") && !contains(text, ".")) text.insert(text.find('e'), ".0");
  return {Kind::number, text};
}

// A game that keeps members as numbers, or in capitals, reads no other form.
Plain word_member(const Value& value, const Type& type, std::string_view model) {
  const Enumeration::Member* named = type.enumeration->find(model);
  if (named == nullptr && parse_integer(model)) return {Kind::number, std::to_string(value.integer)};
  const std::string name = to_text(value, type);
  if (named == nullptr || named->name == model) return {Kind::text, name};
  if (model == upper(named->name)) return {Kind::text, upper(name)};
  return {Kind::text, model == lower(named->name) ? lower(name) : name};
}

// The child of `container` that the model's nearest earlier sibling also is.
const Node* find_predecessor(const Node& container, const Outline::Entry& model) {
  const Node* found = nullptr;
  for (const Node* sibling = model.parent != nullptr ? model.parent->node->first_child : model.node;
       sibling != model.node; sibling = sibling->next) {
    for (const Node& child : container) {
      if (child.name == sibling->name) found = &child;
    }
  }
  return found;
}

Plain word_plain(const Value& value, const Type& type, const Node* model) {
  const std::string_view written = model != nullptr ? model->text : "";
  const Type* plain = type.is_link() ? written_type(type) : &type;
  if (value.is(ValueKind::text) || value.is(ValueKind::dice)) return {Kind::text, std::string(value.view())};
  if (value.is(ValueKind::boolean)) return word_boolean(value.integer != 0, written);
  if (value.is(ValueKind::real)) return word_real(value.real);
  if (plain->is(TypeKind::enumeration)) return word_member(value, *plain, written);
  return {Kind::number, to_text(value, {})};
}

}  // namespace

Plain word_value(const Value& value, const Type& type, const Node* model) {
  Plain plain = word_plain(value, type, model);
  if (type.is_link() || type.is(TypeKind::asset)) plain.meaning = Plain::Meaning::link;
  if (type.is(TypeKind::enumeration)) plain.meaning = Plain::Meaning::member;
  return plain;
}

void add_entry(const EditTarget& target, const Plain& value, std::vector<NewEntry>& entries) {
  // The model and those that hold it, lined up with the names from the inside out.
  std::vector<const Outline::Entry*> models(target.names.size());
  const Outline::Entry* model = target.model;
  for (std::size_t i = models.size(); i-- > 0 && model != nullptr; model = model->parent) models[i] = model;

  std::vector<NewEntry>* level = &entries;
  for (std::size_t i = 0; i < target.names.size(); ++i) {
    const bool is_alike = models[i] != nullptr && equal_ignoring_case(models[i]->node->name, target.names[i]);
    auto entry = std::ranges::find_if(
        *level, [&](const NewEntry& one) { return one.name == (is_alike ? models[i]->node->name : target.names[i]); });
    if (entry == level->end()) {
      entry = level->insert(entry, {is_alike ? std::string(models[i]->node->name) : target.names[i]});
      if (is_alike) entry->model = models[i]->node;
      if (is_alike && i == 0) entry->follows = find_predecessor(*target.spot.node, *models[i]);
    }
    if (i + 1 == target.names.size()) entry->value = value;
    level = &entry->inner;
  }
}

}  // namespace tabard
