#include "driver/cures.h"

#include <fmt/format.h>

#include "tune/tuner.h"

namespace tabard {
namespace {

// A report must come in seconds, and each search costs a few checks of the whole project.
constexpr std::size_t most_findings = 1000;
constexpr std::size_t most_fields = 12;
constexpr std::size_t report_haste = 10;

std::string describe(const Proposal::Change& change, const Finding& finding) {
  const bool is_own = change.table == finding.table && (!finding.key || change.key == finding.key);
  return fmt::format("{}{} {} → {}", change.field, is_own ? "" : " of " + change.key, change.before, change.after);
}

void search(const TuneRequest& request, Compilation& checked, const CheckWith& check_with, Cures& cures) {
  Proposal proposal = propose(
      {*checked.database(), checked.shared_work(), checked.sources(), checked.findings(), checked.waivers()}, request);
  prove(proposal, checked, check_with);
  for (const Proposal::Change& change : proposal.changes) {
    for (const Finding* finding : change.clears) cures.by_finding[finding].push_back(describe(change, *finding));
  }
}

}  // namespace

Cures find_cures(Compilation& checked, const CheckWith& check_with) {
  Cures cures;
  std::vector<const Finding*> findings;
  for (const Finding& finding : checked.findings()) {
    if (finding.severity >= Severity::warning && may_be_tuned(finding, checked.schema())) findings.push_back(&finding);
  }
  if (findings.size() > most_findings) {
    cures.unsearched = findings.size() - most_findings;
    findings.resize(most_findings);
  }
  if (const Result<std::vector<Varied>> marked = find_varied({}, checked.schema()))
    search({*marked, findings, false, report_haste}, checked, check_with, cures);

  std::map<std::string, std::vector<const Finding*>> by_field;
  for (const Finding* finding : findings) {
    if (!cures.by_finding.contains(finding)) by_field[field_at_fault(*finding)].push_back(finding);
  }
  std::size_t searches = 0;
  for (const auto& [field, own] : by_field) {
    const Result<std::vector<Varied>> varied = find_varied({field}, checked.schema());
    if (!varied) continue;
    if (++searches > most_fields) {
      cures.unsearched += own.size();
    } else {
      search({*varied, own, false, report_haste}, checked, check_with, cures);
    }
  }
  return cures;
}

}  // namespace tabard
