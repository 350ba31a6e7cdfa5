// A bundle's content as JSON or CSV.
#include "base/limits.h"
#include "base/numbers.h"
#include "base/suggest.h"
#include "base/text.h"
#include "print/json_writer.h"
#include "print/terminal.h"
#include "show/bundle_views.h"
#include "tabard/runtime.h"

namespace tabard {
namespace {

using runtime::Kind;

// The compiler writes nothing deeper, but a bundle from elsewhere might hold it.
constexpr std::size_t deepest = limits::nesting * 4;
constexpr std::size_t most_key_steps = 64;

// Of a reference to one of several tables, the one that is there.
runtime::Value chosen(runtime::Value value) {
  if (value.kind() != Kind::record || !value.column()->target->is_either) return value;
  for (const runtime::Column& field : *value.column()->target) {
    if (const runtime::Value one = value.as_record()[runtime::Field{&field}]; one.kind() == Kind::reference) return one;
  }
  return {};
}

// A reference's key, or the record itself where that is not one field.
runtime::Value written(runtime::Value value) {
  for (std::size_t step = 0; value.kind() == Kind::reference && step < most_key_steps; ++step) {
    const runtime::Column& column = *value.column();
    if (column.target_field == nullptr && column.target->key.size() != 1) break;
    value =
        value.as_record()[runtime::Field{column.target_field != nullptr ? column.target_field : column.target->key[0]}];
  }
  return value;
}

std::string plain_text(runtime::Value value, std::size_t& steps) {
  value = written(value);
  switch (value.kind()) {
    case Kind::boolean: return value.as_bool() ? "true" : "false";
    case Kind::integer: return std::to_string(value.as_int());
    case Kind::unsigned_integer: return std::to_string(value.as_uint());
    case Kind::real: return exact_text(value.as_real());
    case Kind::reference: {
      std::vector<std::string> parts;
      for (const runtime::Column* field : value.column()->target->key) {
        if (++steps < most_key_steps) parts.push_back(plain_text(value.as_record()[runtime::Field{field}], steps));
      }
      return value.column()->target->key.empty() ? std::to_string(value.as_record().row()) : join(parts, ",");
    }
    case Kind::none:
    case Kind::string:
    case Kind::dice:
    case Kind::asset:
    case Kind::enumeration:
    case Kind::flags:
    case Kind::record:
    case Kind::list:
    case Kind::map: break;
  }
  return std::string(value.as_string());
}

std::string plain_text(runtime::Value value) {
  std::size_t steps = 0;
  return plain_text(value, steps);
}

bool has_parts(runtime::Value value) {
  return value.kind() == Kind::record || value.kind() == Kind::list || value.kind() == Kind::map;
}

void write_value(JsonWriter& json, runtime::Value value, std::size_t depth);

void write_record(JsonWriter& json, runtime::Record record, std::size_t depth) {
  json.open_object();
  for (const runtime::Column& field : *record.shape()) {
    const runtime::Value value = record[runtime::Field{&field}];
    const bool is_variant = field.kind == Kind::record && field.target->is_variant;
    if (value || !is_variant) write_value(json.key(field.name), value, depth + 1);
  }
  json.close();
}

void write_value(JsonWriter& json, runtime::Value value, std::size_t depth) {
  value = chosen(value);
  const bool is_reference = value.kind() == Kind::reference;
  value = written(value);
  const Kind kind = depth > deepest || (is_reference && has_parts(value)) ? Kind::none : value.kind();
  switch (kind) {
    case Kind::none: json.null(); break;
    case Kind::boolean: json.boolean(value.as_bool()); break;
    case Kind::integer: json.integer(value.as_int()); break;
    case Kind::unsigned_integer: json.count(value.as_uint()); break;
    case Kind::real: json.real(value.as_real()); break;
    case Kind::record: write_record(json, value.as_record(), depth); break;
    case Kind::flags:
      json.open_array();
      for (const auto& flag : value.column()->enumeration->members) {
        if (flag.value != 0 && (value.as_int() & flag.value) == flag.value) json.text(flag.name);
      }
      json.close();
      break;
    case Kind::list:
      json.open_array();
      for (std::size_t i = 0; i < value.size(); ++i) write_value(json, value[i], depth + 1);
      json.close();
      break;
    case Kind::map:
      json.open_object();
      for (std::size_t i = 0; i < value.size(); ++i)
        write_value(json.key(plain_text(value.key(i))), value[i], depth + 1);
      json.close();
      break;
    case Kind::reference:
      if (value.column()->target->key.empty()) {
        json.count(value.as_record().row());
      } else {
        json.text(plain_text(value));
      }
      break;
    case Kind::string:
    case Kind::dice:
    case Kind::asset:
    case Kind::enumeration: json.text(plain_text(value)); break;
  }
}

Result<std::vector<runtime::Table>> choose_tables(const runtime::Bundle& bundle, const std::string& name,
                                                  bool needs_one) {
  std::vector<runtime::Table> tables = bundle.tables();
  if (name.empty() && (!needs_one || tables.size() == 1)) return tables;
  if (const runtime::Table table = bundle.table(name)) return std::vector{table};
  std::vector<std::string> names;
  names.reserve(tables.size());
  for (const runtime::Table& table : tables) names.emplace_back(table.name());
  if (name.empty()) return Failure{"CSV holds one table: name " + quoted_list(names) + " with `--table`"};
  return Failure{"the bundle has no table " + quote(name) + "; " + suggest_or_list(name, names).text};
}

}  // namespace

Result<std::string> dump_json(const runtime::Bundle& bundle, const std::string& table) {
  const auto tables = choose_tables(bundle, table, false);
  if (!tables) return tables.failure();
  JsonWriter json(2);
  json.open_object();
  for (const runtime::Table& one : *tables) {
    json.key(one.name()).open_array();
    for (const runtime::Record record : one) write_record(json, record, 0);
    json.close();
  }
  return json.close().finish();
}

std::string dump_record(const runtime::Record& record) {
  JsonWriter json(0);
  write_record(json, record, 0);
  return json.finish();
}

Result<std::string> dump_csv(const runtime::Bundle& bundle, const std::string& table) {
  const auto tables = choose_tables(bundle, table, true);
  if (!tables) return tables.failure();
  const runtime::Table one = tables->front();
  Grid grid;
  for (const runtime::Column& field : *one.shape()) grid.header.emplace_back(field.name);
  for (const runtime::Record record : one) {
    std::vector<Grid::Cell>& row = grid.rows.emplace_back();
    for (const runtime::Column& field : *one.shape()) {
      const runtime::Value value = chosen(record[runtime::Field{&field}]);
      if (!has_parts(value) && value.kind() != Kind::flags) {
        row.push_back({plain_text(value)});
      } else {
        JsonWriter json(0);
        write_value(json, value, 0);
        row.push_back({std::string(trim(json.finish()))});
      }
    }
  }
  return grid.csv();
}

}  // namespace tabard
