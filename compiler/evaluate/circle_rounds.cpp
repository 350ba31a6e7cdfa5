#include "evaluate/circle_rounds.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "database/compare.h"
#include "database/value_text.h"
#include "evaluate/circle_stalls.h"
#include "evaluate/circle_values.h"
#include "evaluate/computed_fields.h"

namespace tabard {
namespace {

using Id = CircleValues::Id;
using State = CircleValues::Node::State;

// The shortest way round from the first cell by name; of several, the first by names.
std::vector<Id> way_round(ChangeLog::Loop loop, const CircleValues& values) {
  std::vector<std::tuple<bool, std::string, std::uint32_t>> ranks;
  ranks.reserve(loop.values.size());
  for (const Id id : loop.values)
    ranks.emplace_back(!values[id].is_circular, values.name_of(id),
                       values[id].field != nullptr ? values[id].field->id : 0);
  std::ranges::sort(loop.effects, [&](Graph::Edge a, Graph::Edge b) { return ranks[a.second] < ranks[b.second]; });
  const Graph effects = Graph::of(ranks.size(), loop.effects);
  const auto first = static_cast<std::uint32_t>(std::ranges::min_element(ranks) - ranks.begin());
  std::vector<std::uint32_t> before(ranks.size(), HashIndex::none);
  std::vector<std::uint32_t> queue{first};
  for (std::size_t i = 0; before[first] == HashIndex::none; ++i) {
    for (const std::uint32_t next : effects.from(queue[i])) {
      if (before[next] != HashIndex::none) continue;
      before[next] = queue[i];
      queue.push_back(next);
    }
  }
  std::vector<Id> way;
  for (std::uint32_t at = before[first]; at != first; at = before[at]) way.push_back(loop.values[at]);
  way.push_back(loop.values[first]);
  std::ranges::reverse(way);
  return way;
}

class Rounds {
 public:
  Rounds(const Circle& circle, std::span<CircularCell> cells, Evaluator& evaluator, Findings& findings)
      : cells_(cells),
        findings_(findings),
        evaluator_(evaluator),
        values_(circle, cells, evaluator_),
        only_rises_(circle.only_rises),
        courses_(cells.size()),
        most_steps_(static_cast<std::size_t>(evaluator.most_steps()) +
                    cells.size() * limits::work_steps_per_circular_value) {}

  void run(Stalls* stalls) {
    for (Id id = 0; id < cells_.size(); ++id) start(id);
    evaluator_.set_circle(values_);
    while (!stale_.empty() && run_round()) {
      for (ChangeLog::Loop& loop : values_.log().find_loops(values_.round(), stale_.empty()))
        report_loop(std::move(loop));
    }
    std::vector<const Stall*> earlier;
    for (Id id = 0; id < cells_.size(); ++id) {
      cells_[id].value = values_[id].value;
      cells_[id].assumed = values_[id].assumed;
      earlier.push_back(courses_[id].earlier_stall);
    }
    if (stalls != nullptr) note_stalls(values_, earlier, *stalls);
  }

 private:
  // Of a cell.
  struct Course {
    Value last_known;
    // The sign of its moves, once it has made one.
    int direction = 0;
    // What it last read of an earlier circle that stayed at its start.
    const Stall* earlier_stall = nullptr;
  };
  struct Next {
    Id id;
    Value value;
    Assumptions assumed;
  };

  void start(Id id) {
    const Program& start = values_[id].field->start;
    evaluator_.begin(start.slots, nullptr);
    values_[id].value = courses_[id].last_known = evaluator_.evaluate(*start.root);
    if (values_[id].value.is(ValueKind::failed)) {
      values_[id].value = give_up(id, Position::none);
    } else {
      stale_.push_back(id);
    }
  }

  // With the evaluator's failure. The cell is not worked out again.
  Value give_up(Id id, Range position) {
    const CircleValues::Node& node = values_[id];
    Finding& finding =
        report_failure(findings_, evaluator_.failure(), "the field " + quote(node.field->name), position);
    if (position != Position::none) attribute_to_field(finding, *node.record, *node.field);
    values_[id].state = State::closed;
    return unknown_value;
  }

  // An unknown value is passed over, since it may yet be outweighed by what becomes known.
  Value judge_move(Id id, const Value& value) {
    const Field& field = *values_[id].field;
    Course& course = courses_[id];
    if (value.is(ValueKind::null) && !field.type->optional) return evaluator_.fail_as_null(field);
    if (!value.is_known() || is_same(value, course.last_known)) return value;
    if (course.last_known.is_present()) {
      const int direction = compare_values(value, course.last_known);
      if (!value.is_present() || direction == -course.direction) {
        return evaluator_.fail(*field.value.root,
                               fmt::format("in round {} it turns back, from {} to {}", values_.round(),
                                           to_text(course.last_known, *field.type), to_text(value, *field.type)),
                               "a `circular` value may leave null, and otherwise moves one way");
      }
      course.direction = direction;
    }
    course.last_known = value;
    return value;
  }

  // False if the work limit is passed.
  bool run_round() {
    constexpr std::size_t steps_per_turn = 40;
    values_.begin_round();
    next_.clear();
    // In the order in which they lie in memory.
    std::ranges::sort(stale_);
    for (const Id id : stale_) {
      if (values_[id].state == State::closed) continue;
      Next& next = next_.emplace_back(Next{id});
      next.value = judge_move(id, values_.work_out_cell(id, next.assumed));
      const bool has_failed = next.value.is(ValueKind::failed);
      if (has_failed && evaluator_.failure().is_costly) return give_up_all(id);
      if (has_failed) next.value = give_up(id, values_[id].record->position);
      if (evaluator_.steps_taken() + ++turns_ * steps_per_turn > most_steps_) return report_work_limit();
    }
    stale_.clear();
    for (Next& next : next_) {
      CircleValues::Node& node = values_[next.id];
      courses_[next.id].earlier_stall = next.assumed.take_stall();
      const std::size_t assumptions = node.assumed.fields().size();
      node.assumed.add(next.assumed);
      if (only_rises_ && next.value.is(ValueKind::boolean) && next.value.integer != 0) node.state = State::closed;
      if (!is_same(next.value, node.value)) {
        values_.set(next.id, next.value, stale_);
      } else if (node.assumed.fields().size() > assumptions) {
        values_.tell_readers(next.id, stale_);
      }
    }
    return true;
  }

  bool report_work_limit() {
    std::vector<std::pair<std::string, Id>> changing;
    changing.reserve(stale_.size());
    for (const Id id : stale_) changing.emplace_back(values_.name_of(id), id);
    const auto [name, id] = std::ranges::min(changing);
    evaluator_.fail(
        *values_[id].field->value.root,
        fmt::format("{} in round {}, and {} has not settled",
                    Budget(static_cast<std::int64_t>(most_steps_)).failure().message, values_.round(), quote(name)));
    return give_up_all(id);
  }

  bool give_up_all(Id blamed) {
    give_up(blamed, values_[blamed].record->position);
    for (Id id = 0; id < cells_.size(); ++id) values_[id].value = unknown_value;
    return false;
  }

  std::string last_move(const CircleValues::Node& node) const {
    const Type& type = *node.field->type;
    return fmt::format("{} of {} went from {} to {}", quote(node.field->name), quote(name_in_circle(*node.record)),
                       to_text(node.previous, type), to_text(node.value, type));
  }

  void report_loop(ChangeLog::Loop loop) {
    std::vector<Id> members = loop.values;
    std::erase_if(members, [&](Id id) { return !values_[id].is_circular; });
    if (std::ranges::any_of(members, [&](Id id) { return values_[id].state == State::closed; })) return;
    const std::vector<Id> way = way_round(std::move(loop), values_);
    const CircleValues::Node& first = values_[way[0]];
    Finding& finding = report(findings_, built_in::endless_circle, first.record->position, "");
    std::vector<std::string> names;
    for (const Id id : way) {
      const CircleValues::Node& node = values_[id];
      if (node.record == nullptr || names.size() > most_in_circle) continue;
      finding.with_note(node.record->position,
                        node.is_circular ? last_move(node) : "by way of " + quote(values_.name_of(id)));
      if (node.is_circular) names.push_back(values_.name_of(id));
    }
    finding.message = fmt::format("{} keeps changing round a circle: {}", quote(first.field->name), circle_text(names));
    attribute_to_field(finding, *first.record, *first.field)
        .with_help("going round gains something each time; if that is intended, leave it out of the field's `value`");
    for (const Id id : members) values_[id].state = State::closed;
    for (const Id id : members) values_.set(id, unknown_value, stale_);
  }

  std::span<CircularCell> cells_;
  Findings& findings_;
  Evaluator& evaluator_;
  CircleValues values_;
  // A cell that is true is then done with.
  bool only_rises_;
  std::vector<Course> courses_;
  // The cells to work out in the next round, and what the present one has made of its own.
  std::vector<Id> stale_;
  std::vector<Next> next_;
  std::size_t most_steps_, turns_ = 0;
};

}  // namespace

void work_out_circle(const Circle& circle, std::span<CircularCell> cells, Evaluator& evaluator, Stalls* stalls,
                     Findings& findings) {
  Rounds(circle, cells, evaluator, findings).run(stalls);
}

}  // namespace tabard
