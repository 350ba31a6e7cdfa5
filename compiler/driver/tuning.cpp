#include "driver/tuning.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/glob.h"
#include "base/suggest.h"
#include "base/text.h"
#include "database/value_text.h"
#include "driver/query.h"

namespace tabard {
namespace {

std::string identity_of(const Finding& finding, Compilation& checked) {
  return identity_text(identify(finding, checked.sources(), checked.schema().folder)) + finding.item;
}

// While the files stay as they are, a record without a key is known by its place.
std::string place_identity_of(const Finding& finding, Compilation& checked) {
  const SourceFile* file = checked.sources().file_at(finding.record);
  return identity_of(finding, checked) + (file != nullptr ? fmt::format("\n{}", file->offset(finding.record)) : "");
}

std::unordered_map<std::string, std::size_t> count_by_place(Compilation& checked) {
  std::unordered_map<std::string, std::size_t> counts;
  for (const Finding& finding : checked.findings()) ++counts[place_identity_of(finding, checked)];
  return counts;
}

class Prover {
 public:
  Prover(const Proposal& proposal, Compilation& checked, const CheckWith& check_with)
      : proposal_(proposal),
        checked_(checked),
        check_with_(check_with),
        faults_(checked),
        counts_(count_by_place(checked)) {}

  // All groups are tried at once. Where that fails, halves are tried, and their halves.
  void accept(std::span<const std::size_t> groups) {
    if (groups.empty() || checks_left_-- <= 0) return;
    std::set<std::size_t> tried = accepted;
    tried.insert(groups.begin(), groups.end());
    if (holds(tried)) {
      accepted = std::move(tried);
    } else if (groups.size() > 1) {
      accept(groups.first(groups.size() / 2));
      accept(groups.subspan(groups.size() / 2));
    }
  }

  std::set<std::size_t> accepted;

 private:
  bool holds(const std::set<std::size_t>& groups) {
    std::vector<std::string> settings;
    std::set<const Finding*> cleared;
    for (const Proposal::Change& change : proposal_.changes) {
      if (!groups.contains(change.group)) continue;
      settings.push_back(change.setting);
      cleared.insert(change.clears.begin(), change.clears.end());
    }
    Compilation* changed = check_with_(settings);
    if (changed == nullptr || FaultCounts(*changed).adds_to(faults_)) return false;
    std::unordered_map<std::string, std::size_t> left = count_by_place(*changed);
    return std::ranges::all_of(cleared, [&](const Finding* finding) {
      const std::string identity = place_identity_of(*finding, checked_);
      return ++left[identity] <= counts_.at(identity);
    });
  }

  const Proposal& proposal_;
  Compilation& checked_;
  const CheckWith& check_with_;
  FaultCounts faults_;
  std::unordered_map<std::string, std::size_t> counts_;
  int checks_left_ = 64;
};

// `key` as findings spell it, in each table that has it.
Result<std::set<std::pair<std::string, Position>>> find_keyed(const std::string& key, const Database& database) {
  std::set<std::pair<std::string, Position>> found;
  Suggestion suggestion(key);
  for (const Table& table : database.schema.tables) {
    if (const Result<const Record*> record = find_record(database, table.name, key))
      found.emplace(table.name + "/" + key_text(**record).value_or(""), (*record)->position);
  }
  if (!found.empty()) return found;
  for (const TableContent& table : database.tables) {
    for (const Record* record : table.records) suggestion.consider(key_text(*record).value_or(""));
  }
  return Failure{fmt::format("no table has a record {}{}{}", quote(key), suggestion.best().empty() ? "" : "; ",
                             suggestion.help().text)};
}

}  // namespace

FaultCounts::FaultCounts(Compilation& checked) {
  for (const Finding& finding : checked.findings()) {
    if (finding.severity >= Severity::warning) ++counts_[identity_of(finding, checked)];
  }
}

bool FaultCounts::adds_to(const FaultCounts& before) const {
  return std::ranges::any_of(counts_, [&](const auto& entry) {
    const auto old = before.counts_.find(entry.first);
    return old == before.counts_.end() || old->second < entry.second;
  });
}

Result<std::vector<const Finding*>> choose_findings(Compilation& checked, const std::vector<std::string>& rules,
                                                    const std::vector<std::string>& keys) {
  if (const std::optional<Failure> failure = checked.check_rule_globs(rules)) return *failure;
  std::set<std::pair<std::string, Position>> records;
  for (const std::string& key : keys) {
    const auto found = find_keyed(key, *checked.database());
    if (!found) return found.failure();
    records.insert(found->begin(), found->end());
  }
  std::vector<const Finding*> chosen;
  for (const Finding& finding : checked.findings()) {
    const auto matches = [&](const std::string& glob) { return matches_name(glob, finding.rule); };
    if (finding.severity < Severity::warning && std::ranges::count(rules, finding.rule) == 0) continue;
    if (!rules.empty() && std::ranges::none_of(rules, matches)) continue;
    if (keys.empty() || records.contains({finding.table + "/" + finding.key.value_or(""), finding.record}))
      chosen.push_back(&finding);
  }
  return chosen;
}

bool may_be_tuned(const Finding& finding, const Schema& schema) {
  return finding.rule == built_in::out_of_range.id || schema.find_rule(finding.rule) != nullptr;
}

std::string field_at_fault(const Finding& finding) {
  std::string path = finding.field;
  for (std::size_t open = path.find('['); open != npos; open = path.find('['))
    path.erase(open, std::min(path.find(']', open), path.size()) - open + 1);
  return finding.table + "." + path;
}

void prove(Proposal& proposal, Compilation& checked, const CheckWith& check_with) {
  std::set<std::size_t> groups;
  for (const Proposal::Change& change : proposal.changes) groups.insert(change.group);
  Prover prover(proposal, checked, check_with);
  prover.accept(std::vector(groups.begin(), groups.end()));
  std::set<const Finding*> lost;
  std::erase_if(proposal.changes, [&](const Proposal::Change& change) {
    if (prover.accepted.contains(change.group)) return false;
    for (const Finding* finding : change.clears) {
      if (lost.insert(finding).second)
        proposal.unsolved.push_back(
            {finding,
             fmt::format("{} seemed to clear it, but a full check did not bear that out", quote(change.setting))});
    }
    return true;
  });
  std::ranges::stable_sort(proposal.unsolved, {}, &Proposal::Unsolved::finding);
}

}  // namespace tabard
