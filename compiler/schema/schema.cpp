#include "schema/schema.h"

#include <algorithm>

#include "base/glob.h"
#include "base/suggest.h"
#include "base/text.h"

namespace tabard {

bool is_visible(const Audiences& only, const std::string& audience) {
  return !only || std::ranges::find(*only, audience) != only->end();
}

bool Field::is_bundled(const std::string& audience) const {
  const Type& held = type->innermost();
  // A nested record that computes another could hold itself.
  const bool is_storable =
      !held.is_chance() && !held.is(TypeKind::null) && !(held.is_nested_record() && owner->table == nullptr);
  return is_visible(only, audience) && (!is_computed() || is_storable);
}

bool Table::is_external(std::string_view written_key) const {
  return std::ranges::any_of(external, [&](const std::string& glob) {
    return ignore_case.keys ? matches_name(folded(glob), folded(written_key)) : matches_name(glob, written_key);
  });
}

const Field* Shape::find(std::string_view field_name) const { return find_named(fields, field_name); }

const Type* Schema::with_optional(const Type* type, bool optional) {
  if (type->optional == optional) return type;
  Type changed = *type;
  changed.optional = optional;
  return make(changed);
}

Shape& Schema::add_shape(std::string_view name, Range position) {
  Shape& shape = shapes.emplace_back();
  shape.name = name;
  shape.position = position;
  shape.id = static_cast<std::uint32_t>(shapes.size() - 1);
  return shape;
}

Field& Schema::add_field(Shape& shape, std::string_view name, Range position) {
  Field& field = shape.fields.emplace_back();
  field.name = name;
  field.position = position;
  field.owner = &shape;
  field.index = static_cast<std::uint32_t>(shape.fields.size() - 1);
  field.id = static_cast<std::uint32_t>(fields.size());
  fields.push_back(&field);
  return field;
}

const Rule* Schema::find_rule(std::string_view id) const {
  const auto found = std::ranges::find(rules, id, &Rule::id);
  return found != rules.end() ? &*found : nullptr;
}

Severity Schema::severity_of(const BuiltIn& kind) const {
  const auto set = severities.find(kind.id);
  return set != severities.end() ? set->second : kind.severity;
}

bool Schema::has_rule_like(std::string_view glob) const {
  return std::ranges::any_of(rule_ids(), [&](const std::string& id) { return matches_name(glob, id); });
}

std::string Schema::suggest_rule(std::string_view id) const {
  for (const std::string& known : rule_ids()) {
    if (known.ends_with("/" + std::string(id))) return "did you mean `" + known + "`?";
  }
  return did_you_mean(id, rule_ids());
}

std::vector<std::string> Schema::rule_ids() const {
  std::vector<std::string> ids;
  ids.reserve(rules.size() + built_in_findings().size());
  for (const Rule& rule : rules) ids.push_back(rule.id);
  for (const BuiltIn* kind : built_in_findings()) ids.emplace_back(kind->id);
  return ids;
}

const std::vector<std::string>& chart_kinds() {
  static const std::vector<std::string> kinds{"scatter", "line", "bar", "heatmap", "distribution"};
  return kinds;
}

}  // namespace tabard
