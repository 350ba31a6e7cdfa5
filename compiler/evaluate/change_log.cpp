#include "evaluate/change_log.h"

#include <algorithm>
#include <map>

namespace tabard {

void ChangeLog::add(const Change& change, std::span<const std::uint32_t> causes) {
  changes_.push_back(change);
  causes_.targets.insert(causes_.targets.end(), causes.begin(), causes.end());
  causes_.close_node();
  if (change.is_cell && change.is_repeat) last_repeat_ = change.round;
}

// Every 2nd round it looks at the last 4, every 4th at the last 8, and so on. So any stretch is soon seen whole, a
// small loop is seen before a larger one can swallow it, and each change is looked at only twice for each doubling.
std::vector<ChangeLog::Loop> ChangeLog::find_loops(std::uint32_t round, bool is_last) {
  std::vector<Loop> loops;
  for (std::uint32_t period = 2; period <= round && (is_last || round % period == 0); period *= 2) {
    const std::uint32_t since = round - std::min(round, period * 2);
    if (last_repeat_ <= since) continue;
    const auto first = std::ranges::upper_bound(changes_, since, {}, &Change::round);
    find_loops_from(static_cast<std::size_t>(first - changes_.begin()), loops);
  }
  return loops;
}

void ChangeLog::find_loops_from(std::size_t first, std::vector<Loop>& loops) {
  constexpr std::uint32_t none = UINT32_MAX;
  std::vector<std::uint32_t> values;
  const auto place_of = [&](std::uint32_t value) {
    if (value >= places_.size()) places_.resize(value + 1, none);
    if (places_[value] == none) {
      places_[value] = static_cast<std::uint32_t>(values.size());
      values.push_back(value);
    }
    return places_[value];
  };
  const std::span<const Change> changes = std::span(changes_).subspan(first);
  // By change, with places for values.
  std::vector<std::uint32_t> changed;
  Graph causes;
  std::vector<Graph::Edge> effects;
  for (const Change& change : changes) {
    for (const std::uint32_t cause : causes_.from(static_cast<std::uint32_t>(first + changed.size()))) {
      causes.targets.push_back(place_of(cause));
      effects.emplace_back(causes.targets.back(), place_of(change.value));
    }
    causes.close_node();
    changed.push_back(place_of(change.value));
  }
  for (const std::uint32_t value : values) places_[value] = none;
  const Components components(Graph::of(values.size(), effects));

  struct Course {
    std::uint32_t cells = 0;
    // The latest round in which something outside took part, or else the first that is looked at.
    std::uint32_t pushed_in = 0;
    std::uint32_t longest_alone = 0;
  };
  std::vector<Course> courses(components.members.size());
  std::vector<bool> is_counted(values.size());
  for (std::uint32_t begin = 0, end = 0; begin < changes.size(); begin = end) {
    const std::uint32_t round = changes[begin].round;
    for (; end < changes.size() && changes[end].round == round; ++end) {
      const std::uint32_t own = components.of_node[changed[end]];
      const auto is_outside = [&](std::uint32_t cause) { return components.of_node[cause] != own; };
      if (courses[own].pushed_in == 0 || causes.from(end).empty() || std::ranges::any_of(causes.from(end), is_outside))
        courses[own].pushed_in = round;
    }
    for (std::uint32_t i = begin; i < end; ++i) {
      if (!changes[i].is_cell) continue;
      Course& course = courses[components.of_node[changed[i]]];
      course.longest_alone = std::max(course.longest_alone, round - course.pushed_in);
      if (!is_counted[changed[i]]) ++course.cells;
      is_counted[changed[i]] = true;
    }
  }

  std::map<std::uint32_t, Loop> endless;
  std::vector<std::uint32_t> place_in_loop(values.size());
  for (std::uint32_t component = 0; component < courses.size(); ++component) {
    if (courses[component].longest_alone <= courses[component].cells) continue;
    Loop& loop = endless[component];
    for (const std::uint32_t member : components.members.from(component)) {
      place_in_loop[member] = static_cast<std::uint32_t>(loop.values.size());
      loop.values.push_back(values[member]);
    }
  }
  for (const auto& [cause, effect] : effects) {
    const auto loop = endless.find(components.of_node[cause]);
    if (loop != endless.end() && components.of_node[effect] == loop->first)
      loop->second.effects.emplace_back(place_in_loop[cause], place_in_loop[effect]);
  }
  for (auto& [component, loop] : endless) loops.push_back(std::move(loop));
}

}  // namespace tabard
