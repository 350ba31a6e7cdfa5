#include "rules/run_rules.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/parallel.h"
#include "evaluate/computed_fields.h"
#include "evaluate/sweep.h"
#include "rules/violation.h"

namespace tabard {
namespace {

// Fixed, and not set by the number of threads, since what an evaluator remembers can decide whether a budget holds.
constexpr std::size_t records_per_task = 1024;

struct Task {
  const Rule* rule;
  // A rule without a table runs once, for no record.
  std::span<Record* const> records;
  // The rule's first task that gave up; those after it are dropped.
  std::atomic<std::size_t>* given_up_at;
  Findings findings;
  Unjudged unjudged;
  bool has_reached_require = false;

  void skip(const Record* record, const Value& unknown) {
    ++unjudged.skipped;
    if (record != nullptr) record = root_of(*record);
    if (unjudged.skips.empty() || unjudged.skips.back().record != record)
      unjudged.skips.push_back({rule, record, unknown});
  }

  // False if it gave up.
  bool run(SharedWork& shared) {
    Evaluator evaluator(shared);
    Record* record = nullptr;
    int costly_failures = 0;
    const std::function<bool(const Value&)> judge = [&](Value holds) {
      has_reached_require = has_reached_require || holds.is_present();
      if (holds.is_present() && evaluator.need(*rule->require, holds)) {
        if (holds.integer == 0) findings.push_back(describe_violation(*rule, record, evaluator));
        return true;
      }
      if (holds.is(ValueKind::unknown)) {
        skip(record, holds);
        return true;
      }
      findings.push_back(describe_failure(*rule, record, evaluator));
      costly_failures += evaluator.failure().is_costly ? 1 : 0;
      return !evaluator.failure().is_costly;
    };
    for (std::size_t i = 0; i < records.size(); ++i) {
      record = records[i];
      if (i + 4 < records.size()) prefetch_record(*records[i + 4], *rule->sweep.shape());
      run_sweep(rule->sweep, record, evaluator, judge);
      if (costly_failures < most_costly_failures) continue;
      for (const Record* later : records.subspan(i + 1)) skip(later, {});
      return false;
    }
    return true;
  }
};

}  // namespace

Unjudged run_rules(std::span<Rule const* const> rules, SharedWork& shared, unsigned jobs, Findings& findings) {
  Unjudged all;
  std::vector<std::optional<Subjects>> subjects(rules.size());
  const bool is_large = shared.database().count_records() > records_per_task;
  parallel_for(rules.size(), is_large ? jobs : 1,
               [&](std::size_t i, unsigned /*worker*/) { subjects[i].emplace(rules[i]->sweep, shared.database()); });
  std::vector<Task> tasks;
  std::deque<std::atomic<std::size_t>> given_up;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const Rule* rule = rules[i];
    const std::span<Record* const> records = subjects[i]->records();
    all.skipped += subjects[i]->hidden().size();
    for (const auto& [root, unknown] : subjects[i]->hidden()) all.skips.push_back({rule, root, unknown});
    given_up.emplace_back(SIZE_MAX);
    for (std::size_t at = 0; at < records.size(); at += records_per_task) {
      tasks.push_back({rule, records.subspan(at, std::min(records_per_task, records.size() - at)), &given_up.back()});
    }
  }
  // All rules take their turn on some records while those are in the cache.
  std::vector<std::size_t> order(tasks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) {
    const Table* table = tasks[i].rule->sweep.table();
    return table == nullptr ? std::tuple(0U, 0U, i) : std::tuple(table->id, tasks[i].records[0]->row, i);
  });
  parallel_for(tasks.size(), jobs, [&](std::size_t turn, unsigned /*worker*/) {
    const std::size_t i = order[turn];
    std::atomic<std::size_t>& first = *tasks[i].given_up_at;
    if (first < i || shared.is_called_off() || tasks[i].run(shared)) return;
    for (std::size_t seen = first; i < seen && !first.compare_exchange_weak(seen, i);) continue;
  });
  std::set<const Rule*> reached;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    Task& task = tasks[i];
    if (*task.given_up_at < i) {
      all.skipped += task.records.size();
      for (const Record* record : task.records)
        all.skips.push_back({task.rule, record != nullptr ? root_of(*record) : nullptr, {}});
      continue;
    }
    all.skipped += task.unjudged.skipped;
    all.skips.insert(all.skips.end(), task.unjudged.skips.begin(), task.unjudged.skips.end());
    if (task.has_reached_require) reached.insert(task.rule);
    append(findings, std::move(task.findings));
  }
  std::ranges::copy_if(rules, std::back_inserter(all.idle), [&](const Rule* rule) { return !reached.contains(rule); });
  return all;
}

}  // namespace tabard
