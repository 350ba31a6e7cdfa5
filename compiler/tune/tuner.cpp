#include "tune/tuner.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "database/addresses.h"
#include "database/compare.h"
#include "database/value_text.h"
#include "tune/search.h"

namespace tabard {
namespace {

// A price or a stat seldom may, but only the project can say so.
bool goes_below_zero(const Knob& knob) {
  return !knob.scale.is_of_dice() && !knob.field->min && knob.origin.as_real() >= 0 && knob.value().as_real() < 0;
}

std::set<const Field*> fields_of(const TuneRequest& request) {
  std::set<const Field*> fields;
  for (const Varied& varied : request.varied) fields.insert(varied.field);
  return fields;
}

std::set<std::string> rules_of(const TuneRequest& request) {
  std::set<std::string> rules;
  for (const Finding* finding : request.findings) rules.insert(finding->rule);
  return rules;
}

std::size_t share_of(std::size_t steps, std::size_t count) {
  return std::clamp(steps / std::max<std::size_t>(count, 1), limits::tune_steps / 200, limits::tune_steps);
}

class Tuner {
 public:
  // A lenient one lets a change bring back what it has cleared in other records, and then clears that again.
  enum class Manner : std::uint8_t { strict, lenient };

  Tuner(const Trials::Project& project, const TuneRequest& request, Manner manner)
      : project_(project),
        request_(request),
        manner_(manner),
        trials_(project, fields_of(request), rules_of(request)),
        knobs_(project.database, project.sources, request.varied, trials_.values()),
        search_(trials_, knobs_) {
    for (const Finding* finding : request.findings) add_task(*finding);
    const auto count = static_cast<std::size_t>(std::ranges::count_if(tasks_, &Task::has_goal));
    for (Task& task : tasks_) {
      task.quest.steps = share_of(limits::tune_steps_in_all, count) / request.haste;
      task.quest.spare_steps = share_of(limits::tune_steps_in_all / 4, count) / 4 / request.haste;
    }
  }

  // A change may take away what stood in the way of an earlier search, so those are tried again.
  Proposal run() {
    const int most_passes = manner_ == Manner::lenient ? 40 : 5;
    std::set<std::uint64_t> states;
    for (int pass = 0; pass < most_passes && states.insert(state()).second; ++pass) {
      for (Task& task : tasks_) {
        if (request_.on_progress && is_worth_trying(task))
          request_.on_progress(static_cast<std::size_t>(&task - tasks_.data()));
        if (is_worth_trying(task)) take_up(task);
      }
      settle_batch();
    }
    return finish();
  }

  bool has_clashes() const {
    return std::ranges::any_of(tasks_, [&](const Task& task) { return task.failure.would_undo && !is_solved(task); });
  }

 private:
  struct Task {
    const Finding* finding;
    Quest quest;
    // Of its last search, if that failed: how many changes had been kept by then.
    std::optional<std::size_t> failed_at;
    Solution failure;
    bool may_combine = true;

    bool has_goal() const { return quest.goal.node != ReadGraph::none || quest.faulty != nullptr; }
  };
  struct Turned {
    // The records for whose findings it was moved.
    std::set<const Record*> roots;
    std::vector<const Finding*> clears;
    std::size_t group = 0;
    bool is_in_doubt = false;
  };
  using Attempt = std::pair<Task*, Solution>;

  std::uint64_t state() const {
    std::uint64_t sum = 0;
    for (const auto& [knob, turned] : turned_)
      sum += hash_identity(knob->value(), hash_text(knob->key, hash_text(knob->path)));
    return sum;
  }

  void add_task(const Finding& finding) {
    Quest quest{.goal = trials_.fault_of(finding), .may_undo = manner_ == Manner::lenient};
    const Record* record =
        quest.goal.node != ReadGraph::none ? trials_.values().graph()[quest.goal.node].record : nullptr;
    quest.root = record != nullptr ? root_of(*record) : find_root(finding);
    if (quest.goal.node == ReadGraph::none && quest.root != nullptr && finding.rule == built_in::out_of_range.id) {
      for (const Knob* knob : knobs_.of(*quest.root)) {
        if (knob->value().position == finding.position.begin) quest.faulty = knob;
      }
      if (quest.faulty != nullptr) faults_of_[quest.faulty].push_back(&finding);
    }
    tasks_.push_back({&finding, quest});
  }

  const Record* find_root(const Finding& finding) {
    const Table* table = find_named(project_.database.schema.tables, finding.table);
    if (table == nullptr) return nullptr;
    const auto [records, is_new] = by_position_.try_emplace(table);
    if (is_new) {
      for (const Record* record : project_.database[*table].records) records->second.emplace(record->position, record);
      for (const Record* record : project_.database[*table].abstract_records)
        records->second.emplace(record->position, record);
    }
    const auto found = records->second.find(finding.record);
    return found != records->second.end() ? found->second : nullptr;
  }

  bool is_solved(const Task& task) const {
    if (task.quest.faulty != nullptr) return turned_.contains(task.quest.faulty);
    return task.quest.goal.node != ReadGraph::none && !trials_.stands(task.quest.goal);
  }

  // Where only other records have changed, it looks just for a change of one value.
  bool is_worth_trying(Task& task) {
    if (is_solved(task) || !task.has_goal()) return false;
    if (!task.failed_at) return true;
    const auto changed = last_change_.find(task.quest.root);
    const bool has_record_changed = changed != last_change_.end() && changed->second > *task.failed_at;
    task.may_combine = has_record_changed;
    return has_record_changed || (task.failure.reaches_others && kept_ > *task.failed_at);
  }

  // Where every change has a whole table judged again, several share one such trial.
  void take_up(Task& task) {
    constexpr std::size_t dear_steps = 100'000;
    const auto is_of_same_record = [&](const Attempt& attempt) { return attempt.first->quest.root == task.quest.root; };
    if (std::ranges::any_of(batch_, is_of_same_record)) settle_batch();
    if (is_solved(task)) return;
    if (commit_steps_ < dear_steps || manner_ == Manner::lenient || moved_for_.contains(task.quest.root))
      return solve(task);
    Quest quest = task.quest;
    quest.is_hasty = true;
    Solution solution = search_.solve(quest);
    if (!solution.is_found() || solution.moves[0].knob->cells.values.size() > 1) return solve(task);
    batch_.emplace_back(&task, std::move(solution));
    if (batch_.size() >= batch_size_) settle_batch();
  }

  void settle_batch() {
    std::vector<Attempt> batch = std::exchange(batch_, {});
    if (!batch.empty()) batch_size_ = settle(batch) ? batch_size_ * 2 : std::max<std::size_t>(batch_size_ / 2, 1);
  }

  // False if some had to be searched for again.
  bool settle(std::span<Attempt> attempts) {
    if (commit(attempts)) return true;
    if (attempts.size() == 1) {
      if (!is_solved(*attempts[0].first)) solve(*attempts[0].first);
      return false;
    }
    settle(attempts.first(attempts.size() / 2));
    settle(attempts.subspan(attempts.size() / 2));
    return false;
  }

  // One change may do for two findings of a record what two would, so it also starts again from what is written.
  Solution search(const Task& task) {
    std::vector<const Knob*> moved;
    const auto earlier = moved_for_.find(task.quest.root);
    for (const Knob* knob : earlier != moved_for_.end() ? earlier->second : std::vector<const Knob*>()) {
      if (turned_.at(knob).roots.size() == 1 && !faults_of_.contains(knob)) moved.push_back(knob);
    }
    const auto search_for = [&](int moves, const std::vector<const Knob*>& released) {
      Quest quest = task.quest;
      quest.moves = moves;
      quest.released = released;
      return search_.solve(quest);
    };
    const auto search_anew = [&](int moves) { return moved.empty() ? Solution() : search_for(moves, moved); };

    if (Solution anew = search_anew(1); anew.is_found()) return anew;
    Solution alone = search_for(1, {});
    if (alone.is_found() && moved.size() < 2) return alone;
    for (int moves = 2; moves <= 3 && task.may_combine; ++moves) {
      if (Solution anew = search_anew(moves); anew.is_found()) return anew;
      if (alone.is_found()) break;
      if (Solution more = search_for(moves, {}); more.is_found()) return more;
    }
    return alone;
  }

  void solve(Task& task) {
    Attempt attempt{&task, search(task)};
    const bool is_kept = attempt.second.is_found() && commit({&attempt, 1});
    task.failed_at = is_kept ? std::nullopt : std::optional(kept_);
    task.failure = is_kept ? Solution() : std::move(attempt.second);
    task.may_combine = true;
  }

  bool commit(std::span<Attempt> attempts) {
    std::vector<Setting> settings;
    std::vector<Fault> goals;
    for (const auto& [task, solution] : attempts) {
      if (is_solved(*task)) return false;
      settings.insert(settings.end(), solution.settings.begin(), solution.settings.end());
      goals.push_back(task->quest.goal);
    }
    std::vector<const Finding*> cleared;
    const std::size_t steps = trials_.values().steps;
    if (!trials_.commit(settings, goals, cleared).passes()) return false;
    commit_steps_ = trials_.values().steps - steps;
    ++kept_;
    // In a batch, what is cleared in other records is put down to the last.
    for (const auto& [task, solution] : attempts) {
      const auto is_of_others = [&, own = task->finding](const Finding* finding) {
        return finding->record != own->record || finding->key != own->key;
      };
      const auto own = task == attempts.back().first ? std::ranges::subrange(cleared)
                                                     : std::ranges::stable_partition(cleared, is_of_others);
      note_moves(task->quest, solution, {own.begin(), own.end()});
      cleared.erase(own.begin(), own.end());
    }
    return true;
  }

  void note_moves(const Quest& quest, const Solution& solution, std::vector<const Finding*> clears) {
    std::vector<const Knob*>& moved = moved_for_[quest.root];
    const std::size_t group = ++groups_;
    for (const Knob* knob : solution.released) {
      std::ranges::copy(turned_.at(knob).clears, std::back_inserter(clears));
      turned_.erase(knob);
      std::erase(moved, knob);
    }
    for (const KnobMove& move : solution.moves) {
      if (std::ranges::count(moved, move.knob) == 0) moved.push_back(move.knob);
      const auto [entry, is_new] = turned_.try_emplace(move.knob);
      Turned& turned = entry->second;
      turned.roots.insert(quest.root);
      turned.is_in_doubt = solution.is_in_doubt;
      turned.clears.insert(turned.clears.end(), clears.begin(), clears.end());
      if (const auto faults = faults_of_.find(move.knob); faults != faults_of_.end())
        turned.clears.insert(turned.clears.end(), faults->second.begin(), faults->second.end());
      std::ranges::sort(turned.clears);
      turned.clears.erase(std::ranges::unique(turned.clears).begin(), turned.clears.end());
      if (is_new) turned.group = group;
    }
    for (const Knob* knob : moved) join_groups(turned_.at(knob).group, group);
    last_change_[quest.root] = kept_;
  }

  std::size_t group_of(std::size_t group) const {
    for (auto next = joined_.find(group); next != joined_.end(); next = joined_.find(group)) group = next->second;
    return group;
  }

  void join_groups(std::size_t earlier, std::size_t later) {
    if (group_of(earlier) != group_of(later)) joined_[group_of(later)] = group_of(earlier);
  }

  std::string reason_for(const Task& task) const {
    if (!task.failure.reason.empty()) return task.failure.reason;
    if (task.failure.is_found()) return "the change that was found does not hold with all that reads it";
    if (task.has_goal() && !task.failed_at) return "clearing other findings brings it back";
    std::vector<std::string> names;
    for (const Varied& varied : request_.varied) {
      if (std::ranges::count(names, varied.field->name) == 0) names.push_back(varied.field->name);
    }
    return names.size() > 3 ? "no varied value affects it"
                            : fmt::format("no value of {} affects it", quoted_list(names));
  }

  // A change whose findings have all come back is taken back too, if that does no harm.
  void drop_idle_changes() {
    const auto is_back = [&](const Finding* finding) { return trials_.stands(trials_.fault_of(*finding)); };
    trials_.turn_away();
    for (const Knob* knob : turned_in_order()) {
      std::vector<const Finding*>& clears = turned_.at(knob).clears;
      if (std::erase_if(clears, is_back) == 0 || !clears.empty()) continue;
      const Setting back{&knob->cells, knob->origin};
      std::vector<const Finding*> cleared;
      trials_.commit({&back, 1}, {}, cleared);
    }
  }

  std::vector<const Knob*> turned_in_order() const {
    std::vector<const Knob*> knobs;
    for (const auto& [knob, turned] : turned_) {
      if (!is_identical(knob->value(), knob->origin)) knobs.push_back(knob);
    }
    const auto order = [](const Knob* knob) {
      return std::tuple(knob->owner->shape->table->id, !knob->owner->is_abstract, knob->owner->row,
                        std::string_view(knob->key), knob->field->id, std::string_view(knob->path));
    };
    std::ranges::sort(knobs, {}, order);
    return knobs;
  }

  // Of the findings that its group clears, those that read it. A change that only makes room for another has them all.
  std::vector<const Finding*> own_clears(const Knob& knob) {
    const std::vector<const Finding*>& all = turned_.at(&knob).clears;
    std::vector<const Finding*> own;
    std::ranges::copy_if(all, std::back_inserter(own), [&](const Finding* finding) {
      const Fault fault = trials_.fault_of(*finding);
      return fault.node != ReadGraph::none ? trials_.may_rest_on(fault, *knob.field)
                                           : finding->position.begin == knob.value().position;
    });
    return own.empty() ? all : own;
  }

  Proposal finish() {
    drop_idle_changes();
    const std::vector<const Knob*> knobs = turned_in_order();
    Proposal proposal;
    for (const Knob* knob : knobs) {
      const Turned& turned = turned_.at(knob);
      const Table& table = *knob->owner->shape->table;
      const std::string after = tuned_text(knob->value());
      proposal.changes.push_back({table.name, knob->key, knob->path,
                                  fmt::format("{}.{}={}", address_text(table, knob->key), knob->path, after),
                                  tuned_text(knob->origin), after, !knob->scale.is_of_dice(), own_clears(*knob),
                                  group_of(turned.group)});
      proposal.changes.back().is_in_doubt = turned.is_in_doubt;
      proposal.changes.back().place = {knob->owner, knob->holder, knob->field, knob->cells.values[0]};
      if (turned.is_in_doubt) {
        proposal.changes.back().remark = "not every nearer value was tried";
      } else if (request_.wants_remarks && commit_steps_ * knobs.size() < limits::tune_steps / 5) {
        proposal.changes.back().remark =
            search_.passing_range(*knob, std::min(limits::tune_steps / 4, limits::tune_steps * 2 / knobs.size()));
      }
      if (goes_below_zero(*knob)) {
        std::string& remark = proposal.changes.back().remark;
        remark += std::string(remark.empty() ? "" : "; ") + "a `min` of 0 would rule this out";
      }
    }
    for (const Task& task : tasks_) {
      if (!is_solved(task)) proposal.unsolved.push_back({task.finding, reason_for(task)});
    }
    return proposal;
  }

  const Trials::Project& project_;
  const TuneRequest& request_;
  Manner manner_;
  Trials trials_;
  Knobs knobs_;
  Search search_;
  std::vector<Task> tasks_;
  std::map<const Table*, std::unordered_map<Position, const Record*>> by_position_;
  // The findings that say that a knob's value is one that its field does not allow.
  std::map<const Knob*, std::vector<const Finding*>> faults_of_;

  std::map<const Knob*, Turned> turned_;
  std::map<const Record*, std::vector<const Knob*>> moved_for_;
  // How many changes have been kept, and by record, how many had been at its last.
  std::size_t kept_ = 0;
  std::map<const Record*, std::size_t> last_change_;
  std::size_t groups_ = 0;
  std::map<std::size_t, std::size_t> joined_;

  // What the last change cost to keep.
  std::size_t commit_steps_ = 0;
  std::vector<Attempt> batch_;
  std::size_t batch_size_ = 2;
};

}  // namespace

// Where several records are too far above a mean, the first comes to rest at the edge, and lowering the next would push
// it out again. They have to come down together.
Proposal propose(const Trials::Project& project, const TuneRequest& request) {
  if (request.findings.empty()) return {};
  std::optional<Tuner> tuner(std::in_place, project, request, Tuner::Manner::strict);
  Proposal strict = tuner->run();
  if (!tuner->has_clashes()) return strict;
  Proposal lenient = tuner.emplace(project, request, Tuner::Manner::lenient).run();
  return std::move(lenient.unsolved.size() < strict.unsolved.size() ? lenient : strict);
}

}  // namespace tabard
