#include "show/values.h"

#include <fmt/format.h>

#include "database/value_text.h"
#include "print/terminal.h"

namespace tabard {
namespace {

// A nested record that computes another could hold itself.
bool is_shown(const Field& field) {
  return !(field.is_computed() && field.owner->table == nullptr && field.type->innermost().is_nested_record());
}

bool has_unknown_key(const Value& value) {
  for (std::size_t i = 0; value.is(ValueKind::map) && i < value.list->size; i += 2) {
    if (!value.items()[i].is_known()) return true;
  }
  return false;
}

void write_outcomes(JsonWriter& json, const Distribution& distribution, bool is_coin) {
  json.open_object().key("outcomes").open_array();
  for (const Outcome& outcome : distribution.outcomes()) {
    json.open_array();
    (is_coin ? json.boolean(outcome.value != 0) : json.integer(outcome.value)).real(outcome.chance).close();
  }
  json.close().close();
}

void write_record(JsonWriter& json, const Record& record) {
  json.open_object();
  for (const Field& field : FieldsOf(record)) {
    if (is_shown(field)) write_cell(json.key(field.name), record[field.index], *field.type);
  }
  json.close();
}

void write_result(JsonWriter& json, const Value& value, const Type& type, const DistributionOf& distribution_of) {
  const Distribution* outcomes = type.is_chance() && value.is_present() ? distribution_of(value) : nullptr;
  if (outcomes != nullptr) {
    write_outcomes(json, *outcomes, type.is(TypeKind::coin));
  } else if (value.is(ValueKind::record) && type.is(TypeKind::record)) {
    write_record(json, *value.record);
  } else if (value.is(ValueKind::list)) {
    json.open_array();
    for (const Value& item : value.items()) write_result(json, item, *type.element, distribution_of);
    json.close();
  } else {
    write_cell(json, value, type);
  }
}

Grid::Cell shown(const Value& value, const Type& type, bool is_exact) {
  if (value.is(ValueKind::null) || (is_exact && !value.is_known())) return {};
  return {is_exact && value.is(ValueKind::real) ? exact_text(value.real) : to_text(value, type),
          value.is_known() && type.is_number()};
}

Grid grid_of(const Value& value, const Type& type, bool is_exact) {
  Grid grid;
  const std::span<const Value> items = value.is_collection() ? value.items() : std::span(&value, 1);
  const Type& item_type = value.is_collection() ? *type.element : type;
  if (item_type.is(TypeKind::record) && !value.is(ValueKind::map)) grid.header = item_type.shape->field_names();
  const std::vector<const Field*> fields =
      grid.header.empty() ? std::vector<const Field*>() : item_type.shape->all_fields();
  for (std::size_t i = 0; i < items.size(); ++i) {
    std::vector<Grid::Cell>& row = grid.rows.emplace_back();
    if (value.is(ValueKind::map)) row.push_back(shown(items[i++], *type.key, is_exact));
    if (!grid.header.empty() && items[i].is(ValueKind::record)) {
      for (const Field* field : fields) row.push_back(shown(cell_of(*items[i].record, *field), *field->type, is_exact));
    } else if (items[i].is(ValueKind::list)) {
      for (const Value& cell : items[i].items()) row.push_back(shown(cell, *item_type.element, is_exact));
    } else {
      row.push_back(shown(items[i], item_type, is_exact));
    }
  }
  return grid;
}

}  // namespace

void write_cell(JsonWriter& json, const Value& value, const Type& type) {
  if (!value.is_present() || has_unknown_key(value)) {
    json.null();
  } else if (value.is(ValueKind::distribution)) {
    write_outcomes(json, *value.distribution, type.is(TypeKind::coin));
  } else if (value.is_collection()) {
    value.is(ValueKind::map) ? json.open_object() : json.open_array();
    for (std::size_t i = 0; i < value.list->size; ++i) {
      if (value.is(ValueKind::map)) json.key(to_text(value.items()[i++], *type.key));
      write_cell(json, value.items()[i], *type.element);
    }
    json.close();
  } else if (value.is(ValueKind::record)) {
    const Table* table = value.record->shape->table;
    if (value.record->shape->is_either) {
      const Field& chosen = chosen_in(*value.record);
      return write_cell(json, (*value.record)[chosen.index], *chosen.type);
    }
    if (table == nullptr) return write_record(json, *value.record);
    const Field* key = type.target != nullptr ? type.target : table->single_key();
    if (key != nullptr) return write_cell(json, (*value.record)[key->index], *key->type);
    table->key.empty() ? json.count(value.record->row) : json.text(to_text(value, type));
  } else if (type.is(TypeKind::flags)) {
    json.open_array();
    for (const Enumeration::Member* flag : type.enumeration->members_in(value.integer)) json.text(flag->name);
    json.close();
  } else if (type.is(TypeKind::real)) {
    json.real(value.as_real());
  } else if (value.is(ValueKind::boolean)) {
    json.boolean(value.integer != 0);
  } else if (value.is(ValueKind::wide)) {
    json.count(static_cast<std::uint64_t>(value.integer));
  } else {
    value.is(ValueKind::integer) && !type.is(TypeKind::enumeration) ? json.integer(value.integer)
                                                                    : json.text(to_text(value, type));
  }
}

std::string value_as_json(const Value& value, const Type& type, const DistributionOf& distribution_of) {
  JsonWriter json(type.is(TypeKind::list) && type.element->is(TypeKind::record) ? 1 : 0);
  write_result(json, value, type, distribution_of);
  return json.finish();
}

std::string value_as_csv(const Value& value, const Type& type, const DistributionOf& distribution_of) {
  const Distribution* outcomes = type.is_chance() && value.is_present() ? distribution_of(value) : nullptr;
  if (outcomes == nullptr) return grid_of(value, type, true).csv();
  Grid grid{{"outcome", "chance"}};
  for (const Outcome& outcome : outcomes->outcomes()) {
    const std::string truth = outcome.value != 0 ? "true" : "false";
    grid.rows.push_back(
        {{type.is(TypeKind::coin) ? truth : std::to_string(outcome.value), true}, {exact_text(outcome.chance), true}});
  }
  return grid.csv();
}

std::string value_as_text(const Value& value, const Type& type, const DistributionOf& distribution_of) {
  if (const Distribution* outcomes = type.is_chance() && value.is_present() ? distribution_of(value) : nullptr) {
    if (type.is(TypeKind::dice)) return draw_histogram(*outcomes);
    return fmt::format("true   {:.6g}%\nfalse  {:.6g}%\n", outcomes->chance_of(1) * 100, outcomes->chance_of(0) * 100);
  }
  if (value.is(ValueKind::record) && type.is(TypeKind::record)) {
    Grid grid;
    for (const Field& field : FieldsOf(*value.record))
      grid.rows.push_back({{field.name}, {to_text((*value.record)[field.index], *field.type)}});
    return grid.aligned(100);
  }
  if (value.is_collection())
    return value.list->size == 0 ? "(none)\n"
                                 : grid_of(value, type, false).aligned(type.element->is(TypeKind::record) ? 40 : 200);
  return (value.is(ValueKind::real) ? fmt::format("{:.14g}", value.real + 0.0) : printable(to_text(value, type))) +
         "\n";
}

}  // namespace tabard
