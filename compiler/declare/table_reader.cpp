#include "declare/table_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "base/paths.h"
#include "base/text.h"
#include "declare/type_reader.h"
#include "declare/variant_reader.h"
#include "project/keys.h"
#include "source/encoding.h"

namespace tabard {
namespace {

void read_header_rows(const Node& list, SheetOptions& options, Settings& settings) {
  for (const Node& item : list) {
    const std::optional<std::size_t> row = settings.count(&item);
    if (!row) return;
    if (*row <= options.header.value_or(0))
      settings.fail(item, "a header's rows count from 1, and go from the top down");
    if (options.header) options.upper_header.push_back(*options.header);
    options.header = row;
  }
}

SheetOptions read_sheet_options(const Node& node, Settings& settings) {
  SheetOptions options;
  options.sheet = settings.text(node.child("sheet"));
  options.columns = settings.texts(node.child("columns"));
  options.unpivot = settings.texts(node.child("unpivot"));
  options.comment = settings.text(node.child("comment"));
  options.decimal = settings.choice<DecimalMark>(node.child("decimal"), {".", ","});
  options.skip = settings.count(node.child("skip")).value_or(0);
  options.is_continued = settings.boolean(node.child("continued")).value_or(false);
  options.is_transposed = settings.boolean(node.child("transpose")).value_or(false);
  if (const Node* header = node.child("header"); is_given(header) && header->kind == NodeKind::list) {
    read_header_rows(*header, options, settings);
  } else if (is_given(header)) {
    const std::optional<bool> is_there = parse_integer(header->text) ? std::nullopt : parse_boolean(header->text);
    options.header = is_there ? std::optional<std::size_t>(*is_there ? 1 : 0) : settings.count(header);
  }
  if (const Node* delimiter = settings.scalar(node.child("delimiter"))) {
    const std::string_view text = delimiter->text == "tab" || delimiter->text == "\\t" ? "\t" : delimiter->text;
    if (text.size() != 1 || text == "\"" || text == "\n")
      settings.fail(*delimiter, "`delimiter` must be one ASCII character, or `tab`");
    if (!text.empty()) options.delimiter = text[0];
  }
  return options;
}

Source read_source(const Node& node, Settings& settings) {
  Source source;
  source.position = node.position;
  // `from: {a,b}.csv` and `from: {a,b}` are globs that YAML takes for maps.
  const bool is_map = node.kind == NodeKind::map && (node.first_child == nullptr || is_given(node.first_child));
  if (is_map && !settings.has_only(node, keys::source, "a source")) return source;
  const Node* files = is_map ? settings.required(node, "files", "a source") : &node;
  source.files = settings.texts(files);
  for (const Node* glob : Settings::items(files)) {
    if (is_absolute(glob->text))
      settings.fail(*glob, "files are looked up in each layer, so their path cannot be absolute")
          .with_help("name the folder under `layers`");
  }
  if (!is_map) return source;
  source.exclude = settings.texts(node.child("exclude"));
  std::vector<std::string> format_names;
  for (const Format& format : formats()) format_names.emplace_back(format.name);
  if (const auto format = settings.choice<std::size_t>(node.child("format"), format_names))
    source.format = &formats()[*format];
  source.records = settings.path(node.child("records"), Path::Use::records);
  if (source.records && source.records->special != Special::none)
    settings.fail(*node.child("records"), "only a field can read a `$` name");
  source.is_relaxed = settings.boolean(node.child("relaxed")).value_or(false);
  source.root = settings.text(node.child("root"));
  source.encoding = settings.text(node.child("encoding"));
  if (!source.encoding.empty() && !is_known_encoding(source.encoding)) {
    settings.fail(*node.child("encoding"), "there is no encoding " + quote(source.encoding))
        .with_help("use a name such as `utf-8`, `windows-1251`, `shift_jis` or `gb2312`");
  }
  source.sheet = read_sheet_options(node, settings);
  return source;
}

Shape& declare_holder(const Node& node, std::string_view what, Schema& schema, Settings& settings) {
  Shape& shape = schema.add_shape(node.name, node.name_position);
  declare_by(node, shape, schema, settings);
  if (!is_given(node.child("variants")) && shape.by == nullptr) settings.required(node, "fields", what);
  declare_fields(node, shape, schema, settings);
  return shape;
}

void read_inherit(const Node* node, Table& table, Settings& settings) {
  if (!is_given(node) || !settings.has_only(*node, keys::inherit, "`inherit`")) return;
  table.inherit = settings.path(settings.required(*node, "from", "`inherit`"));
  table.parent_name = settings.path(node->child("by"));
  table.last_parent_wins = settings.choice<int>(node->child("wins"), {"first", "last"}) == 1;
}

void read_key(const Node& node, Table& table, Settings& settings) {
  for (const Node* name : Settings::items(node.child("key"))) {
    const Field* field = table.shape->find(settings.text(name));
    if (field == nullptr) {
      settings.fail_unknown(*name, "field", name->text, names_of(table.shape->fields));
    } else if (field->is_computed()) {
      settings.fail(*name, "a key cannot be a computed field");
    } else {
      table.key.push_back(field);
    }
  }
}

bool can_be_key(const Type& type) {
  using enum TypeKind;
  return type.is(error) || type.is(integer) || type.is(string) || type.is(boolean) || type.is(enumeration) ||
         type.is(reference);
}

bool has_column(const Field* field) {
  return std::ranges::any_of(field->from, [](const Path& path) { return !path.steps.empty(); });
}

// How many separators a value of this type could use.
std::size_t count_levels(const Type& type, std::size_t most) {
  if (most == 0) return 0;
  if (type.is_collection()) return (type.is(TypeKind::map) ? 2 : 1) + count_levels(*type.element, most - 1);
  if (!type.is(TypeKind::record)) return type.is(TypeKind::flags) ? 1 : 0;
  std::size_t deepest = 0;
  for (const Field* field : type.shape->all_fields()) {
    if (field->is_computed() || deepest + 1 >= most) continue;
    deepest = std::max(
        deepest, field->is_variant() ? count_levels(*field->type, most) - 1 : count_levels(*field->type, most - 1));
  }
  return deepest + 1;
}

// Whether following references from key to key, from `field`, never ends.
bool refers_for_ever(const Field* field, std::size_t steps) {
  for (; steps > 0 && field != nullptr && field->type != nullptr && field->type->is(TypeKind::reference); --steps) {
    field = field->type->target != nullptr ? field->type->target : field->type->shape->table->single_key();
  }
  return steps == 0;
}

bool must_hold(const Shape& outer, const Shape& inner, std::vector<const Shape*>& seen) {
  return std::ranges::any_of(outer.fields, [&](const Field& field) {
    if (field.is_computed() || !field.type->is_nested_record() || field.type->optional) return false;
    if (field.type->shape == &inner) return true;
    if (std::ranges::count(seen, field.type->shape) > 0) return false;
    seen.push_back(field.type->shape);
    return must_hold(*field.type->shape, inner, seen);
  });
}

// Whether a field reads its nested record from the very node of the record that has it.
bool reads_in_place(const Field& field) {
  if (field.is_computed() || field.type == nullptr) return false;
  const Type* held = field.type;
  while (held->is(TypeKind::list)) held = held->element;
  const auto stays = [](const Path& path) {
    return path.steps.empty() && (path.special == Special::none || path.special == Special::text);
  };
  return held->is_nested_record() && (field.is_variant() || std::ranges::any_of(field.from, stays));
}

bool reads_itself(const Field& start) {
  std::set<const Shape*> seen;
  for (std::vector<const Field*> pending{&start}; !pending.empty();) {
    const Field& field = *pending.back();
    pending.pop_back();
    if (!reads_in_place(field)) continue;
    const Shape* held = field.type->innermost().shape;
    if (held == start.owner) return true;
    if (seen.insert(held).second) std::ranges::copy(held->all_fields(), std::back_inserter(pending));
  }
  return false;
}

}  // namespace

Audiences read_audiences(const Node* only, const Schema& schema, Settings& settings) {
  if (!is_given(only)) return std::nullopt;
  for (const Node* name : Settings::items(only)) {
    if (std::ranges::count(schema.audiences, name->text) > 0) continue;
    if (schema.audiences.empty()) {
      settings.fail(built_in::unknown_name, name->position, "there is no audience " + quote(name->text))
          .with_help("declare them: `audiences: [client, server]`");
    } else {
      settings.fail_unknown(*name, "audience", name->text, schema.audiences);
    }
  }
  return settings.texts(only);
}

void declare_fields(const Node& node, Shape& shape, Schema& schema, Settings& settings) {
  shape.doc = settings.text(node.child("doc"));
  shape.unknown = settings.choice<UnknownNames>(node.child("unknown"), {"error", "warning", "typos", "ignore"});
  shape.ignore = settings.texts(node.child("ignore"));
  for (const Node& entry : settings.entries(node.child("fields"))) {
    Field& field = schema.add_field(shape, entry.name, entry.name_position);
    field.unique = settings.boolean(entry.child("unique")).value_or(false);
    field.formula = entry.child("value");
  }
}

Shape& declare_type(const Node& node, Schema& schema, Settings& settings) {
  check_type_name(node, schema, settings);
  settings.has_only(node, keys::type, "a type");
  Shape& shape = declare_holder(node, "a type", schema, settings);
  schema.nested_types.push_back(&shape);
  return shape;
}

Table& declare_table(const Node& node, Schema& schema, Settings& settings) {
  Table& table = schema.tables.emplace_back();
  table.name = node.name;
  table.id = static_cast<std::uint32_t>(schema.tables.size() - 1);
  if (!settings.has_only(node, keys::table, "a table")) {
    table.shape = &schema.add_shape(node.name, node.name_position);
    return table;
  }
  table.shape = &declare_holder(node, "a table", schema, settings);
  table.shape->table = &table;
  for (const Node* source : Settings::items(settings.required(node, "from", "a table")))
    table.sources.push_back(read_source(*source, settings));
  read_key(node, table, settings);
  table.optional = settings.boolean(node.child("optional")).value_or(false);
  table.open = settings.boolean(node.child("open")).value_or(false);
  table.groups_unknown = settings.boolean(node.child("group_unknown")).value_or(false);
  table.external = settings.texts(node.child("external"));
  table.assumes_defaults = settings.boolean(node.child("assume_defaults")).value_or(false);
  table.missing_is_zero = settings.choice<int>(node.child("missing"), {"error", "zero"}) == 1;
  table.duplicates = settings.choice<Table::Duplicates>(node.child("duplicates"), {"error", "last", "merge"})
                         .value_or(table.duplicates);
  table.patch = settings.choice<Table::Patch>(node.child("patch"), {"merge", "replace", "file"}).value_or(table.patch);
  for (const Node* what : Settings::items(node.child("ignore_case"))) {
    const std::optional<int> choice = settings.choice<int>(what, {"keys", "names", "files"});
    if (choice == 0) table.ignore_case.keys = true;
    if (choice == 1) table.ignore_case.names = true;
    if (choice == 2) table.ignore_case.files = true;
  }
  table.merge_if = settings.paths(node.child("merge_if"));
  table.deletes = settings.path(node.child("delete"));
  read_inherit(node.child("inherit"), table, settings);
  table.abstract = settings.path(node.child("abstract"));
  if (const std::vector<const Node*> ends = Settings::items(node.child("span")); ends.size() == 2) {
    table.span_first = settings.path(ends[0]);
    table.span_last = settings.path(ends[1]);
  } else if (!ends.empty()) {
    settings.fail(*node.child("span"), "`span` takes two paths: `[first, last]`");
  }
  table.only = read_audiences(node.child("only"), schema, settings);
  return table;
}

void check_table(const Node& node, const Table& table, Settings& settings) {
  for (const Field* field : table.key) {
    if (!can_be_key(*field->type) || (field->type->optional && table.key.size() == 1)) {
      settings
          .fail(*node.child("key"),
                fmt::format("{} is {}, which cannot be a key", quote(field->name), quote(field->type->name())))
          .with_help("a key is an integer, string, bool, enum or reference that every record has");
    }
  }
  for (const std::string_view key : {"merge_if", "delete", "inherit", "span", "external"}) {
    if (is_given(node.child(key)) && table.key.empty() && !(key == "inherit" && table.parent_name))
      settings.fail(built_in::missing_key, node.child(key)->name_position,
                    quote(key) + " needs the table to have a `key`");
  }
  for (const Source& source : table.sources) {
    if (source.sheet.is_continued && std::ranges::none_of(table.key, has_column))
      settings.fail(built_in::missing_key, source.position, "`continued` needs the table to have a `key` in a column");
  }
  if (table.assumes_defaults && !table.open && table.external.empty() && !is_given(node.child("open"))) {
    settings.fail(built_in::missing_key, node.child("assume_defaults")->name_position,
                  "`assume_defaults` needs the table to be `open`, or to have `external` keys");
  }
  if (table.span_first && !table.key.empty() &&
      (table.single_key() == nullptr || !table.key[0]->type->is(TypeKind::integer))) {
    settings.fail(*node.child("span"), "`span` needs a key of one integer field");
  }
}

void check_containment(const Schema& schema, Settings& settings) {
  for (const Shape* shape : schema.nested_types) {
    if (std::vector<const Shape*> seen; must_hold(*shape, *shape, seen)) {
      settings.fail(built_in::bad_setting, shape->position, quote(shape->name) + " would hold itself without end")
          .with_help("make the inner one `optional` or a `list`");
    }
  }
  for (const Field* field : schema.fields) {
    if (refers_for_ever(field, schema.fields.size() + 1)) {
      settings.fail(built_in::bad_setting, field->position,
                    quote(field->name) + " refers to a key that is only ever another reference");
      return;
    }
    if (!field->is_variant() && reads_itself(*field)) {
      settings
          .fail(built_in::bad_setting, field->position,
                quote(field->name) + " would read itself from the same place without end")
          .with_help("give it a path that leads into the record, not `.`");
      return;
    }
    if (const std::size_t count = field->separators.size(); count > 0 && count_levels(*field->type, count) < count) {
      settings.fail(
          built_in::bad_setting, field->position,
          fmt::format("{} has {}, but {} has only {} to split", quote(field->name), counted(count, "separator"),
                      quote(field->type->name()), counted(count_levels(*field->type, count), "level")));
    }
    if (field->item_key != nullptr && !can_be_key(*field->item_key->type)) {
      settings.fail(
          built_in::bad_setting, field->position,
          fmt::format("{} cannot be the key of {}'s items", quote(field->item_key->name), quote(field->name)));
    }
  }
}

}  // namespace tabard
