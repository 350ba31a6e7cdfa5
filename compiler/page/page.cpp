#include "page/page.h"

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "compare/difference.h"
#include "page/cell_writer.h"
#include "page/charts.h"
#include "page/findings_data.h"
#include "page/tables.h"

namespace tabard {
namespace {

void write_texts(JsonWriter& json, std::string_view name, const std::vector<std::string>& texts) {
  json.key(name).open_array();
  for (const std::string& text : texts) json.text(text);
  json.close();
}

void write_origin(JsonWriter& json, const Database& database, const SourceSet& sources) {
  const Schema& schema = database.schema;
  std::vector<std::string> files;
  files.reserve(schema.files.size());
  for (const std::string& file : schema.files) files.push_back(relative_path(schema.folder, file));
  std::vector<std::string> layers;
  for (const Layer& layer : schema.layers) {
    if (!layer.is_pack_data) layers.push_back(relative_path(schema.folder, layer.folder));
  }
  std::vector<std::string> assignments;
  assignments.reserve(schema.assignments.size());
  for (const Assignment& one : schema.assignments)
    assignments.push_back(one.table->name + "[" + one.key + "]." + one.path + "=" + one.text);
  write_texts(json.open_object(), "files", files);
  write_texts(json, "layers", layers);
  write_texts(json, "assignments", assignments);
  CellWriter cells(json, sources);
  json.key("params").open_array();
  for (const Field* param : schema.fields) {
    if (param->owner != schema.params) continue;
    json.open_array().text(param->name);
    cells.write(database.defaults[param->id], *param->type);
    json.text(param->doc).close();
  }
  json.close().close();
}

void write_side(JsonWriter& json, const std::optional<Difference::Cell>& cell) {
  if (!cell) {
    json.null();
    return;
  }
  json.open_object().key("text").text(cell->text);
  if (cell->number) json.key("number").real(*cell->number);
  json.close();
}

void write_table_changes(JsonWriter& json, const Difference::Table& table) {
  json.open_object().key("name").text(table.name).key("added").open_array();
  for (const std::size_t row : table.added_rows) json.count(row);
  write_texts(json.close(), "removed", table.removed);
  write_texts(json, "addedFields", table.added_fields);
  write_texts(json, "removedFields", table.removed_fields);
  json.key("changes").open_array();
  for (const Difference::Change& change : table.changes) {
    json.open_object().key("row").count(change.row).key("field").text(change.field);
    write_side(json.key("before"), change.before);
    write_side(json.key("after"), change.after);
    json.close();
  }
  json.close().close();
}

void write_changes(JsonWriter& json, const EarlierVersion& earlier, const PageContent& content) {
  const Snapshot now = take_snapshot(content.shared.database(), content.report);
  const Difference difference = compare_snapshots(earlier.snapshot, now);
  json.open_object().key("name").text(earlier.name).key("isBundle").boolean(!earlier.snapshot.findings);
  json.key("tables").open_array();
  for (const Difference::Table& table : difference.tables) write_table_changes(json, table);
  json.close().key("gained").open_array();
  for (const Snapshot::Fault* fault : difference.gained) json.integer(fault - now.findings->data());
  json.close().key("lost").open_array();
  for (const Snapshot::Fault* fault : difference.lost) {
    json.open_object().key("rule").text(fault->rule).key("severity").text(fault->severity);
    json.key("message").text(fault->message).key("place").text(fault->place).close();
  }
  json.close().close();
}

std::string page_data(const PageContent& content) {
  const Database& database = content.shared.database();
  const Summary& summary = content.report.summary;
  JsonWriter json(0);
  json.open_object().key("title").text(file_name(database.schema.folder)).key("doc").text(database.schema.doc);
  json.key("summary").open_object();
  for (const auto& [name, count] : {std::pair{"errors", summary.errors},
                                    {"warnings", summary.warnings},
                                    {"notes", summary.notes},
                                    {"records", summary.records},
                                    {"waived", summary.waived},
                                    {"baselined", summary.baselined}}) {
    json.key(name).count(count);
  }
  write_texts(json.close(), "coverage", describe_coverage(summary));
  write_origin(json.key("origin"), database, content.report.sources);
  write_findings_data(json, content);
  write_tables(json.key("tables"), database, content.report);
  write_charts(json.key("charts"), content);
  if (content.earlier) write_changes(json.key("earlier"), *content.earlier, content);
  // `<` could end the script element that holds this.
  return replace_all(json.close().finish(), "<", "\\u003c");
}

}  // namespace

std::string write_page(const PageContent& content) {
  std::string page(std::ranges::find(embedded_page_files(), "page.html", &EmbeddedFile::path)->bytes);
  for (const EmbeddedFile& file : embedded_page_files())
    page = replace_all(page, "/* " + std::string(file.path) + " */", file.bytes);
  return replace_all(page, "/* data */", page_data(content));
}

}  // namespace tabard
