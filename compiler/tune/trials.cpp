#include "tune/trials.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "database/compare.h"
#include "database/value_text.h"
#include "evaluate/computed_fields.h"
#include "evaluate/sweep.h"
#include "rules/violation.h"
#include "schema/reads.h"

namespace tabard {
namespace {

using Mode = LiveValues::Mode;

// What a trial costs besides its expressions.
constexpr std::size_t steps_per_sweep = 10;

// An item's identity is that of its violation, and these are added for its other faults.
constexpr std::uint64_t of_failure = 1;
constexpr std::uint64_t of_skip = 2;

// Without its position, which `--set` may have moved.
std::string match_text(const Finding& finding) {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", finding.rule, static_cast<std::uint32_t>(finding.record),
                     finding.key.value_or(""), finding.field, finding.item, finding.message);
}

}  // namespace

Trials::Trials(const Project& project, const std::set<const Field*>& varied, const std::set<std::string>& wanted)
    : project_(project),
      waivers_(project.database, project.sources),
      values_(project.database, project.shared, Motion(project.database.schema, varied),
              [this](Id id, const Findings& findings) { take_findings(id, findings); }),
      take_item_([this](const Value& holds) { return take_item(holds); }) {
  for (const AppliedWaiver& waiver : project.waivers) waiver_uses_.push_back(waiver.findings);
  for (const Finding& finding : project.findings) unmatched_.emplace(match_text(finding), &finding);
  values_.begin({}, Mode::to_keep);
  values_.work_out_all();
  for (const Rule& rule : project.database.schema.rules) {
    if (values_.motion().rules.contains(&rule)) add_checks(rule, wanted);
  }
  known_ = std::exchange(tried_, {});
  values_.keep();
  unmatched_.clear();
  is_first_ = false;
}

// A note is no obstacle, but its rule may fail, which is. That is looked for in the changed records alone.
void Trials::add_checks(const Rule& rule, const std::set<std::string>& wanted) {
  const Reads reads = reads_of(rule, project_.database.schema);
  const bool may_be_waived = waivers_.may_cover(rule.id);
  const auto number = static_cast<std::uint32_t>(checks_.size());
  checks_.push_back({&rule, reads.fields, std::ranges::any_of(reads.fields, &Field::is_circular), may_be_waived});
  const bool is_minor = rule.severity == Severity::note && !may_be_waived && !wanted.contains(rule.id);
  const Subjects subjects(rule.sweep, project_.database);
  int costly_failures = 0;
  for (Record* record : subjects.records()) {
    sweep(values_.graph().add(
        {.kind = ReadGraph::Kind::check, .is_minor = is_minor, .number = number, .record = record}));
    if (std::exchange(is_costly_, false) && ++costly_failures == most_costly_failures) return;
  }
}

Fault Trials::fault_of(const Finding& finding) const {
  const auto found = faults_.find(&finding);
  return found != faults_.end() ? found->second : Fault();
}

const Trials::Known* Trials::find_known(const Fault& fault) const {
  const auto all = known_.find(fault.node);
  if (all == known_.end()) return nullptr;
  const auto found = std::ranges::find(all->second, fault.identity, &Known::identity);
  return found != all->second.end() ? &*found : nullptr;
}

bool Trials::stands(const Fault& fault) const { return find_known(fault) != nullptr; }

bool Trials::is_left(const Fault& fault) const {
  const auto tried = tried_.find(fault.node);
  return tried == tried_.end() ? stands(fault)
                               : std::ranges::count(tried->second, fault.identity, &Known::identity) > 0;
}

bool Trials::may_rest_on(const Fault& fault, const Field& field) {
  const ReadGraph::Node& node = values_.graph()[fault.node];
  if (node.kind == ReadGraph::Kind::check) return checks_[node.number].fields.contains(&field);
  return node.field == nullptr || reads_of(*node.field->value.root, project_.database.schema).fields.contains(&field);
}

bool Trials::was_reported(const Fault& fault) const { return reported_.contains({fault.node, fault.identity}); }

void Trials::turn_away(std::optional<const Record*> root) {
  lenient_for_ = root;
  last_block_ = {};
  values_.drop_focus();
}

// Items that content holds are known by their place, so that they stay the same when their values are varied.
std::uint64_t Trials::item_identity(const Rule& rule) {
  std::uint64_t hash = 0;
  for (std::uint32_t i = 1; i <= rule.sweep.loops.size(); ++i) {
    const Value& item = values_.evaluator().slot(i);
    const bool goes_by_place = item.position != Position::none && !item.is(ValueKind::record);
    hash = goes_by_place ? hash_number(static_cast<std::uint32_t>(item.position), hash) : hash_identity(item, hash);
  }
  return hash << 2;
}

void Trials::meet(const Fault& fault, Verdict::Kind kind, std::string_view rule, Severity severity,
                  const std::function<Finding()>& describe) {
  if (const Known* known = find_known(fault)) return tried_[fault.node].push_back(*known);
  Known known{fault.identity};
  if (const auto old = reported_.find({fault.node, fault.identity}); old != reported_.end())
    known.reported = old->second;
  const Record* record = values_.graph()[fault.node].record;
  const bool may_return =
      known.reported != nullptr && lenient_for_ && record != nullptr && root_of(*record) != *lenient_for_;
  if (describe) {
    const Finding finding = describe();
    known.waivers = waivers_.covering(finding);
    if (const auto reported = unmatched_.find(match_text(finding)); reported != unmatched_.end()) {
      known.reported = reported->second;
      faults_.emplace(known.reported, fault);
      reported_.emplace(std::pair(fault.node, fault.identity), known.reported);
    }
  }
  const bool matters = severity >= Severity::warning || known.reported != nullptr;
  if (matters && known.waivers.empty() && !may_return && block_.passes() && !is_first_) block_ = {kind, fault, rule};
  tried_[fault.node].push_back(std::move(known));
}

void Trials::take_findings(Id id, const Findings& findings) {
  reopen(id);
  for (const Finding& finding : findings) {
    const BuiltIn& kind = *find_built_in(finding.rule);
    const Fault fault{id,
                      hash_text(finding.rule, hash_text(finding.field, static_cast<std::uint32_t>(finding.record)))};
    meet(fault, Verdict::Kind::brings_finding, kind.id, project_.database.schema.severity_of(kind),
         [&] { return finding; });
    is_costly_ = is_costly_ || (&kind == &built_in::rule_failed && values_.has_failed_at_cost());
  }
}

void Trials::reopen(Id id) {
  if (known_.contains(id) || tried_.contains(id)) tried_[id].clear();
}

bool Trials::take_item(const Value& holds) {
  const ReadGraph::Node& node = values_.graph()[sweeping_];
  const Check& check = checks_[node.number];
  const Rule& rule = *check.rule;
  Evaluator& evaluator = values_.evaluator();
  Fault fault{sweeping_, item_identity(rule)};
  if (sought_ != nullptr && sought_->identity >> 2 != fault.identity >> 2) return true;
  Value result = holds;
  if (holds.is_present() && evaluator.need(*rule.require, result) && result.integer != 0) return true;
  const bool has_failed = result.is(ValueKind::failed);
  if (!result.is_present()) fault.identity += has_failed ? of_failure : of_skip;
  is_costly_ = is_costly_ || (has_failed && evaluator.failure().is_costly);
  if (sought_ != nullptr) {
    has_found_ = fault == *sought_;
    return !has_found_ && !is_costly_;
  }

  if (has_failed) {
    const Severity severity = project_.database.schema.severity_of(built_in::rule_failed);
    meet(fault, Verdict::Kind::brings_finding, built_in::rule_failed.id, severity,
         [&] { return describe_failure(rule, node.record, evaluator); });
  } else if (node.is_minor) {
    // What it says is of no concern.
  } else if (!result.is_present()) {
    meet(fault, Verdict::Kind::brings_skip, rule.id, rule.severity, {});
  } else if (is_first_ || check.may_be_waived) {
    meet(fault, Verdict::Kind::brings_finding, rule.id, rule.severity,
         [&] { return describe_violation(rule, node.record, evaluator); });
  } else {
    meet(fault, Verdict::Kind::brings_finding, rule.id, rule.severity, {});
  }
  return !has_failed || !evaluator.failure().is_costly;
}

void Trials::sweep(Id id) {
  const ReadGraph::Node& node = values_.graph()[id];
  const Check& check = checks_[node.number];
  if (check.reads_circle) values_.work_out_circles();
  if (sought_ == nullptr) reopen(id);
  sweeping_ = id;
  values_.open(id);
  run_sweep(check.rule->sweep, node.record, values_.evaluator(), take_item_);
  values_.close();
  values_.steps += values_.evaluator().steps_spent() + steps_per_sweep;
}

bool Trials::occurs(const Fault& fault) {
  if (fault.node == ReadGraph::none) return false;
  if (values_.graph()[fault.node].kind == ReadGraph::Kind::check) {
    sought_ = &fault;
    has_found_ = false;
    sweep(fault.node);
    sought_ = nullptr;
    return has_found_;
  }
  values_.work_out_circles();
  values_.work_out(fault.node);
  return is_left(fault);
}

// A waiver that no longer matches anything is a finding too.
void Trials::check_waivers() {
  if (waiver_uses_.empty() || project_.database.schema.severity_of(built_in::unused_waiver) < Severity::warning) return;
  std::map<std::size_t, std::ptrdiff_t> losses;
  for (const auto& [id, faults] : tried_) count_waiver_losses(id, faults, losses);
  for (const auto& [waiver, lost] : losses) {
    if (lost > 0 && static_cast<std::size_t>(lost) == waiver_uses_[waiver])
      block_ = {Verdict::Kind::brings_finding, {}, built_in::unused_waiver.id};
  }
}

void Trials::count_waiver_losses(Id id, const std::vector<Known>& now,
                                 std::map<std::size_t, std::ptrdiff_t>& losses) const {
  const auto old = known_.find(id);
  for (const Known& fault : old != known_.end() ? std::span(old->second) : std::span<const Known>()) {
    for (const std::size_t waiver : fault.waivers) ++losses[waiver];
  }
  for (const Known& fault : now) {
    for (const std::size_t waiver : fault.waivers) --losses[waiver];
  }
}

Verdict Trials::run(std::span<const Fault> goals, Extent extent) {
  const auto standing = std::ranges::find_if(goals, [&](const Fault& goal) { return occurs(goal); });
  if (standing != goals.end()) {
    block_ = {Verdict::Kind::remains, *standing};
  } else if (block_.passes() && occurs(last_block_.fault)) {
    block_ = last_block_;
  } else if (block_.passes() && extent == Extent::whole) {
    values_.spread([&](Id id) {
      if (values_.graph()[id].kind == ReadGraph::Kind::check) sweep(id);
      return block_.passes();
    });
    if (block_.passes()) check_waivers();
    if (!block_.passes()) last_block_ = block_;
  }
  Verdict verdict = std::exchange(block_, {});
  verdict.turns = values_.turns;
  verdict.is_costly = std::exchange(is_costly_, false);
  return verdict;
}

void Trials::end() {
  values_.undo();
  if (!tried_.empty()) tried_ = {};
}

Verdict Trials::judge(std::span<const Setting> settings, const Fault& goal, Extent extent) {
  values_.begin(settings, Mode::plain);
  const Verdict verdict = run({&goal, 1}, extent);
  end();
  return verdict;
}

Verdict Trials::trace(std::span<const Setting> settings, const Fault& goal,
                      const std::function<void(const Verdict&)>& look) {
  values_.begin(settings, Mode::traced);
  const Verdict verdict = run({&goal, 1}, Extent::whole);
  look(verdict);
  end();
  return verdict;
}

void Trials::keep_faults(std::vector<const Finding*>& cleared) {
  std::map<std::size_t, std::ptrdiff_t> losses;
  for (auto& [id, faults] : tried_) {
    count_waiver_losses(id, faults, losses);
    std::vector<Known>& old = known_[id];
    for (const Known& fault : old) {
      if (fault.reported != nullptr && std::ranges::count(faults, fault.identity, &Known::identity) == 0)
        cleared.push_back(fault.reported);
    }
    old = std::move(faults);
    if (old.empty()) known_.erase(id);
  }
  for (const auto& [waiver, lost] : losses) waiver_uses_[waiver] -= static_cast<std::size_t>(lost);
  std::ranges::sort(cleared);
}

Verdict Trials::commit(std::span<const Setting> settings, std::span<const Fault> goals,
                       std::vector<const Finding*>& cleared) {
  // Asking for one fault notes only what that reads, so nothing is asked before the change has spread.
  last_block_ = {};
  values_.begin(settings, Mode::to_keep);
  Verdict verdict = run({}, Extent::whole);
  for (const Fault& goal : goals) {
    if (verdict.passes() && is_left(goal)) verdict = {Verdict::Kind::remains, goal};
  }
  if (verdict.passes()) {
    keep_faults(cleared);
    values_.keep();
  }
  end();
  return verdict;
}

}  // namespace tabard
