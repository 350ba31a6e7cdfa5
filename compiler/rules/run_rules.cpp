#include "rules/run_rules.h"

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "base/text.h"
#include "database/value_text.h"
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
  std::size_t skipped = 0;

  // False if it gave up.
  bool run(SharedWork& shared) {
    Evaluator evaluator(shared);
    Record* record = nullptr;
    int costly_failures = 0;
    const std::function<bool(const Value&)> judge = [&](Value holds) {
      if (holds.is_present() && evaluator.need(*rule->require, holds)) {
        if (holds.integer == 0) findings.push_back(describe_violation(*rule, record, evaluator));
        return true;
      }
      if (holds.is(ValueKind::unknown)) {
        ++skipped;
        return true;
      }
      Finding& finding = report_failure(findings, evaluator.failure(), "the rule " + quote(rule->id),
                                        record != nullptr ? record->position : Range());
      if (record != nullptr) attribute(finding, *record);
      costly_failures += evaluator.failure().is_costly ? 1 : 0;
      return !evaluator.failure().is_costly;
    };
    for (std::size_t i = 0; i < records.size(); ++i) {
      record = records[i];
      if (i + 4 < records.size()) prefetch_record(*records[i + 4], *rule->sweep.table->shape);
      run_sweep(rule->sweep, record, evaluator, judge);
      if (costly_failures < most_costly_failures) continue;
      skipped += records.size() - i - 1;
      return false;
    }
    return true;
  }
};

}  // namespace

std::size_t run_rules(std::span<Rule const* const> rules, SharedWork& shared, unsigned jobs, Findings& findings) {
  static constexpr Record* no_record = nullptr;
  std::vector<Task> tasks;
  std::deque<std::atomic<std::size_t>> given_up;
  for (const Rule* rule : rules) {
    const std::span<Record* const> records =
        rule->sweep.table != nullptr ? std::span<Record* const>(shared.database()[*rule->sweep.table].records)
                                     : std::span(&no_record, 1);
    given_up.emplace_back(SIZE_MAX);
    for (std::size_t at = 0; at < records.size(); at += records_per_task) {
      tasks.push_back({rule, records.subspan(at, std::min(records_per_task, records.size() - at)), &given_up.back()});
    }
  }
  // All rules take their turn on some records while those are in the cache.
  std::vector<std::size_t> order(tasks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) {
    const Table* table = tasks[i].rule->sweep.table;
    return table == nullptr ? std::tuple(0U, 0U, i) : std::tuple(table->id, tasks[i].records[0]->row, i);
  });
  parallel_for(tasks.size(), jobs, [&](std::size_t turn, unsigned /*worker*/) {
    const std::size_t i = order[turn];
    std::atomic<std::size_t>& first = *tasks[i].given_up_at;
    if (first < i || tasks[i].run(shared)) return;
    for (std::size_t seen = first; i < seen && !first.compare_exchange_weak(seen, i);) continue;
  });
  std::size_t skipped = 0;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    const bool is_dropped = *tasks[i].given_up_at < i;
    skipped += is_dropped ? tasks[i].records.size() : tasks[i].skipped;
    if (!is_dropped) append(findings, std::move(tasks[i].findings));
  }
  return skipped;
}

}  // namespace tabard
