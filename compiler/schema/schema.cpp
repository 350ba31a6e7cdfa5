#include "schema/schema.h"

#include <algorithm>
#include <set>

#include "base/glob.h"
#include "base/suggest.h"
#include "base/text.h"

namespace tabard {

const Format* Source::format_of(std::string_view path) const {
  const Format* by_name = format_of_file(path);
  const Format* chosen = format != nullptr ? format : by_name;
  if (chosen == nullptr || chosen->name != "json") return chosen;
  const Format* relaxed = &format_named("json5");
  return is_relaxed || by_name == relaxed ? relaxed : chosen;
}

bool is_visible(const Audiences& only, const std::string& audience) {
  return !only || std::ranges::find(*only, audience) != only->end();
}

bool Field::is_bundled(const std::string& audience) const {
  const Type& held = type->innermost();
  // A nested record that computes another could hold itself.
  const bool is_storable = !held.is_chance() && !held.is(TypeKind::null) && !makes_records &&
                           !(held.is_nested_record() && owner->table == nullptr);
  return is_visible(only, audience) && (!is_computed() || is_storable);
}

bool Table::is_external(std::string_view written_key) const {
  return std::ranges::any_of(external, [&](const std::string& glob) {
    return ignore_case.keys ? matches_name(folded(glob), folded(written_key)) : matches_name(glob, written_key);
  });
}

std::vector<const Field*> Shape::all_fields() const {
  std::vector<const Field*> all;
  for (const std::deque<Field>* some : {&fields, &variants}) {
    for (const Field& field : *some) all.push_back(&field);
  }
  return all;
}

std::vector<std::string> Shape::field_names() const {
  std::vector<std::string> all = names_of(fields);
  for (const Field& one : variants) all.push_back(one.name);
  return all;
}

const Field* Shape::find(std::string_view field_name) const {
  const Field* found = find_named(fields, field_name);
  return found != nullptr ? found : find_named(variants, field_name);
}

const Field* Shape::find_variant(std::string_view written) const {
  auto found = spellings.find(std::string(written));
  if (found == spellings.end()) found = spellings.find(folded(written));
  return found != spellings.end() ? found->second : nullptr;
}

std::vector<const Field*> fields_that(const Shape& shape, const std::function<bool(const Field&)>& test) {
  std::vector<const Field*> fields = shape.all_fields();
  std::erase_if(fields, [&](const Field* field) { return !test(*field); });
  return fields;
}

bool holds_field(const Field& field, const std::function<bool(const Field&)>& test) {
  std::set<const Shape*> seen;
  for (std::vector<const Field*> pending{&field}; !pending.empty();) {
    const Field* next = pending.back();
    pending.pop_back();
    if (test(*next)) return true;
    const Type& held = next->type->innermost();
    if (!held.is_nested_record() || !seen.insert(held.shape).second) continue;
    for (const Field* inner : held.shape->all_fields()) pending.push_back(inner);
  }
  return false;
}

bool holds_shape(const Field& field, const Shape& shape) {
  return !field.is_computed() && holds_field(field, [&](const Field& inner) {
    const Type& held = inner.type->innermost();
    return !inner.is_computed() && held.is_nested_record() && held.shape == &shape;
  });
}

const Type* Schema::with_optional(const Type* type, bool optional) {
  if (type->optional == optional) return type;
  Type changed = *type;
  changed.optional = optional;
  return make(changed);
}

const Type* Schema::anonymous_record(const std::vector<std::string>& names,
                                     const std::vector<const Type*>& field_types) {
  Shape& shape = anonymous_shapes.emplace_back();
  shape.name = "{" + join(names, ", ") + "}";
  shape.is_anonymous = true;
  for (std::uint32_t i = 0; i < names.size(); ++i)
    shape.fields.push_back({.name = names[i], .owner = &shape, .index = i, .type = field_types[i]});
  return make(Type{.kind = TypeKind::record, .shape = &shape});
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

Field& Schema::add_variant(Shape& holder, Shape& own) {
  Field& field = holder.variants.emplace_back();
  field.position = own.position;
  field.doc = own.doc;
  field.member = static_cast<std::uint32_t>(holder.variants.size() - 1);
  field.owner = &holder;
  field.index = static_cast<std::uint32_t>(holder.fields.size());
  field.id = static_cast<std::uint32_t>(fields.size());
  field.type = make(Type{.kind = TypeKind::record, .optional = true, .shape = &own});
  own.variant = &field;
  fields.push_back(&field);
  return field;
}

bool Schema::is_key(const Field& field) const {
  if (field.owner->table != nullptr && std::ranges::count(field.owner->table->key, &field) > 0) return true;
  return std::ranges::any_of(fields, [&](const Field* other) {
    bool is_target = false;
    for_each_part(other->type, [&](const Type& type) { is_target = is_target || type.target == &field; });
    return is_target || other->item_key == &field;
  });
}

const Assignment* Schema::assignment_at(Position position) const {
  const auto after = assignment_starts.upper_bound(position);
  if (after == assignment_starts.begin()) return nullptr;
  const Assignment& nearest = assignments[std::prev(after)->second];
  return nearest.covers(position) ? &nearest : nullptr;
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

Help Schema::suggest_rule(std::string_view id) const {
  for (const std::string& known : rule_ids()) {
    if (known.ends_with("/" + std::string(id))) return Help::respelling(id, known);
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
