#include "declare/variant_reader.h"

#include <fmt/format.h>

#include "base/text.h"
#include "declare/table_reader.h"
#include "declare/type_reader.h"
#include "project/keys.h"

namespace tabard {
namespace {

// `by: $tag` says where the variant's name is, and not what the field is called.
bool is_place(const Node* name) { return is_given(name) && name->text.starts_with('$'); }

void fail_clash(Range position, const Field& other, std::string message, Settings& settings) {
  settings.fail(built_in::duplicate_name, position, std::move(message)).with_note(other.position, "the other is here");
}

// In a rule for one variant, its fields, the shared ones and the variants' names are all in scope.
void check_names(const Shape& holder, Settings& settings) {
  for (const Field& field : holder.fields) {
    if (&field == holder.by || field.name != holder.by->name) continue;
    settings.fail(built_in::duplicate_name, field.position, "`by` already makes the field " + quote(field.name))
        .with_help("take it out of `fields`");
  }
  for (const Field& variant : holder.variants) {
    if (const Field* shared = find_named(holder.fields, variant.name)) {
      fail_clash(variant.position, *shared, quote(variant.name) + " is both a variant and a field", settings);
      continue;
    }
    if (holder.other_variants != OtherVariants::error && equal_ignoring_case(variant.name, "other")) {
      settings.fail(built_in::duplicate_name, variant.position, "`other` stands for the variants that are let through")
          .with_help("call this one something else, and give it `names: [other]`");
    }
    for (const Field& field : variant.type->shape->fields) {
      if (const Field* shared = find_named(holder.fields, field.name))
        fail_clash(field.position, *shared, "all variants already share a field " + quote(field.name), settings);
    }
  }
}

void add_spellings(const Node& node, Shape& own, Shape& holder, Settings& settings) {
  own.names = is_given(node.child("names")) ? settings.texts(node.child("names")) : std::vector{own.variant->name};
  for (const std::string& name : own.names) {
    const Field* other = holder.find_variant(name);
    if (other != nullptr && other != own.variant) {
      fail_clash(own.position, *other,
                 fmt::format("{} names two variants; content may write them in any case", quote(name)), settings);
    }
    holder.spellings.emplace(name, own.variant);
    holder.spellings.emplace(folded(name), own.variant);
  }
}

}  // namespace

void declare_by(const Node& node, Shape& holder, Schema& schema, Settings& settings) {
  const Node* by = node.child("by");
  for (const std::string_view key : {"by", "variants", "other_variants"}) {
    const std::string_view needed = is_given(by) ? "variants" : "by";
    if (!is_given(node.child(key)) || is_given(node.child(needed))) continue;
    settings.fail(built_in::missing_key, node.child(key)->name_position, quote(key) + " needs " + quote(needed));
    return;
  }
  if (!is_given(by) || !settings.has_only(*by, keys::by, "`by`")) return;
  const Node* name = settings.scalar(by->child("field"));
  holder.by = &schema.add_field(holder, name == nullptr || is_place(name) ? "type" : name->text, by->name_position);
  holder.other_variants = settings.choice<OtherVariants>(node.child("other_variants"), {"error", "ignore", "typos"})
                              .value_or(OtherVariants::error);
}

std::vector<std::pair<const Node*, Shape*>> declare_variants(const Node& node, Shape& holder, Schema& schema,
                                                             Settings& settings) {
  if (holder.by == nullptr) return {};
  Enumeration members{.name = holder.name + "." + holder.by->name, .names_variants = true};
  std::vector<std::pair<const Node*, Shape*>> shapes;
  for (const Node& entry : settings.entries(node.child("variants"))) {
    if (is_given(&entry) && !settings.has_only(entry, keys::variant, "a variant")) continue;
    const std::string name = holder.name + "." + std::string(entry.name);
    check_type_name({.name = name, .name_position = entry.name_position}, schema, settings);
    Shape& own = schema.add_shape(name, entry.name_position);
    declare_fields(entry, own, schema, settings);
    schema.add_variant(holder, own).name = entry.name;
    schema.nested_types.push_back(&own);
    add_spellings(entry, own, holder, settings);
    members.members.push_back({std::string(entry.name), static_cast<std::int64_t>(shapes.size()), own.doc});
    shapes.emplace_back(&entry, &own);
  }
  if (shapes.empty() && !settings.has_failed()) settings.fail(*node.child("variants"), "`variants` needs at least one");
  if (holder.other_variants != OtherVariants::error)
    members.members.push_back({"other", static_cast<std::int64_t>(shapes.size()), "One that is let through unread."});

  check_names(holder, settings);
  if (!settings.has_failed())
    check_type_name({.name = members.name, .name_position = holder.by->position}, schema, settings);
  const Enumeration& kept = schema.enumerations.emplace_back(std::move(members));
  holder.fields.front().type = schema.make(Type{.kind = TypeKind::enumeration, .enumeration = &kept});
  return shapes;
}

void read_by(const Node& by, Field& field, Schema& schema, Settings& settings) {
  const Node* fallback = by.child("default");
  if (fallback != nullptr && !is_given(fallback)) settings.fail(*fallback, "the `default` of `by` is a variant's name");
  read_field(by, field, schema, settings);
  if (is_place(by.child("field")) && !is_given(by.child("from"))) field.from = settings.paths(by.child("field"));
}

}  // namespace tabard
