#include "rules/coverage.h"

#include <fmt/format.h>

#include <set>

#include "base/text.h"
#include "database/value_text.h"
#include "schema/reads.h"

namespace tabard {
namespace {

std::string explain_skip(const Rule& rule, const Value& unknown) {
  if (!unknown.is(ValueKind::unknown)) return "the rule failed too often before";
  if (unknown.cause != nullptr && unknown.cause == rule.sweep.variant)
    return quote(rule.sweep.shape()->by->name) + " is unknown";
  if (unknown.cause != nullptr) return quote(on_one_line(unknown.cause->written)) + " is unknown";
  return rule.sweep.subject != nullptr ? "a value that may hold " + quote(rule.sweep.subject->name) + " is unknown"
                                       : "a value is unknown";
}

}  // namespace

void report_skips(const Unjudged& unjudged, Findings& findings) {
  for (const auto& [rule, record, unknown] : unjudged.skips) {
    const std::string reason = explain_skip(*rule, unknown);
    const Range place = record != nullptr ? record->position : rule->position;
    Finding& finding = report(findings, built_in::skipped, place,
                              fmt::format("{} did not judge {}: {}", quote(rule->id),
                                          record != nullptr ? record_name(*record) : "the content", reason));
    if (record != nullptr) attribute(finding, *record);
    if (unknown.position != Position::none) finding.with_note(unknown.range(), "the unknown value");
    finding.item = rule->id;
  }
}

void report_idle_rules(const Unjudged& unjudged, const Database& database, Findings& findings) {
  for (const Rule* rule : unjudged.idle) {
    const auto is_left_out = [&](const Table* table) { return table->optional && database[*table].records.empty(); };
    if (std::ranges::any_of(reads_of(*rule, database.schema).tables, is_left_out)) continue;
    Finding& finding = report(findings, built_in::idle_rule, rule->position, quote(rule->id) + " judged nothing");
    if (rule->sweep.when != nullptr) finding.with_note(rule->sweep.when->range(), "this never held");
    if (rule->sweep.table() != nullptr) finding.table = rule->sweep.table()->name;
    finding.item = rule->id;
  }
}

std::size_t& count_of(CoverageCounts& counts, std::string_view id) {
  const auto& kinds = coverage_findings();
  return counts.at(static_cast<std::size_t>(std::ranges::find(kinds, id, &BuiltIn::id) - kinds.begin()));
}

CoverageCounts count_coverage(Findings& findings) {
  CoverageCounts counts{};
  std::set<std::pair<std::string, std::string>> seen;
  std::erase_if(findings, [&](const Finding& finding) {
    if (!is_coverage(finding.rule)) return false;
    if (is_about_item_alone(finding) && !seen.emplace(finding.rule, finding.item).second) return true;
    ++count_of(counts, finding.rule);
    return false;
  });
  return counts;
}

}  // namespace tabard
