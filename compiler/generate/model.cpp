#include "generate/model.h"

#include <algorithm>
#include <bit>

#include "base/limits.h"
#include "base/text.h"
#include "bundle/columns.h"
#include "database/value_text.h"
#include "load/completer.h"

namespace tabard {
namespace {

using Literal = CodeModel::Literal;

struct LiteralMaker {
  const Database& database;
  const std::string& audience;
  Arena& arena;

  // Nothing where it takes content to tell the value: a computed field, or which of several tables has a key.
  std::optional<Literal> make(const Value& value, const Type& type, std::size_t depth) const {
    if (!value.is_known() || depth > limits::nesting) return std::nullopt;
    Literal literal{&type, value};
    const auto add = [&](const Value& part, const Type& part_type) {
      std::optional<Literal> made = make(part, part_type, depth + 1);
      if (made) literal.parts.push_back(std::move(*made));
      return made.has_value();
    };
    bool is_whole = true;
    if (!value.is_present()) return literal;
    if (type.is_link()) {
      is_whole = type.is(TypeKind::reference) && written_type(type) != nullptr && add(value, *written_type(type));
    } else if (type.is_collection()) {
      const std::size_t step = type.is(TypeKind::map) ? 2 : 1;
      for (std::size_t i = 0; i < value.list->size && is_whole; i += step)
        is_whole = add(value.items()[i + step - 1], *type.element) && (step == 1 || add(value.items()[i], *type.key));
    } else if (type.is(TypeKind::record)) {
      for (const Field* field : type.shape->all_fields()) {
        if (field->is_bundled(audience))
          is_whole = is_whole && !field->is_computed() && add(cell_in(*value.record, *field), *field->type);
      }
    }
    return is_whole ? std::optional(std::move(literal)) : std::nullopt;
  }

  // A default's records are as they were written, without their own fields' defaults.
  Value cell_in(const Record& record, const Field& field) const {
    if (field.is_variant()) {
      const bool is_chosen = record[0].is(ValueKind::integer) && record[0].integer == field.member;
      if (!is_chosen) return null_value;
      return variant_of(record) == &field ? last_cell(record) : unknown_value;
    }
    const Value& cell = record[field.index];
    return cell.is(ValueKind::absent) ? default_for(field, false, database, arena) : cell;
  }
};

}  // namespace

std::optional<std::string> Literal::text() const {
  if (!value.is_present()) return std::nullopt;
  if (type->is(TypeKind::reference)) return type->target != nullptr ? std::optional(type->target->name) : std::nullopt;
  const bool is_text = value.is(ValueKind::text) || value.is(ValueKind::dice) || type->is(TypeKind::enumeration);
  return is_text ? std::optional(to_text(value, *type)) : std::nullopt;
}

Value CodeModel::Column::plain_fallback() const {
  return fallback && fallback->parts.empty() && !type->has_fields() ? fallback->value : Value();
}

CodeModel::CodeModel(const Database& database, const std::string& audience) {
  const Visible visible = visible_to(database.schema, audience);
  enumerations = visible.enumerations;
  const LiteralMaker maker{database, audience, arena};
  for (const Shape* shape : visible.shapes) {
    Records records{shape, static_cast<std::uint32_t>(columns.size()), 0};
    for (const Field* one : shape->all_fields()) {
      const Field& field = *one;
      if (!field.is_bundled(audience)) continue;
      const Value fallback =
          field.is_computed()
              ? Value()
              : default_for(field, shape->table != nullptr && shape->table->missing_is_zero, database, arena);
      columns.push_back({&field, field.type, kind_in_bundle(*field.type), 0,
                         fallback.is_present() ? maker.make(fallback, *field.type, 0) : std::nullopt});
      ++records.column_count;
    }
    for (const Field* field : shape->table != nullptr ? shape->table->key : std::vector<const Field*>())
      records.key += field->name + ",";
    shapes.push_back(std::move(records));
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Type& type = *columns[i].type;
    const auto place_in = [](const auto& items, const auto* item) {
      return static_cast<std::uint32_t>(std::ranges::find(items, item) - items.begin());
    };
    if (type.enumeration != nullptr) {
      columns[i].target = place_in(enumerations, type.enumeration);
    } else if (type.shape != nullptr) {
      columns[i].target = place_in(visible.shapes, type.shape);
    } else {
      columns[i].target = type.is_collection() ? static_cast<std::uint32_t>(columns.size()) : 0;
    }
    for (const Type* part : {type.element, type.key}) {
      if (part != nullptr) columns.push_back({nullptr, part, kind_in_bundle(*part)});
    }
  }
}

std::vector<std::string> CodeModel::field_names(const Records& records) const {
  std::vector<std::string> names;
  for (const Column& column : fields_of(records)) names.push_back(column.field->name);
  return names;
}

std::vector<const CodeModel::Column*> CodeModel::key_of(const Records& records) const {
  std::vector<const Column*> key;
  key.reserve(records.shape->table->key.size());
  for (const Field* field : records.shape->table->key)
    key.push_back(&*std::ranges::find(fields_of(records), field, &Column::field));
  return key;
}

const CodeModel::Column* CodeModel::written_as(const Column& reference) const {
  const Column* column = &reference;
  for (std::size_t steps = 0; column->kind == runtime::Kind::reference; ++steps) {
    const std::span<const Column> fields = fields_of(shapes[column->target]);
    const Field* by = column->type->target != nullptr ? column->type->target : column->type->shape->table->single_key();
    const auto next = std::ranges::find(fields, by, &Column::field);
    if (next == fields.end() || steps > shapes.size()) return nullptr;
    column = &*next;
  }
  return column;
}

std::set<std::uint32_t> CodeModel::targets_of(const Column& column) const {
  std::set<std::uint32_t> tables;
  std::set<std::uint32_t> pools;
  for (std::vector<const Column*> pending{&column}; !pending.empty();) {
    const Column& next = *pending.back();
    pending.pop_back();
    if (next.kind == runtime::Kind::reference) tables.insert(next.target);
    if (next.type->is_collection()) pending.push_back(&columns[next.target]);
    if (next.kind == runtime::Kind::map) pending.push_back(&columns[next.target + 1]);
    if (next.kind != runtime::Kind::record || !pools.insert(next.target).second) continue;
    for (const Column& field : fields_of(shapes[next.target])) pending.push_back(&field);
  }
  return tables;
}

FlatLiterals::FlatLiterals(const CodeModel& model) {
  const auto add = [&](const Literal& literal) {
    const Value& value = literal.value;
    const bool is_number = value.is_present() && !literal.text() && literal.parts.empty() && !value.is_collection() &&
                           !value.is(ValueKind::record);
    const std::int64_t bits =
        literal.type->is(TypeKind::real) ? std::bit_cast<std::int64_t>(value.as_real()) : value.integer;
    entries.push_back({&literal, is_number ? static_cast<std::uint64_t>(bits) : 0});
  };
  for (const CodeModel::Column& column : model.columns) {
    const bool has_one = column.fallback && column.plain_fallback().is(ValueKind::absent);
    if (has_one) add(*column.fallback);
    numbers.push_back(has_one ? entries.size() : 0);
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    entries[i].first_part = entries.size();
    for (const Literal& part : entries[i].literal->parts) add(part);
  }
}

const std::vector<BackEnd>& back_ends() {
  static const std::vector<BackEnd> all{{"cpp", "game", ".h", generate_cpp},
                                        {"csharp", "Game", ".cs", generate_csharp},
                                        {"lua", "game", ".lua", generate_lua},
                                        {"typescript", "game", ".mjs", generate_typescript}};
  return all;
}

std::string CodeModel::Records::type_name() const {
  return shape->is_either ? replace_all(shape->name, "|", " or ") : shape->name;
}

}  // namespace tabard
