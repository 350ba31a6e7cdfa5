#include "compare/snapshot.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"
#include "database/value_text.h"
#include "rules/baseline.h"
#include "show/bundle_views.h"
#include "show/values.h"
#include "tabard/runtime.h"

namespace tabard {
namespace {

using Details = std::vector<Snapshot::Detail>;

void add_files(runtime::Value value, const std::string& path, std::size_t depth, Details& details) {
  if (const std::string_view bytes = value.bytes(); !bytes.empty()) {
    const std::string hash = fmt::format("{:016x}", hash_text(bytes));
    details.push_back({path + " (file)", counted(bytes.size(), "byte") + " #" + hash.substr(0, 8), hash});
  }
  if (depth > limits::nesting * 4) return;
  if (value.kind() == runtime::Kind::record) {
    for (const runtime::Column& field : *value.as_record().shape())
      add_files(value.as_record()[runtime::Field{&field}], path + "." + std::string(field.name), depth + 1, details);
  } else if (value.kind() == runtime::Kind::list || value.kind() == runtime::Kind::map) {
    for (std::size_t i = 0; i < value.size(); ++i)
      add_files(value[i], fmt::format("{}[{}]", path, i), depth + 1, details);
  }
}

std::string chance_identity(const Value& value, const Type& type) {
  std::string text;
  if (value.is(ValueKind::distribution)) {
    text = odds_identity(*value.distribution);
  } else if (value.is_collection()) {
    for (std::size_t i = 0; i < value.list->size; ++i)
      text +=
          chance_identity(value.items()[i], value.is(ValueKind::map) && i % 2 == 0 ? *type.key : *type.element) + ";";
  } else {
    text = to_text(value, type);
  }
  return "(" + text + ")";
}

// A value that is unknown, such as a reference to a record that is not here, changes when its text does.
void add_unknown_texts(const Value& cell, const Field& field, const SourceSet& sources, Details& details) {
  std::vector<std::string> texts;
  for_each_plain_value(
      cell, *field.type, field, [&](const Value& value, const Type& /*type*/, const Field& /*holder*/) {
        const SourceFile* file =
            value.is(ValueKind::unknown) && value.length > 0 ? sources.file_at(value.position) : nullptr;
        if (file != nullptr) texts.push_back(replace_all(replace_all(file->text_in(value.range()), "\"", ""), "'", ""));
      });
  if (!texts.empty()) details.push_back({field.name + " (as written)", join(texts, ", "), join(texts, "\n")});
}

bool is_chance_field(const Field& field) { return field.is_computed() && field.type->innermost().is_chance(); }

Details details_of(const Record& record, const SourceSet& sources) {
  Details details;
  for (const Field& field : FieldsOf(record)) {
    const Value& cell = record[field.index];
    if (is_chance_field(field))
      details.push_back({field.name, to_text(cell, *field.type), chance_identity(cell, *field.type)});
    const bool may_hold_unknown = !cell.is_known() || cell.is_collection() || cell.is(ValueKind::record);
    if (!field.is_computed() && may_hold_unknown) add_unknown_texts(cell, field, sources, details);
  }
  return details;
}

void prefetch_texts(const Record& record) {
  for (const Value& cell : std::span(&record[0], record.shape->fields.size())) {
    if (cell.is(ValueKind::text)) prefetch(cell.text);
  }
}

std::string json_of(const Record& record, JsonWriter& json) {
  json.open_object();
  for (const Field& field : FieldsOf(record)) {
    if (is_chance_field(field)) continue;
    const Value& cell = record[field.index];
    if (cell.is(ValueKind::text) && field.type->is(TypeKind::string)) {
      json.key(field.name).text(cell.view());
    } else if (cell.is_known()) {
      write_cell(json.key(field.name), cell, *field.type);
    } else {
      json.key(field.name).text("unknown");
    }
  }
  return json.close().take();
}

}  // namespace

std::string odds_identity(const Distribution& distribution) {
  std::string text;
  for (const Outcome& outcome : distribution.outcomes())
    text += fmt::format("{}:{:.10g},", outcome.value, outcome.chance);
  return text;
}

Snapshot take_snapshot(const runtime::Bundle& bundle) {
  Snapshot snapshot;
  for (const runtime::Table& stored : bundle.tables()) {
    Snapshot::Table& table = snapshot.tables.emplace_back(Snapshot::Table{std::string(stored.name())});
    for (const runtime::Column& field : *stored.shape()) table.fields.emplace_back(field.name);
    for (const runtime::Column* field : stored.shape()->key) table.key.emplace_back(field->name);
  }
  snapshot.details = Snapshot::Details::of_bundle;
  auto table = snapshot.tables.begin();
  for (const runtime::Table& stored : bundle.tables()) {
    for (const runtime::Record record : stored) {
      Details& details = table->records.emplace_back(Snapshot::Record{dump_record(record)}).details;
      for (const runtime::Column& field : *stored.shape())
        add_files(record[runtime::Field{&field}], std::string(field.name), 0, details);
    }
    ++table;
  }
  return snapshot;
}

Snapshot take_snapshot(const Database& database, const FindingsReport& report, unsigned jobs) {
  Snapshot snapshot;
  for (const Table& table : database.schema.tables) {
    Snapshot::Table& taken = snapshot.tables.emplace_back(Snapshot::Table{table.name});
    taken.is_incomplete = database[table].is_incomplete;
    for (const Field* field : table.shape->all_fields())
      (is_chance_field(*field) ? taken.chance_fields : taken.fields).push_back(field->name);
    for (const Field* field : table.key) taken.key.push_back(field->name);
    const std::vector<Record*>& records = database[table].records;
    taken.records.resize(records.size());
    constexpr std::size_t per_task = 1024;
    parallel_for((records.size() + per_task - 1) / per_task, jobs, [&](std::size_t task, unsigned /*worker*/) {
      JsonWriter json(0);
      for (std::size_t row = task * per_task; row < std::min(records.size(), (task + 1) * per_task); ++row) {
        if (row + 8 < records.size()) prefetch_record(*records[row + 8], *table.shape);
        if (row + 4 < records.size()) prefetch_texts(*records[row + 4]);
        taken.records[row] = {json_of(*records[row], json), details_of(*records[row], report.sources)};
      }
    });
  }
  snapshot.findings.emplace();
  for (const Finding& finding : report.findings) {
    snapshot.findings->push_back(
        {identity_text(identify(finding, report.sources, database.schema.folder)) + finding.item,
         std::string(name_of(finding.severity)), finding.rule, finding.message,
         report.place_of(report.sources.locate(finding.position))});
  }
  return snapshot;
}

}  // namespace tabard
