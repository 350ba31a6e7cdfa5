#include "page/findings_data.h"

#include <algorithm>

#include "base/text.h"
#include "database/value_text.h"
#include "print/terminal.h"

namespace tabard {
namespace {

// Of one rule's findings, so many quote their line, which is most of a finding's size.
constexpr std::size_t most_excerpts = 500;

class FindingsWriter {
 public:
  FindingsWriter(JsonWriter& json, const PageContent& content) : json_(json), content_(content) {}

  void write(const Findings& findings) {
    std::unordered_map<const Finding*, const Record*> records;
    for (const auto& [record, own] : group_by_record(findings, content_.shared.database())) {
      for (const Finding* finding : own) records.emplace(finding, record);
    }
    json_.open_array();
    for (const Finding& finding : findings) {
      const auto found = records.find(&finding);
      write(finding, found != records.end() ? found->second : nullptr);
    }
    json_.close();
  }

  void write_docs() {
    json_.open_array();
    for (const auto& [id, count] : counts_) {
      const Rule* rule = content_.report.schema->find_rule(id);
      json_.open_array().text(id).text(rule != nullptr ? rule->doc : find_built_in(id)->doc).close();
    }
    json_.close();
  }

 private:
  void write(const Finding& finding, const Record* record) {
    const Location location = content_.report.sources.locate(finding.position);
    const Severity severity = finding.severity == Severity::off ? Severity::note : finding.severity;
    json_.open_object().key("rule").text(finding.rule).key("severity").text(name_of(severity));
    json_.key("message").text(finding.message).key("place").text(content_.report.place_of(location));
    json_.text_if_any("field", finding.field).text_if_any("help", finding.help);
    if (record != nullptr) write_link(json_.key("record"), *record);
    if (!finding.notes.empty()) write_notes(json_.key("notes"), finding.notes, content_.report);
    std::vector<std::string> fixes;
    fixes.reserve(finding.fix.size());
    for (const Fix& fix : finding.fix) fixes.push_back(fix.field->name + " to " + fix.value);
    json_.text_if_any("fix", join(fixes, " and "));
    if (const auto cure = content_.cures.find(&finding); cure != content_.cures.end())
      json_.key("cure").text(join(cure->second, " and "));
    const bool is_quoted = ++counts_[finding.rule] <= most_excerpts;
    if (location.file != nullptr && is_quoted) write_excerpt(location, finding.position);
    json_.close();
  }

  void write_excerpt(const Location& location, Range range) {
    const std::string_view line = location.line_text;
    const std::size_t begin = std::min(location.offset_in_line, line.size());
    std::size_t end = std::min(begin + std::min<std::size_t>(marked_length(location, range), 200), line.size());
    while (end < line.size() && is_continuation(line[end])) ++end;
    std::size_t first =
        std::max(begin - std::min<std::size_t>(begin, 80), std::min(line.find_first_not_of(" \t"), begin));
    while (first < begin && is_continuation(line[first])) ++first;
    json_.key("line").open_array().text(line.substr(first, begin - first)).text(line.substr(begin, end - begin));
    json_.text(cut_to(std::string(line.substr(end, 400)), 80)).close();
  }

  JsonWriter& json_;
  const PageContent& content_;
  std::map<std::string, std::size_t> counts_;
};

}  // namespace

// A span's records share a position, so the key tells them apart.
FindingsByRecord group_by_record(const Findings& findings, const Database& database) {
  FindingsByRecord groups;
  std::map<std::string_view, std::unordered_map<Position, std::vector<const Finding*>>> by_table;
  for (const Finding& finding : findings) by_table[finding.table][finding.record].push_back(&finding);
  for (const auto& [name, by_position] : by_table) {
    const Table* table = find_named(database.schema.tables, name);
    if (table == nullptr) continue;
    for (const Record* record : database[*table].records) {
      const auto found = by_position.find(record->position);
      if (found == by_position.end()) continue;
      const std::optional<std::string> key = key_text(*record);
      for (const Finding* finding : found->second) {
        if (finding->key == key) groups[record].push_back(finding);
      }
    }
  }
  return groups;
}

void write_link(JsonWriter& json, const Record& record) {
  json.open_array().count(record.shape->table->id).count(record.row).close();
}

void write_notes(JsonWriter& json, std::span<const Note> notes, const FindingsReport& report) {
  json.open_array();
  for (const Note& note : notes) {
    const bool has_place = note.position.begin != Position::none;
    json.open_array().text(note.message).text(has_place ? report.place_of(report.sources.locate(note.position)) : "");
    json.close();
  }
  json.close();
}

void write_findings_data(JsonWriter& json, const PageContent& content) {
  FindingsWriter writer(json, content);
  json.key("findings");
  writer.write(content.report.findings);
  json.key("passedOver");
  writer.write(content.passed_over);

  // They are in one list, so that their records are looked for once.
  Findings waived;
  json.key("waivers").open_array();
  for (const AppliedWaiver& applied : content.waivers) {
    const Waiver& waiver = applied.waiver;
    json.open_object().key("rule").text(waiver.rule).key("subject").text(waiver.key.value_or(waiver.file));
    json.key("by").text(waiver.by).key("reason").text(waiver.reason).key("count").count(applied.waived.size());
    json.key("place").text(content.report.place_of(content.report.sources.locate(waiver.position))).close();
    waived.insert(waived.end(), applied.waived.begin(), applied.waived.end());
  }
  json.close().key("waived");
  writer.write(waived);
  json.key("docs");
  writer.write_docs();
  json.key("unsearched").count(content.unsearched);
}

}  // namespace tabard
