#include "compare/snapshot.h"

#include <fmt/core.h>

#include "base/text.h"
#include "rules/baseline.h"
#include "show/bundle_views.h"
#include "show/values.h"
#include "tabard/runtime.h"

namespace tabard {
namespace {

// A list of plain values is one cell.
void flatten(const Node& node, const std::string& path, Snapshot::Cells& cells) {
  if (node.kind == NodeKind::scalar)
    cells[path] = {std::string(node.text), node.quoted ? std::nullopt : parse_real(node.text)};
  std::vector<std::string> plain;
  std::size_t item = 0;
  for (const Node& child : node) {
    if (node.kind == NodeKind::list && !child.is_container()) {
      plain.emplace_back(child.text);
    } else {
      flatten(child,
              node.kind == NodeKind::list ? fmt::format("{}[{}]", path, item)
                                          : path + (path.empty() ? "" : ".") + std::string(child.name),
              cells);
    }
    ++item;
  }
  if (!plain.empty()) cells[path] = {"[" + join(plain, ", ") + "]"};
}

void read_json(std::string json, Snapshot& snapshot) {
  std::vector<Path> paths;
  std::vector<Request> requests;
  paths.reserve(snapshot.tables.size());
  requests.reserve(snapshot.tables.size());
  for (const Snapshot::Table& table : snapshot.tables)
    requests.push_back({table.name, &paths.emplace_back(Path::of_name(table.name))});
  const auto take = [&](std::size_t table, const Node& record) {
    flatten(record, "", snapshot.tables[table].records.emplace_back());
  };
  read_records({.format = &format_named("json"), .text = std::move(json)}, requests, {take, [] {}});
}

}  // namespace

Snapshot take_snapshot(const runtime::Bundle& bundle) {
  Snapshot snapshot;
  for (const runtime::Table& stored : bundle.tables()) {
    Snapshot::Table& table = snapshot.tables.emplace_back(Snapshot::Table{std::string(stored.name())});
    for (const runtime::Column& field : *stored.shape()) table.fields.emplace_back(field.name);
    for (const runtime::Column* field : stored.shape()->key) table.key.emplace_back(field->name);
  }
  read_json(*dump_json(bundle, ""), snapshot);
  return snapshot;
}

Snapshot take_snapshot(const Database& database, const FindingsReport& report) {
  Snapshot snapshot;
  JsonWriter json(0);
  json.open_object();
  for (const Table& table : database.schema.tables) {
    Snapshot::Table& taken = snapshot.tables.emplace_back(Snapshot::Table{table.name});
    taken.is_incomplete = database[table].is_incomplete;
    std::vector<const Field*> fields;
    for (const Field& field : table.shape->fields) {
      if (field.is_computed() && field.type->innermost().is_chance()) continue;
      fields.push_back(&field);
      taken.fields.push_back(field.name);
    }
    for (const Field* field : table.key) taken.key.push_back(field->name);
    json.key(table.name).open_array();
    for (const Record* record : database[table].records) {
      json.open_object();
      for (const Field* field : fields) {
        const Value& cell = (*record)[field->index];
        cell.is_known() ? write_cell(json.key(field->name), cell, *field->type)
                        : void(json.key(field->name).text("unknown"));
      }
      json.close();
    }
    json.close();
  }
  read_json(json.close().finish(), snapshot);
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
