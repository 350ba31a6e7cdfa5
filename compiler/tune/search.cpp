#include "tune/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/text.h"
#include "database/value_text.h"
#include "diagnostics/built_in.h"

namespace tabard {
namespace {

using Extent = Trials::Extent;

constexpr Effort light_effort{100, limits::tune_steps / 50};
// Positions that are no values.
constexpr Probe no_value{.reason = 1};

Probe as_probe(const Verdict& verdict) {
  return {verdict.passes(), hash_number(verdict.fault.node, verdict.fault.identity), verdict.turns, verdict.is_costly};
}

std::string text_at(const KnobMove& move) {
  Scale::Positions positions;
  positions[move.axis] = move.position;
  return tuned_text(move.knob->scale.value_at(positions).value_or(move.knob->origin));
}

std::vector<std::string> names_of_fields(const Candidates::Found& found) {
  std::vector<std::string> names;
  for (const auto* knobs : {&found.own, &found.others}) {
    for (const Knob* knob : *knobs) {
      if (std::ranges::count(names, knob->field->name) == 0) names.push_back(knob->field->name);
    }
  }
  return names;
}

}  // namespace

bool Search::make_settings() {
  settings_.clear();
  for (const KnobMove& move : moves_) {
    const Knob& knob = *move.knob;
    if (std::ranges::count(settings_, &knob.cells, &Setting::cells) > 0) continue;
    Scale::Positions positions;
    for (const KnobMove& other : moves_) {
      if (other.knob == &knob) positions[other.axis] = other.position;
    }
    const std::optional<Value> value = knob.scale.value_at(positions);
    if (!value || !knobs_.is_free(knob, *value)) return false;
    settings_.push_back({&knob.cells, *value});
  }
  for (const Knob* knob : quest_->released) {
    if (std::ranges::count(moves_, knob, &KnobMove::knob) == 0) settings_.push_back({&knob->cells, knob->origin});
  }
  return true;
}

double Search::cost() const {
  double sum = 0;
  for (const KnobMove& move : moves_) sum += move.knob->scale.axes()[move.axis].cost_of(move.position);
  return sum;
}

Probe Search::probe(const KnobMove& move, Extent extent) {
  moves_.push_back(move);
  ++trials_.values().steps;
  const std::optional<Verdict> verdict =
      make_settings() ? std::optional(trials_.judge(settings_, quest_->goal, extent)) : std::nullopt;
  const bool is_blocked = verdict && !verdict->passes() && verdict->kind != Verdict::Kind::remains;
  // A value with which the rule itself cannot be worked out is no nearer to passing it.
  const bool breaks_rule =
      is_blocked && verdict->fault.node == quest_->goal.node && verdict->rule == built_in::rule_failed.id;
  if (is_blocked && !breaks_rule && moves_.size() == 1) {
    const ReadGraph::Id node = verdict->fault.node;
    const Record* record = trials_.was_reported(verdict->fault) ? trials_.values().graph()[node].record : nullptr;
    would_undo_ = would_undo_ || (record != nullptr && root_of(*record) != quest_->root);
    const auto cost_of = [](const KnobMove& one) {
      return std::pair(one.knob->scale.axes()[one.axis].cost_of(one.position), one.position);
    };
    if (!blocked_ || cost_of(move) < cost_of(blocked_->first)) blocked_.emplace(move, *verdict);
  }
  moves_.pop_back();
  return verdict ? as_probe(*verdict) : no_value;
}

void Search::offer() {
  if (cost() >= best_cost_ || !make_settings()) return;
  best_cost_ = cost();
  best_.moves = moves_;
  best_.released = quest_->released;
  best_.settings = settings_;
}

// Most of the time, the nearest value that clears the goal brings nothing else, and only that one needs a whole trial.
void Search::try_last(const Knob& knob, std::size_t axis, const Effort& effort) {
  LineSearch line(knob.scale.axes()[axis], best_cost_ - cost(), trials_.values().steps);
  const auto prober = [&](Extent extent) {
    return [&, extent](std::int64_t position) { return probe({&knob, axis, position}, extent); };
  };
  std::optional<std::int64_t> nearest = line.nearest(prober(Extent::goal), effort);
  if (nearest && !quest_->is_hasty && !prober(Extent::whole)(*nearest).passes)
    nearest = line.nearest(prober(Extent::whole), effort);
  ruled_out_ = line.ruled_out();
  if (!nearest) return;
  moves_.push_back({&knob, axis, *nearest});
  offer();
  best_.is_in_doubt = moves_.size() == 1 && !line.is_certain();
  moves_.pop_back();
}

void Search::try_alone(std::span<const Knob* const> knobs) {
  constexpr std::size_t most_thorough = 8;
  const Effort thorough{limits::tune_scan, quest_->steps, quest_->spare_steps / std::max<std::size_t>(knobs.size(), 1)};
  last_step_ = trials_.values().steps + quest_->steps * 8;
  for (std::size_t i = 0; i < knobs.size() && has_steps(); ++i) {
    for (std::size_t axis = 0; axis < knobs[i]->scale.axes().size(); ++axis)
      try_last(*knobs[i], axis, i < most_thorough ? thorough : light_effort);
  }
}

// Every position nearby, ever fewer further out, the ends, and those from where the obstacle gives way.
std::vector<std::int64_t> Search::spread_of(const Knob& knob, std::size_t number, const Fault& obstacle, int count) {
  const Axis& axis = knob.scale.axes()[number];
  std::vector<std::int64_t> positions;
  const auto add_from = [&](std::int64_t first, std::int64_t direction, std::int64_t dense) {
    const double farthest = std::max(1000.0, std::abs(axis.origin) * 100);
    for (std::int64_t gap = 0; static_cast<double>(gap) < farthest; gap += gap < dense ? 1 : gap / (count == 2 ? 4 : 1))
      positions.push_back(first + direction * gap);
  };
  for (const std::int64_t direction : {-1, 1}) {
    add_from(static_cast<std::int64_t>(direction < 0 ? std::ceil(axis.origin) - 1 : std::floor(axis.origin) + 1),
             direction, count == 2 ? 100 : 12);
    Axis side = axis;
    (direction < 0 ? side.highest : side.lowest) =
        std::clamp(static_cast<std::int64_t>(axis.origin), axis.lowest, axis.highest);
    const std::uint64_t reason = as_probe({.fault = obstacle}).reason;
    const auto gives_way = [&](std::int64_t position) {
      Probe result = probe({&knob, number, position}, Extent::goal);
      result.passes = result.reason != reason && result.reason != no_value.reason;
      return result;
    };
    LineSearch line(side, best_cost_ - cost(), trials_.values().steps);
    if (const std::optional<std::int64_t> edge = line.nearest(gives_way, {0, light_effort.steps}))
      add_from(*edge, direction, 8);
  }
  if (!axis.is_open_below) positions.push_back(axis.lowest);
  if (!axis.is_open_above) positions.push_back(axis.highest);
  std::erase_if(positions,
                [&](std::int64_t one) { return one < axis.lowest || one > axis.highest || axis.cost_of(one) == 0; });
  std::ranges::sort(positions, {}, [&](std::int64_t one) { return std::pair(axis.cost_of(one), one); });
  positions.erase(std::ranges::unique(positions).begin(), positions.end());
  return positions;
}

// Adds `count` more moves to those that are being tried.
void Search::try_several(int count) {
  constexpr std::size_t most_tried = 6;
  if (!make_settings()) return;
  Candidates::Found found;
  const Verdict verdict =
      trials_.trace(settings_, quest_->goal, [&](const Verdict& one) { found = candidates_.behind(one.fault.node); });
  if (quest_->faulty != nullptr && moves_.empty()) {
    found = {{quest_->faulty}};
  } else if (verdict.passes()) {
    return offer();
  }
  std::vector<const Knob*>& knobs = found.own;
  knobs.insert(knobs.end(), found.others.begin(), found.others.end());
  knobs.resize(std::min(knobs.size(), most_tried));

  // The axes take turns, so that each has had its nearest positions when the steps run out.
  std::vector<KnobMove> options;
  for (const Knob* knob : knobs) {
    for (std::size_t axis = 0; axis < knob->scale.axes().size() && has_steps(); ++axis) {
      if (std::ranges::any_of(moves_, [&](const KnobMove& move) { return move.knob == knob && move.axis == axis; }))
        continue;
      if (count == 1) try_last(*knob, axis, light_effort);
      for (const std::int64_t position :
           count > 1 ? spread_of(*knob, axis, verdict.fault, count) : std::vector<std::int64_t>())
        options.push_back({knob, axis, position});
    }
  }
  std::ranges::stable_sort(
      options, {}, [](const KnobMove& move) { return move.knob->scale.axes()[move.axis].cost_of(move.position); });
  for (const KnobMove& option : options) {
    moves_.push_back(option);
    if (cost() < best_cost_ && has_steps()) try_several(count - 1);
    moves_.pop_back();
  }
}

std::string Search::explain(const Candidates::Found& found) const {
  const std::vector<std::string> names = names_of_fields(found);
  if (blocked_) {
    const auto& [move, verdict] = *blocked_;
    const Record* record =
        verdict.fault.node != ReadGraph::none ? trials_.values().graph()[verdict.fault.node].record : nullptr;
    const Record* root = record != nullptr ? root_of(*record) : nullptr;
    const std::string whose = move.knob->owner != quest_->root ? " in " + quote(move.knob->key) : "";
    const bool is_skip = verdict.kind == Verdict::Kind::brings_skip;
    return fmt::format("{} {}{} would clear it, but {} {}{}{}", quote(move.knob->path), text_at(move), whose,
                       is_skip ? "leave" : "bring", quote(verdict.rule), is_skip ? " unjudged" : "",
                       root != nullptr && root != quest_->root ? " for " + record_name(*root) : "");
  }
  const Knob& knob = *(found.own.empty() ? found.others : found.own)[0];
  if (found.own.size() + found.others.size() > 1 || knob.scale.is_of_dice())
    return fmt::format("no change of {} that was tried clears it", quoted_list(names, "and"));
  const Axis& axis = knob.scale.axes()[0];
  const std::int64_t lowest = std::max(ruled_out_.first, axis.lowest);
  const std::int64_t highest = std::min(ruled_out_.second, axis.highest);
  const std::string range = fmt::format("from {} to {}", text_at({&knob, 0, lowest}), text_at({&knob, 0, highest}));
  if (lowest == axis.lowest && highest == axis.highest)
    return fmt::format("no value of {} {} clears it", quote(knob.path), range);
  return fmt::format("no value of {} {} clears it, nor any that was tried beyond", quote(knob.path), range);
}

Solution Search::solve(const Quest& quest) {
  quest_ = &quest;
  best_ = {};
  would_undo_ = false;
  best_cost_ = HUGE_VAL;
  blocked_.reset();
  trials_.turn_away(quest.may_undo ? std::optional(quest.root) : std::nullopt);
  candidates_.turn_to(quest.root);
  Candidates::Found found;
  if (quest.faulty != nullptr) {
    found.own = {quest.faulty};
  } else if (make_settings()) {
    trials_.trace(settings_, quest.goal,
                  [&](const Verdict& verdict) { found = candidates_.behind(verdict.fault.node); });
  }
  if (found.own.empty() && found.others.empty()) return {};
  if (quest.is_hasty && found.reads_others) return {};

  if (quest.moves > 1) {
    const bool has_one_axis = knobs_.varied().size() == 1 && found.others.empty() && found.own.size() == 1 &&
                              !found.own[0]->scale.is_of_dice();
    last_step_ = trials_.values().steps + quest.steps / 4;
    if (!has_one_axis) try_several(quest.moves);
    return std::move(best_);
  }
  try_alone(found.own);
  if (!best_.is_found()) try_alone(found.others);
  if (best_.is_found()) return std::move(best_);
  return {.reason = explain(found),
          .reaches_others = found.reads_others || blocked_.has_value(),
          .would_undo = would_undo_};
}

std::string Search::passing_range(const Knob& knob, std::size_t steps) {
  if (knob.scale.is_of_dice()) return "";
  const Quest quest;
  quest_ = &quest;
  trials_.turn_away();
  const Axis& axis = knob.scale.axes()[0];
  const std::int64_t present = knob.scale.position_of(knob.value());
  std::array<std::string, 2> ends;
  for (const std::int64_t direction : {-1, 1}) {
    Axis side = axis;
    side.origin = static_cast<double>(present);
    (direction < 0 ? side.highest : side.lowest) = present;
    const auto fails = [&](std::int64_t position) {
      Probe result = probe({&knob, 0, position}, Extent::whole);
      return Probe{.passes = !result.passes, .turns = result.turns};
    };
    LineSearch line(side, HUGE_VAL, trials_.values().steps);
    const std::optional<std::int64_t> edge = line.nearest(fails, {limits::tune_scan, steps});
    if (!line.has_looked_everywhere()) return "";
    if (!edge && (direction < 0 ? axis.is_open_below : axis.is_open_above)) continue;
    const std::int64_t end = direction < 0 ? axis.lowest : axis.highest;
    ends[direction < 0 ? 0 : 1] = text_at({&knob, 0, edge ? *edge - direction : end});
  }
  if (ends[0].empty()) return ends[1].empty() ? "" : "passes up to " + ends[1];
  if (ends[1].empty()) return fmt::format("passes from {} up", ends[0]);
  return ends[0] == ends[1] ? "" : fmt::format("passes from {} to {}", ends[0], ends[1]);
}

}  // namespace tabard
