#include "page/page.h"

#include <algorithm>
#include <unordered_set>

#include "base/paths.h"
#include "base/text.h"
#include "database/value_text.h"
#include "page/charts.h"
#include "print/terminal.h"

namespace tabard {
namespace {

// Of one rule. The rest are counted, and still mark their records.
constexpr std::size_t most_excerpts = 500;

using RecordOf = std::unordered_map<const Finding*, const Record*>;

// A span's records share a position, so the key tells them apart.
RecordOf find_records(const Findings& findings, const Database& database) {
  std::unordered_multimap<Position, const Finding*> by_position;
  for (const Finding& finding : findings) by_position.emplace(finding.record, &finding);
  RecordOf records;
  for (const TableContent& table : database.tables) {
    for (const Record* record : table.records) {
      for (auto [at, end] = by_position.equal_range(record->position); at != end; ++at) {
        if (at->second->table == record->shape->name && at->second->key == key_text(*record))
          records[at->second] = record;
      }
    }
  }
  return records;
}

void write_excerpt(JsonWriter& json, const FindingsReport& report, const Finding& finding) {
  const Location location = report.sources.locate(finding.position);
  json.key("place").text(report.place_of(location)).text_if_any("help", finding.help);
  if (location.file == nullptr) return;
  const std::string_view line = location.line_text;
  const std::size_t begin = std::min(location.offset_in_line, line.size());
  const std::size_t length = std::min<std::size_t>(marked_length(location, finding.position), 200);
  std::size_t first =
      std::max(begin - std::min<std::size_t>(begin, 80), std::min(line.find_first_not_of(" \t"), begin));
  while (first < begin && is_continuation(line[first])) ++first;
  json.key("line")
      .open_array()
      .text(line.substr(first, begin - first))
      .text(line.substr(begin, length))
      .text(cut_to(std::string(line.substr(begin + length, 400)), 80))
      .close();
}

void write_rules(JsonWriter& json, const Findings& all, const FindingsReport& report, const RecordOf& records) {
  std::map<std::pair<int, std::string_view>, std::vector<const Finding*>> by_rule;
  for (const Finding& finding : all) by_rule[{-static_cast<int>(finding.severity), finding.rule}].push_back(&finding);
  json.open_array();
  for (const auto& [order, findings] : by_rule) {
    const Rule* rule = report.schema->find_rule(order.second);
    json.open_object().key("id").text(order.second).key("severity").text(name_of(findings[0]->severity));
    json.key("doc").text(rule != nullptr ? rule->doc : find_built_in(order.second)->doc).key("findings").open_array();
    for (const Finding* const& finding : findings) {
      json.open_object().key("message").text(finding->message).text_if_any("field", finding->field);
      if (const auto found = records.find(finding); found != records.end())
        json.key("table").count(found->second->shape->table->id).key("row").count(found->second->row);
      if (static_cast<std::size_t>(&finding - findings.data()) < most_excerpts) write_excerpt(json, report, *finding);
      json.close();
    }
    json.close().close();
  }
  json.close();
}

void write_inner_table(JsonWriter& json, const Value& list, const Shape& shape) {
  json.open_object().key("head").open_array();
  for (const Field& field : shape.fields) json.text(field.name);
  json.close().key("rows").open_array();
  for (const Value& item : list.items()) {
    if (!item.is(ValueKind::record)) continue;
    json.open_array();
    for (const Field& field : shape.fields) json.text(to_text((*item.record)[field.index], *field.type));
    json.close();
  }
  json.close().close();
}

// A number, text, null, the rows that it refers to, or a table of its own.
void write_page_cell(JsonWriter& json, const Value& value, const Type& type) {
  const bool is_link = type.innermost().has_fields() && type.innermost().shape->table != nullptr &&
                       (!type.is_collection() || (type.is(TypeKind::list) && !type.element->is_collection()));
  if (value.is(ValueKind::null)) {
    json.null();
  } else if (value.is(ValueKind::list) && type.element->is_anonymous_record()) {
    write_inner_table(json, value, *type.element->shape);
  } else if (is_link && value.is_present()) {
    json.open_array();
    for (const Value& item : value.is_collection() ? std::span<const Value>(value.items()) : std::span(&value, 1)) {
      if (item.is(ValueKind::record)) json.count(item.record->row);
    }
    json.close();
  } else if (type.is_number() && value.is_present() && std::abs(value.as_real()) < 0x1p53) {
    value.is(ValueKind::real) ? json.real(value.real) : json.integer(value.integer);
  } else {
    json.text(to_text(value, type));
  }
}

// A field of the table, or of one of its variants.
struct Column {
  const Field* field;
  const Field* variant = nullptr;

  const Value& cell(const Record& record) const {
    if (variant == nullptr) return cell_of(record, *field);
    return variant_of(record) == variant ? (*last_cell(record).record)[field->index] : null_value;
  }
};

// Those that some record sets. `unset` counts the others.
std::vector<Column> choose_columns(const Shape& shape, const std::vector<Record*>& records, std::size_t& unset) {
  std::unordered_set<const Field*> set_fields;
  const auto note = [&](const Record& record) {
    for (const Field& field : record.shape->fields) {
      if (!record[field.index].has(Value::defaulted)) set_fields.insert(&field);
    }
  };
  for (const Record* record : records) {
    note(*record);
    if (variant_of(*record) != nullptr) note(*last_cell(*record).record);
  }

  std::vector<Column> columns;
  const auto add = [&](const Shape& owner) {
    for (const Field& field : owner.fields) {
      if (set_fields.contains(&field)) {
        columns.push_back({&field, owner.variant});
      } else {
        ++unset;
      }
    }
  };
  add(shape);
  for (const Field& variant : shape.variants) add(*variant.type->shape);
  return columns;
}

void write_column(JsonWriter& json, const Column& column) {
  const Field& field = *column.field;
  json.open_object()
      .key("name")
      .text(column.variant != nullptr ? column.variant->name + "." + field.name : field.name)
      .key("type")
      .text(field.type->name())
      .text_if_any("doc", field.doc)
      .key("numeric")
      .boolean(field.type->is_number());
  if (const Shape* target = field.type->innermost().shape; target != nullptr && target->table != nullptr)
    json.key("target").count(target->table->id);
  json.close();
}

void write_table(JsonWriter& json, const Table& table, const Database& database) {
  const std::vector<Record*>& records = database[table].records;
  std::size_t unset = 0;
  std::vector<Column> columns = choose_columns(*table.shape, records, unset);
  // So many columns, nearly all empty in each row, would be no table. One then tells each record's variant in full.
  constexpr std::ptrdiff_t most_variant_columns = 60;
  const auto is_of_variant = [](const Column& column) { return column.variant != nullptr; };
  const bool is_condensed = std::ranges::count_if(columns, is_of_variant) > most_variant_columns;
  if (is_condensed) std::erase_if(columns, is_of_variant);

  json.open_object().key("name").text(table.name).key("doc").text(table.shape->doc).key("unset").count(unset);
  json.key("fields").open_array();
  for (const Column& column : columns) write_column(json, column);
  if (is_condensed)
    json.open_object().key("name").text("(variant)").key("type").text("fields").key("numeric").boolean(false).close();
  json.close().key("keys").open_array();
  for (const Record* record : records) json.text(key_text(*record).value_or(std::to_string(record->row)));
  json.close().key("rows").open_array();
  for (const Record* record : records) {
    json.open_array();
    for (const Column& column : columns) write_page_cell(json, column.cell(*record), *column.field->type);
    if (is_condensed) json.text(variant_of(*record) != nullptr ? to_text(last_cell(*record), {}) : "");
    json.close();
  }
  json.close().close();
}

std::string page_data(const FindingsReport& report, const Findings& passed_over,
                      const std::vector<AppliedWaiver>& waivers, SharedWork& shared) {
  const Database& database = shared.database();
  const RecordOf records = find_records(report.findings, database);
  FindingsByRecord by_record;
  for (const Finding& finding : report.findings) {
    if (const auto found = records.find(&finding); found != records.end()) by_record[found->second].push_back(&finding);
  }
  const Summary& summary = report.summary;
  JsonWriter json(0);
  json.open_object()
      .key("title")
      .text(file_name(database.schema.folder))
      .key("doc")
      .text(database.schema.doc)
      .key("summary")
      .open_object();
  for (const auto& [name, count] : {std::pair{"errors", summary.errors},
                                    {"warnings", summary.warnings},
                                    {"notes", summary.notes},
                                    {"records", summary.records},
                                    {"waived", summary.waived},
                                    {"in the baseline", summary.baselined}}) {
    json.key(name).count(count);
  }
  json.close().key("coverage").open_array();
  for (const std::string& part : describe_coverage(summary)) json.text(part);
  write_rules(json.close().key("rules"), report.findings, report, records);
  write_rules(json.key("passedOver"), passed_over, report, find_records(passed_over, database));
  json.key("waivers").open_array();
  for (const auto& [waiver, count] : waivers) {
    json.open_array()
        .text(waiver.rule)
        .text(waiver.key.value_or(waiver.file))
        .text(waiver.by)
        .text(waiver.reason)
        .count(count)
        .text(report.place_of(report.sources.locate(waiver.position)))
        .close();
  }
  json.close().key("tables").open_array();
  for (const Table& table : database.schema.tables) write_table(json, table, database);
  write_charts(json.close().key("charts"), shared, by_record);
  // `<` could end the script element that holds this.
  return replace_all(json.close().finish(), "<", "\\u003c");
}

}  // namespace

std::string write_page(const FindingsReport& report, const Findings& passed_over,
                       const std::vector<AppliedWaiver>& waivers, SharedWork& shared) {
  const auto file = [](std::string_view name) {
    return std::ranges::find(embedded_page_files(), name, &EmbeddedFile::path)->bytes;
  };
  std::string page(file("page.html"));
  for (const std::string name : {"style.css", "charts.js", "page.js"})
    page = replace_all(page, "/* " + name + " */", file(name));
  return replace_all(page, "/* data */", page_data(report, passed_over, waivers, shared));
}

}  // namespace tabard
