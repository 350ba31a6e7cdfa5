#include "page/tables.h"

#include <fmt/format.h>

#include <algorithm>

#include "compare/point_names.h"
#include "database/value_text.h"
#include "page/cell_writer.h"
#include "page/findings_data.h"

namespace tabard {
namespace {

// Records deeper than this stay whole, in one cell.
constexpr int most_flattened = 3;

// The values of one field. It holds only the rows that have it, so that many variants cost no more than a few.
struct Strand {
  std::vector<std::pair<std::uint32_t, const Value*>> cells;
  std::map<const Field*, Strand> inner;

  void spread(const Record& record, std::uint32_t row, int depth) {
    for (const Field& field : FieldsOf(record)) {
      const Value& cell = record[field.index];
      const bool is_flattened = field.type->is_nested_record() && !field.is_computed() && depth < most_flattened;
      Strand& strand = inner[&field];
      if (is_flattened && cell.is(ValueKind::record)) {
        strand.spread(*cell.record, row, depth + 1);
      } else {
        strand.cells.emplace_back(row, &cell);
      }
    }
  }
};

const char* kind_of_column(const Type& type) {
  if (type.is_number()) return "number";
  if (type.is_chance()) return "chance";
  if (type.is(TypeKind::enumeration) || type.is(TypeKind::boolean)) return "choice";
  if (type.is_link()) return "link";
  return type.is(TypeKind::string) ? "text" : "other";
}

class TableWriter {
 public:
  TableWriter(JsonWriter& json, const Table& table, const Database& database, const FindingsReport& report)
      : json_(json),
        table_(table),
        database_(database),
        records_(database[table].records),
        report_(report),
        cells_(json, report.sources) {}

  void write() {
    json_.open_object().key("name").text(table_.name).key("doc").text(table_.shape->doc);
    json_.key("isIncomplete").boolean(database_[table_].is_incomplete);
    write_keys();
    write_places();
    Strand all;
    for (const Field& field : table_.shape->fields) all.inner.try_emplace(&field);
    for (const Record* record : records_) all.spread(*record, record->row, 0);
    json_.key("columns").open_array();
    write_columns(all, *table_.shape, "");
    write_parents();
    json_.close().close();
  }

 private:
  // A record without a key is known by its values, so that a link to it outlasts a change to another.
  void write_keys() {
    json_.key("keys").open_array();
    for (const Record* record : records_) {
      if (const std::optional<std::string> key = key_text(*record)) {
        json_.text(*key);
      } else {
        json_.open_array().text(fmt::format("{:012x}", hash_text(record_identity(*record)) >> 16)).close();
      }
    }
    json_.close();
  }

  // Each file comes before its records' lines, or cells.
  void write_places() {
    const SourceFile* file = nullptr;
    json_.key("places").open_array();
    for (const Record* record : records_) {
      const Location location = report_.sources.locate(record->position);
      if (std::exchange(file, location.file) != location.file)
        json_.open_array().text(file != nullptr ? report_.path_of(*file) : "").close();
      if (location.cell.empty()) {
        json_.count(location.line);
      } else {
        json_.text(fmt::format("{}!{}", location.sheet, location.cell));
      }
    }
    json_.close();
  }

  void write_columns(const Strand& holder, const Shape& shape, const std::string& prefix) {
    for (const Field* field : shape.all_fields()) {
      const auto found = holder.inner.find(field);
      if (found == holder.inner.end()) continue;
      const Strand& strand = found->second;
      const auto is_null = [](const auto& cell) { return cell.second->is(ValueKind::null); };
      if (strand.inner.empty() || !std::ranges::all_of(strand.cells, is_null))
        write_column(strand, *field, prefix + field->name);
      if (!strand.inner.empty()) write_columns(strand, *field->type->shape, prefix + field->name + ".");
    }
  }

  void write_column(const Strand& strand, const Field& field, const std::string& name) {
    json_.open_object().key("name").text(name).key("type").text(field.type->name()).key("doc").text(field.doc);
    json_.key("kind").text(kind_of_column(*field.type));
    if (std::ranges::count(table_.key, &field) > 0) json_.key("isKey").boolean(true);
    if (field.is_computed()) json_.key("isComputed").boolean(true);
    if (field.type->is(TypeKind::enumeration)) {
      json_.key("members").open_array();
      for (const Enumeration::Member& member : field.type->enumeration->members) json_.text(member.name);
      json_.close();
    }
    if (strand.cells.size() < records_.size()) {
      json_.key("rows").open_array();
      for (const auto& [row, cell] : strand.cells) json_.count(row);
      json_.close();
    }
    std::string origins;
    json_.key("cells").open_array();
    for (const auto& [row, cell] : strand.cells) {
      cells_.write(*cell, *field.type);
      origins += origin_of(*cell);
    }
    json_.close();
    if (origins.find_first_not_of('-') != std::string::npos) json_.key("origins").text(origins);
    if (field.is_circular()) write_stalls(strand);
    json_.close();
  }

  static char origin_of(const Value& cell) {
    if (cell.has(Value::defaulted)) return 'd';
    if (cell.has(Value::inherited)) return 'i';
    return cell.has(Value::patched) ? 'p' : '-';
  }

  void write_stalls(const Strand& strand) {
    json_.key("why").open_object();
    for (const auto& [row, cell] : strand.cells) {
      if (const Stall* stall = database_.stalls.find(*cell))
        write_notes(json_.key(std::to_string(row)), explain(*stall), report_);
    }
    json_.close();
  }

  void write_parents() {
    if (!table_.inherit) return;
    const TableContent& content = database_[table_];
    json_.open_object()
        .key("name")
        .text("(parents)")
        .key("type")
        .text("list")
        .key("doc")
        .text("What it inherits from.");
    json_.key("kind").text("other").key("cells").open_array();
    for (const Record* record : records_) {
      json_.open_object().key("list").open_array();
      for (const Record* parent : content.parents_of(*record)) {
        const auto named = content.parent_names.find(parent);
        if (named != content.parent_names.end()) {
          json_.text(named->second);
        } else if (parent->is_abstract) {
          json_.text(key_text(*parent).value_or(""));
        } else {
          write_link(json_, *parent);
        }
      }
      json_.close().close();
    }
    json_.close().close();
  }

  JsonWriter& json_;
  const Table& table_;
  const Database& database_;
  const std::vector<Record*>& records_;
  const FindingsReport& report_;
  CellWriter cells_;
};

}  // namespace

void write_tables(JsonWriter& json, const Database& database, const FindingsReport& report) {
  json.open_array();
  for (const Table& table : database.schema.tables) TableWriter(json, table, database, report).write();
  json.close();
}

}  // namespace tabard
