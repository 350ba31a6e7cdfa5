#include "read/record_finder.h"

#include <algorithm>

#include "base/suggest.h"

namespace tabard {

RecordFinder::RecordFinder(Requests requests, bool is_xml, const RecordSink& sink, ReadReport& report)
    : requests_(requests), is_xml_(is_xml), sink_(sink), report_(report), levels_(1) {
  const Step any{"*", true};
  for (const Request& request : requests) {
    if (request.records == nullptr) {
      steps_.push_back(is_xml ? std::vector{any, any} : Path::of_name(request.table).steps);
    } else {
      steps_.push_back(is_xml && request.records->steps.empty() ? std::vector{any} : request.records->steps);
      if (is_xml && request.records->whole) steps_.back()[0].selectors = request.records->whole->selectors;
      if (!steps_.back().empty() && steps_.back().back().is_any_depth()) steps_.back().push_back(any);
    }
    if (is_xml) levels_[0].states.push_back({static_cast<std::uint32_t>(steps_.size() - 1), 0});
  }
}

void RecordFinder::add(State state, Level& level) {
  if (std::ranges::find(level.states, state) == level.states.end()) level.states.push_back(state);
}

// `state.step` has matched the child.
void RecordFinder::arrive(State state, const Child& child, Level& level) {
  const std::vector<Step>& steps = steps_[state.request];
  if (state.step + 1 < steps.size()) return add({state.request, state.step + 1}, level);
  const bool holds_entries = child.kind == NodeKind::map && requests_[state.request].reads_keys &&
                             !steps[state.step].is_glob && steps[state.step].selectors.empty() && !child.name.empty();
  if (child.kind == NodeKind::list ? !child.name.empty() : holds_entries) {
    add({state.request, 0, State::Stage::children}, level);
  } else if (std::ranges::find(level.records, state.request) == level.records.end()) {
    level.records.push_back(state.request);
  }
}

void RecordFinder::note_missed_selector(const Step& step, const Node& node, NameMatch match, Level& level) {
  if (level.label.by == Unselected::By::selector) return;
  const Selector& missed =
      *std::ranges::find_if(step.selectors, [&](const Selector& one) { return one.find(node, match) == nullptr; });
  if (const Node* found = Selector{missed.name, {}}.find(node, match)) {
    level.label = {Unselected::By::selector, std::string(found->text), missed.name};
    level.position = found->position;
  } else {
    level.label = {Unselected::By::missing_selector, missed.name};
  }
}

bool RecordFinder::searches_any_depth(const Level& level) const {
  return !level.states.empty() && std::ranges::all_of(level.states, [&](State state) {
    return state.stage == State::Stage::steps && steps_[state.request][state.step].is_any_depth();
  });
}

void RecordFinder::finish_child() {
  Level& parent = levels_[depth_];
  Level& child = levels_[depth_ + 1];
  const bool is_record = !child.records.empty();
  parent.has_records = parent.has_records || is_record;
  parent.holds_records = parent.holds_records || is_record || child.holds_records;
  if (child.is_taken) return;
  const bool was_searched = searches_any_depth(child);
  if (!was_searched || child.has_records) {
    for (const auto& [name, occurrences] : child.unselected) report_.unselected[name].add(occurrences);
  }
  if (depth_ > 0 && (child.states.empty() || (was_searched && !child.holds_records)))
    parent.unselected[child.label].add({child.position, 1});
}

void RecordFinder::leave() {
  --depth_;
  finish_child();
}

bool RecordFinder::advance(State state, const Child& child, const Level& parent, Level& level) {
  if (state.stage == State::Stage::children) {
    level.records.push_back(state.request);
    return true;
  }
  const NameMatch match = requests_[state.request].match;
  const Step& step = steps_[state.request][state.step];
  if (step.is_any_depth()) {
    add(state, level);
    return advance({state.request, state.step + 1}, child, parent, level);
  }
  if (state.stage == State::Stage::steps) {
    const bool matches = parent.is_list ? step.matches_item(parent.children) : step.matches(child.name, match);
    // A name is looked for in each item of a list.
    if (!matches && parent.is_list && !step.position) add(state, level);
    if (!matches) return true;
  }
  if (!step.selectors.empty()) {
    if (child.kind == NodeKind::list) {
      add({state.request, state.step, State::Stage::selecting}, level);
      return true;
    }
    if (child.node == nullptr) return false;
    if (!step.selects(*child.node, match)) {
      note_missed_selector(step, *child.node, match, level);
      return true;
    }
  }
  arrive(state, child, level);
  return true;
}

bool RecordFinder::start(std::uint32_t request, const Child& root, Level& level) {
  const Request& wanted = requests_[request];
  bool holds_records = wanted.records == nullptr && root.kind == NodeKind::list;
  if (wanted.records == nullptr && wanted.reads_keys && root.kind == NodeKind::map) {
    if (root.node == nullptr) return false;
    holds_records = Selector{wanted.table, {}}.find(*root.node, wanted.match) == nullptr;
  }
  if (wanted.records != nullptr && wanted.records->whole) {
    if (root.node == nullptr) return false;
    if (wanted.records->whole->selects(*root.node, wanted.match)) level.records.push_back(request);
  } else if (steps_[request].empty()) {
    level.records.push_back(request);
  } else {
    level.states.push_back({request, 0, holds_records ? State::Stage::children : State::Stage::steps});
  }
  return true;
}

bool RecordFinder::advance(const Child& child) {
  if (levels_.size() == depth_ + 1) levels_.emplace_back();
  const Level& parent = levels_[depth_];
  Level& level = levels_[depth_ + 1];
  level.states.clear();
  level.records.clear();
  level.is_list = child.kind == NodeKind::list;
  level.children = 0;
  level.has_records = level.holds_records = false;
  level.unselected.clear();
  level.label.by = Unselected::By::name;
  level.position = child.position;
  for (std::uint32_t request = 0; depth_ == 0 && !is_xml_ && request < requests_.size(); ++request) {
    if (!start(request, child, level)) return false;
  }
  if (!std::ranges::all_of(parent.states, [&](State state) { return advance(state, child, parent, level); }))
    return false;
  level.is_taken = parent.is_taken || !level.records.empty();
  if (!level.is_taken && level.label.by == Unselected::By::name)
    level.label = {Unselected::By::name, std::string(child.name)};
  return true;
}

RecordFinder::Action RecordFinder::enter(std::string_view name, NodeKind kind, Range position) {
  if (!advance({name, kind, nullptr, position}) || !levels_[depth_ + 1].records.empty()) return Action::build;
  ++levels_[depth_].children;
  if (levels_[depth_ + 1].states.empty()) {
    finish_child();
    return Action::skip;
  }
  ++depth_;
  return Action::descend;
}

std::string_view RecordFinder::meant_by(std::string_view name) const {
  for (const State& state : levels_[depth_].states) {
    const std::vector<Step>& steps = steps_[state.request];
    if (state.stage != State::Stage::steps || state.step + 1 != steps.size() || steps.back().is_glob) continue;
    // `<items>` beside `<item>` is a group, not a slip.
    if (name != steps.back().name + "s" && is_near_miss(name, steps.back().name)) return steps.back().name;
  }
  return {};
}

void RecordFinder::search(const Node& node) {
  advance({node.name, node.kind, &node, node.start()});
  ++levels_[depth_].children;
  const Level& level = levels_[++depth_];
  for (const std::uint32_t request : level.records) {
    // `weapons:` with nothing under it is no record, but `axe:` in a map of records is one.
    const bool is_entry = requests_[request].reads_keys && !node.name.empty() &&
                          (steps_[request].empty() || steps_[request].back().name != node.name);
    if (node.kind != NodeKind::null || is_entry) sink_.take(request, node);
  }
  for (const Node* child = level.states.empty() ? nullptr : node.first_child; child != nullptr; child = child->next) {
    if (!is_xml_ || child->kind == NodeKind::element) search(*child);
  }
  --depth_;
  // A plain value beside records is a setting of the file, such as its version.
  if (node.is_container() || node.kind == NodeKind::element || !level.records.empty()) finish_child();
}

}  // namespace tabard
