#include "load/parents.h"

#include <algorithm>
#include <mutex>

#include "base/parallel.h"
#include "base/text.h"
#include "database/value_text.h"

namespace tabard {
namespace {

// Null for one that is missing.
std::vector<Record*> parents_of(const Heir& heir, std::span<const Heir> heirs) {
  std::vector<Record*> all;
  all.reserve(heir.parents.size());
  for (const Heir::Parent& parent : heir.parents)
    all.push_back(parent.index != Heir::missing ? heirs[parent.index].record : nullptr);
  return all;
}

// A depth-first search with a stack of its own, since a chain may be as long as the table.
class Resolver {
 public:
  Resolver(std::span<Heir> heirs, TableContent& content, Findings& findings)
      : heirs_(heirs), content_(content), findings_(findings), marks_(heirs.size()) {}

  std::vector<std::uint32_t> order;

  void resolve(std::uint32_t start) {
    if (heirs_[start].record != nullptr && marks_[start].state == State::waiting) enter(start);
    while (!path_.empty()) {
      Step& step = path_.back();
      const std::vector<Heir::Parent>& parents = heirs_[step.heir].parents;
      if (step.parents_seen == parents.size()) {
        leave();
      } else if (const std::uint32_t parent = parents[step.parents_seen++].index; parent != Heir::missing) {
        if (marks_[parent].state == State::on_path) close_circle(marks_[parent].depth);
        if (marks_[parent].state == State::waiting) enter(parent);
      }
    }
  }

 private:
  enum class State : std::uint8_t { waiting, on_path, done };
  struct Mark {
    State state = State::waiting;
    bool is_in_circle = false;
    std::size_t depth = 0;
  };
  struct Step {
    std::uint32_t heir;
    std::size_t parents_seen = 0;
  };

  void enter(std::uint32_t heir) {
    marks_[heir] = {State::on_path, false, path_.size()};
    path_.push_back({heir});
  }

  void leave() {
    const std::uint32_t heir = path_.back().heir;
    path_.pop_back();
    reported_depth_ = std::min(reported_depth_, path_.size());
    marks_[heir].state = State::done;
    order.push_back(heir);
    if (marks_[heir].is_in_circle) {
      heirs_[heir].record->lack = Lack::lost_record;
      heirs_[heir].parents.clear();
    }
    note_parents(heirs_[heir]);
  }

  void note_parents(const Heir& heir) {
    if (heir.parents.size() == 1 && heir.parents[0].index != Heir::missing) {
      heir.record->parent = heirs_[heir.parents[0].index].record;
      return;
    }
    std::vector<Record*> all = parents_of(heir, heirs_);
    std::erase(all, nullptr);
    if (!all.empty()) heir.record->parent = all[0];
    if (all.size() > 1) content_.parents.emplace(heir.record, std::move(all));
  }

  // Circles that share a record are one mistake.
  void close_circle(std::size_t depth) {
    marks_[path_.back().heir].is_in_circle = true;
    if (depth < reported_depth_) return;
    reported_depth_ = path_.size();

    const std::span<const Step> circle = std::span(path_).subspan(depth);
    const auto first = std::ranges::min_element(circle, {}, &Step::heir);
    constexpr std::size_t most_named = 50;
    std::vector<std::string> names;
    for (std::size_t i = 0; i <= circle.size(); ++i) {
      const std::uint32_t member = circle[(static_cast<std::size_t>(first - circle.begin()) + i) % circle.size()].heir;
      marks_[member].is_in_circle = true;
      if (names.size() < most_named) names.push_back(content_.name_of(*heirs_[member].record));
    }
    const Heir& heir = heirs_[first->heir];
    Finding& finding = report(findings_, built_in::inheritance_cycle, heir.parents[first->parents_seen - 1].position,
                              "these records inherit from each other: " + join(names, " -> ") +
                                  (circle.size() >= most_named ? " -> ..." : ""));
    attribute(finding, *heir.record).with_help("give one of them another parent, or none");
  }

  std::span<Heir> heirs_;
  TableContent& content_;
  Findings& findings_;
  std::vector<Mark> marks_;
  std::vector<Step> path_;
  // No step from this depth on is in a circle that has been reported.
  std::size_t reported_depth_ = 0;
};

}  // namespace

std::vector<std::uint32_t> order_heirs(std::span<Heir> heirs, TableContent& content, Findings& findings) {
  Resolver resolver(heirs, content, findings);
  for (std::uint32_t i = 0; i < heirs.size(); ++i) resolver.resolve(i);
  return std::move(resolver.order);
}

void inherit(const Heir& heir, std::span<const Heir> heirs, const Table& table, Merger& merger) {
  std::vector<Record*> givers = parents_of(heir, heirs);
  if (table.last_parent_wins) std::ranges::reverse(givers);
  // A parent that is not all here could override whatever the weaker ones have.
  const auto is_partial = [](const Record* parent) { return parent == nullptr || parent->lack != Lack::nothing; };
  const auto partial = std::ranges::find_if(givers, is_partial);
  if (partial != givers.end() && !table.assumes_defaults) givers.erase(partial + 1, givers.end());
  std::erase(givers, nullptr);
  if (!givers.empty()) merger.apply_parents(*heir.record, givers);
}

void inherit_in_parallel(std::span<const std::uint32_t> order, std::span<const Heir> heirs, const Table& table,
                         std::deque<RecordReader>& readers, Findings& late_findings) {
  constexpr std::size_t heirs_per_task = 128;
  std::vector<std::uint32_t> depths(heirs.size());
  // Each holds places in `order`.
  std::vector<std::vector<std::uint32_t>> generations;
  for (std::uint32_t turn = 0; turn < order.size(); ++turn) {
    std::uint32_t& depth = depths[order[turn]];
    for (const Heir::Parent& parent : heirs[order[turn]].parents) {
      if (parent.index != Heir::missing) depth = std::max(depth, depths[parent.index] + 1);
    }
    if (depth > generations.size()) generations.emplace_back();
    if (depth > 0) generations[depth - 1].push_back(turn);
  }
  std::map<std::uint32_t, Findings> by_turn;
  std::mutex mutex;
  for (const std::span<const std::uint32_t> turns : generations) {
    const std::size_t tasks = (turns.size() + heirs_per_task - 1) / heirs_per_task;
    parallel_for(tasks, static_cast<unsigned>(readers.size()), [&](std::size_t task, unsigned worker) {
      Findings found;
      Merger merger(&table, readers[worker], found);
      const std::size_t first = task * heirs_per_task;
      for (const std::uint32_t turn : turns.subspan(first, std::min(heirs_per_task, turns.size() - first))) {
        inherit(heirs[order[turn]], heirs, table, merger);
        if (found.empty()) continue;
        const std::lock_guard lock(mutex);
        by_turn[turn] = std::exchange(found, {});
      }
    });
  }
  for (auto& [turn, found] : by_turn) append(late_findings, std::move(found));
}

}  // namespace tabard
