// Reads a field's type and options, and refuses options that could have no effect on that type.
#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "declare/table_reader.h"
#include "declare/type_reader.h"
#include "declare/variant_reader.h"
#include "project/keys.h"
#include "project/project_files.h"

namespace tabard {
namespace {

std::optional<Bound> read_bound(const Node* node, Settings& settings) {
  if (!is_given(node)) return std::nullopt;
  if (const std::optional<double> real = parse_real(node->text))
    return Bound{std::string(node->text), *real, parse_whole_number(node->text)};
  settings.fail(*node, quote(node->name) + " must be a number")
      .with_help("for a limit that depends on something, write a rule");
  return std::nullopt;
}

bool may_refer_back(const Type& link, const Shape& owner) {
  if (link.is(TypeKind::either))
    return std::ranges::any_of(link.shape->fields, [&](const Field& one) { return may_refer_back(*one.type, owner); });
  return link.is(TypeKind::reference) && (owner.table == nullptr || link.shape == &owner);
}

void check_options_fit(const Node& node, const Field& field, Settings& settings) {
  const Type& type = *field.type;
  const Type& held = type.innermost();
  const auto needs = [&](std::string_view key, bool fits, std::string_view what) {
    const Node* option = node.child(key);
    if (!is_given(option) || fits || held.is(TypeKind::error)) return;
    settings.fail(built_in::bad_setting, option->name_position,
                  fmt::format("{} is for {}, and {} is {}", quote(key), what, quote(field.name), quote(type.name())));
  };
  for (const char* key : {"min", "max"}) needs(key, held.is_number() || held.is(TypeKind::dice), "numbers and dice");
  for (const char* key : {"min_items", "max_items"}) needs(key, type.is_collection(), "lists and maps");
  needs("pattern", held.is_text() || held.is_link(), "text");
  needs("unique", !held.is(TypeKind::record) && !held.is(TypeKind::flags), "plain values");
  needs("extract", !held.is(TypeKind::record), "plain values");
  needs("split", type.is_collection() || type.is(TypeKind::flags) || type.is(TypeKind::record),
        "lists, maps, flags and records");
  needs("numbered", type.is(TypeKind::list), "lists");
  needs("keys", type.is(TypeKind::map), "maps");
  needs("key", type.is(TypeKind::list) && type.element->is(TypeKind::record) && !type.element->optional,
        "lists of records");
  needs("merge", type.is(TypeKind::list) || type.is(TypeKind::flags), "lists and flags");
  needs("acyclic", may_refer_back(held, *field.owner), "references to the same table");
  needs("root", held.is(TypeKind::asset), "assets");
  if (field.min && field.max && field.min->real > field.max->real)
    settings.fail(*node.child("min"), "`min` is above `max`");
}

void read_collection_options(const Node& node, Field& field, Schema& schema, Settings& settings) {
  field.min_items = settings.count(node.child("min_items"));
  field.max_items = settings.count(node.child("max_items"));
  field.appends = settings.choice<int>(node.child("merge"), {"replace", "append"}) == 1;
  if (const Node* keys = node.child("keys"); is_given(keys) && field.type->is(TypeKind::map)) {
    Type map = *field.type;
    map.key = read_type(keys, false, schema, settings);
    const bool can_be_key = map.key->is(TypeKind::integer) || map.key->is(TypeKind::string) ||
                            map.key->is(TypeKind::enumeration) || map.key->is(TypeKind::reference) ||
                            map.key->is(TypeKind::error);
    if (!can_be_key || map.key->optional)
      settings.fail(*keys, "a map's keys are strings, integers, an enum or references");
    field.type = schema.make(map);
  }
  if (const Node* key = settings.scalar(node.child("key"));
      key != nullptr && field.type->innermost().is(TypeKind::record)) {
    const Shape& item = *field.type->innermost().shape;
    field.item_key = item.find(key->text);
    if (field.item_key == nullptr) settings.fail_unknown(*key, "field", key->text, names_of(item.fields));
    if (field.item_key != nullptr && field.item_key->is_computed()) {
      settings.fail(*key, "a key cannot be a computed field");
      field.item_key = nullptr;
    }
  }
}

// A file that is laid over a pack may give a marked field another type, or compute it. The mark then lapses.
bool can_be_tuned(const Node& node, const Field& field, Settings& settings) {
  const Type* held = field.is_computed() ? nullptr : &field.type->innermost();
  if (held != nullptr && (held->is_number() || held->is(TypeKind::dice) || held->is(TypeKind::error))) return true;
  const Node& cause = *node.child(field.is_computed() ? "value" : "type");
  const Range mark = node.child("tune")->name_position;
  const SourceFile* file = settings.sources().file_at(mark);
  if (file == nullptr || (file->path.starts_with(built_in_packs) && file != settings.sources().file_at(cause.position)))
    return false;
  settings.fail(built_in::bad_setting, mark,
                fmt::format("`tune` is for numbers and dice that content gives, and {} is {}", quote(field.name),
                            field.is_computed() ? "computed" : quote(field.type->name())));
  return false;
}

void read_tune(const Node& holder, Field& field, Settings& settings) {
  const Node* node = holder.child("tune");
  if (!is_given(node) || (node->kind != NodeKind::map && !settings.boolean(node).value_or(false))) return;
  field.is_tunable = can_be_tuned(holder, field, settings);
  if (!field.is_tunable || node->kind != NodeKind::map) return;
  if (settings.has_only(*node, keys::tune, "`tune`")) field.tune_step = read_bound(node->child("step"), settings);
  if (!field.tune_step) return;
  const bool is_whole = field.tune_step->whole.status == WholeNumber::Status::ok;
  if (field.tune_step->real < 1e-9 || field.tune_step->real > 1e9) {
    settings.fail(*node->child("step"), "`step` must be from 0.000000001 to 1000000000");
  } else if (!is_whole && !field.type->innermost().is(TypeKind::real)) {
    settings.fail(*node->child("step"), "`step` must be whole, as " + quote(field.name) + " is");
  }
}

void read_separators(const Node* node, Field& field, Settings& settings) {
  const std::vector<std::string> separators = settings.texts(node);
  if (separators.size() == 1 && !field.type->is(TypeKind::record)) {
    field.split = separators[0];
    return;
  }
  field.separators = separators;
  // Records may follow each other with nothing more between them than is between their fields.
  const bool holds_records = field.type->is(TypeKind::list) && field.type->element->is(TypeKind::record);
  const bool is_run = holds_records && separators.size() > 1 && separators[0] == separators[1];
  const auto inner = std::span(separators).subspan(is_run ? 1 : 0);
  for (const std::string& separator : inner) {
    if (!separator.empty() && std::ranges::count(inner, separator) == 1) continue;
    settings.fail(*node, "each level needs a separator of its own");
    return;
  }
}

void add_numbered(std::string_view name, const Node& node, Field& field, Settings& settings) {
  std::optional<Path> path = settings.path(&node);
  if (!path) return;
  if (path->steps.empty() || path->steps.back().is_glob || std::ranges::count(path->steps.back().name, '#') != 1) {
    settings.fail(node, "a numbered name has one `#`, where its number stands, and no wildcard")
        .with_help("write it in quotes, as in `\"Item#\"`");
    return;
  }
  path->steps.back().is_numbered = true;
  field.numbered.emplace_back(name, std::move(*path));
}

void read_numbered(const Node& node, Field& field, Settings& settings) {
  const Node* numbered = node.child("numbered");
  if (!is_given(numbered) || !field.type->is(TypeKind::list)) return;
  if (is_given(node.child("from"))) settings.fail(*node.child("from"), "`numbered` takes the place of `from`");
  field.from.clear();
  if (numbered->kind != NodeKind::map) return add_numbered("", *numbered, field, settings);
  if (!field.type->element->is(TypeKind::record)) {
    settings.fail(*numbered, "the items of " + quote(field.name) + " have no fields")
        .with_help("give one name, as in `numbered: \"Item#\"`");
    return;
  }

  const Shape& item = *field.type->element->shape;
  std::vector<std::string> known;
  const auto add_names = [&](const Shape& shape) {
    for (const Field& inner : shape.fields) {
      if (!inner.is_computed()) known.push_back(inner.name);
    }
  };
  add_names(item);
  for (const Field& variant : item.variants) add_names(*variant.type->shape);
  for (const Node& entry : *numbered) {
    if (std::ranges::count(known, entry.name) == 0) settings.fail_unknown(entry, "field", entry.name, known);
    add_numbered(entry.name, entry, field, settings);
  }
}

void read_rewrite(const Node* node, Field& field, Settings& settings) {
  if (settings.scalar(node) == nullptr) return;
  field.rewrite = node->text;
  if (field.extract && !field.extract->find_fault(node->text).empty()) {
    settings.fail(*node, "`rewrite` has a backslash that names no group of `extract`")
        .with_help("write `\\1` for the first group, and `\\\\` for a backslash");
  }
}

void read_source_options(const Node& node, Field& field, Settings& settings) {
  field.from = settings.paths(node.child("from"));
  if (node.child("from") == nullptr && !field.is_computed()) field.from.push_back(Path::of_name(field.name));
  field.none = settings.texts(node.child("none"));
  field.extract = settings.pattern(node.child("extract"));
  if (field.extract && !field.extract->has_group()) {
    settings.fail(*node.child("extract"), "`extract` needs a group in parentheses, which is the value");
  }
  read_rewrite(node.child("rewrite"), field, settings);
  if (field.rewrite && !is_given(node.child("extract")))
    settings.fail(built_in::missing_key, node.child("rewrite")->name_position, "`rewrite` needs `extract`");
  field.root = resolve_path("", settings.text(node.child("root")));
  if (is_absolute(field.root) || field.root.starts_with(".."))
    settings.fail(*node.child("root"), "`root` must lie inside the layers");
  if (const Node* inherit = node.child("inherit"); is_given(inherit)) {
    const bool is_word = inherit->text == "true" || inherit->text == "false";
    field.inherits = inherit->text != "false";
    if (!is_word) field.not_inherited_if = settings.path(inherit);
  }
  field.unset_by = settings.path(node.child("unset_by"));
}

}  // namespace

void read_field(const Node& node, Field& field, Schema& schema, Settings& settings) {
  field.doc = settings.text(node.child("doc"));
  field.only = read_audiences(node.child("only"), schema, settings);
  field.min = read_bound(node.child("min"), settings);
  field.max = read_bound(node.child("max"), settings);
  field.pattern = settings.pattern(node.child("pattern"));
  field.may_be_assumed = settings.boolean(node.child("assume")).value_or(true);
  field.acyclic = settings.boolean(node.child("acyclic")).value_or(false);
  field.circular = node.child("circular");
  if (field.is_circular() && !field.is_computed()) {
    settings.fail(built_in::missing_key, field.circular->name_position, "`circular` needs `value`")
        .with_help("it is the value that a computed field starts at");
  }
  read_source_options(node, field, settings);
  read_tune(node, field, settings);
  if (field.type == nullptr) return;
  field.default_value = node.child("default");
  if (field.default_value != nullptr && field.default_value->kind == NodeKind::null)
    field.type = schema.with_optional(field.type, true);
  read_separators(node.child("split"), field, settings);
  read_numbered(node, field, settings);
  read_collection_options(node, field, schema, settings);
  check_options_fit(node, field, settings);
}

void read_fields(const Node& node, Shape& shape, Schema& schema, Settings& settings) {
  auto field = shape.fields.begin();
  if (shape.by != nullptr) read_by(*node.child("by"), *field++, schema, settings);
  for (const Node& entry : settings.entries(node.child("fields"))) {
    const bool is_computed = field->is_computed();
    if (!settings.has_only(entry, is_computed ? keys::computed_field : keys::field,
                           is_computed ? "a computed field" : "a field")) {
      field->type = schema.make(TypeKind::error);
    } else {
      if (!is_computed || entry.child("type") != nullptr) {
        field->type = read_type(settings.required(entry, "type", "a field"), is_computed, schema, settings);
      }
      read_field(entry, *field, schema, settings);
    }
    ++field;
  }
}

}  // namespace tabard
