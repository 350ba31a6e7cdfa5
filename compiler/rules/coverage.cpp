#include "rules/coverage.h"

#include <fmt/core.h>

#include <set>

#include "base/text.h"
#include "database/value_text.h"
#include "schema/reads.h"

namespace tabard {
void report_skips(const Unjudged& unjudged, Findings& findings) {
  for (const auto& [rule, record, unknown] : unjudged.skips) {
    const Expression* cause = unknown.is(ValueKind::unknown) ? unknown.cause : nullptr;
    const std::string reason =
        cause != nullptr ? quote(on_one_line(cause->written)) + " is unknown" : "the rule failed too often before";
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
    if (rule->sweep.table != nullptr) finding.table = rule->sweep.table->name;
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
