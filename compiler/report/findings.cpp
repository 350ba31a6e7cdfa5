#include "report/findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "print/json_writer.h"

namespace tabard {
namespace {

void write_place(JsonWriter& json, const FindingsReport& report, Position position) {
  const Location location = report.sources.locate(position);
  if (location.file == nullptr) return;
  json.key("file")
      .text(report.path_of(*location.file))
      .key("line")
      .count(location.line)
      .key("column")
      .count(location.column);
  json.text_if_any("sheet", location.sheet).text_if_any("cell", location.cell);
}

}  // namespace

const std::string& FindingsReport::path_of(const SourceFile& file) const {
  const auto [entry, is_new] = paths.try_emplace(&file);
  if (is_new) entry->second = relative_path(working_folder, file.path);
  // At the start of a line, `::` would be a command to GitHub Actions.
  if (trim(entry->second).starts_with("::")) entry->second.insert(0, "./");
  return entry->second;
}

bool FindingsReport::fails() const {
  return fails_on &&
         std::ranges::any_of(findings, [&](const Finding& finding) { return finding.severity >= *fails_on; });
}

std::string FindingsReport::place_of(const Location& location) const {
  if (location.file == nullptr) return "tabard";
  if (!location.cell.empty()) return fmt::format("{}:{}!{}", path_of(*location.file), location.sheet, location.cell);
  return fmt::format("{}:{}:{}", path_of(*location.file), location.line, location.column);
}

std::vector<std::string> describe_coverage(const Summary& summary) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, coverage_kinds> words{
      {{"file", " that no table reads"},
       {"name", " that no table takes"},
       {"unresolved key", ""},
       {"check", " on unknown values"},
       {"idle rule", ""},
       {"field", " that no record sets"}}};
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < coverage_kinds; ++i) {
    if (summary.coverage[i] > 0) parts.push_back(counted(summary.coverage[i], words[i].first).append(words[i].second));
  }
  return parts;
}

std::size_t marked_length(const Location& location, Range range) {
  return std::min<std::size_t>(
      range.length, location.line_text.size() - std::min(location.offset_in_line, location.line_text.size()));
}

std::string write_json(const FindingsReport& report) {
  JsonWriter json(2);
  json.open_object().key("version").integer(1).key("findings").open_array();
  for (const Finding& finding : report.findings) {
    json.open_object()
        .key("rule")
        .text(finding.rule)
        .key("severity")
        .text(name_of(finding.severity))
        .key("message")
        .text(finding.message);
    write_place(json, report, finding.position);
    json.text_if_any("table", finding.table);
    if (finding.key) json.key("key").text(*finding.key);
    json.text_if_any("field", finding.field).text_if_any("help", finding.help).key("notes").open_array();
    for (const Note& note : finding.notes) {
      json.open_object().key("message").text(note.message);
      write_place(json, report, note.position);
      json.close();
    }
    json.close().close();
  }
  const Summary& summary = report.summary;
  json.close().key("summary").open_object();
  for (const auto& [name, count] : {std::pair{"errors", summary.errors},
                                    {"warnings", summary.warnings},
                                    {"notes", summary.notes},
                                    {"waived", summary.waived},
                                    {"skipped", summary.skipped},
                                    {"files", summary.files},
                                    {"records", summary.records}}) {
    json.key(name).count(count);
  }
  if (summary.baselined > 0) json.key("baselined").count(summary.baselined);
  if (summary.fixed > 0) json.key("fixed").count(summary.fixed);
  json.key("coverage").open_object();
  for (std::size_t i = 0; i < coverage_kinds; ++i) {
    const std::string_view id = coverage_findings()[i]->id;
    json.key(id.substr(id.find('/') + 1)).count(summary.coverage[i]);
  }
  json.close();
  return json.close().close().finish();
}

const std::vector<FindingsFormat>& findings_formats() {
  static const std::vector<FindingsFormat> formats{
      {"text", write_text},     {"concise", write_concise}, {"json", write_json},  {"sarif", write_sarif},
      {"github", write_github}, {"gitlab", write_gitlab},   {"junit", write_junit}};
  return formats;
}

}  // namespace tabard
