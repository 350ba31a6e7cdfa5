#include "tune/candidates.h"

#include <algorithm>
#include <cmath>

#include "tabard/dice.h"

namespace tabard {
namespace {

using Kind = ReadGraph::Kind;

constexpr std::size_t most_narrow_sources = 64;
constexpr std::size_t most_narrow_nodes = 2000;
constexpr std::size_t most_knobs = 64;

double size_of(const Value& value) {
  if (value.is(ValueKind::dice)) return std::abs(runtime::Dice(value.view()).mean());
  return value.is(ValueKind::integer) || value.is(ValueKind::real) ? std::abs(value.as_real()) : 0;
}

}  // namespace

void Candidates::turn_to(const Record* root) {
  root_ = root;
  own_ = root != nullptr ? knobs_.of(*root) : std::vector<const Knob*>();
  referred_.reset();
}

std::vector<ReadGraph::Id> Candidates::find_cells(Id start, std::vector<Id>* wide) {
  const ReadGraph& graph = values_.graph();
  std::vector<Id> cells;
  std::unordered_set<Id> seen;
  std::vector<Id> pending{start};
  for (std::size_t i = 0; i < pending.size(); ++i) {
    const ReadGraph::Node& node = graph[pending[i]];
    if (node.kind == Kind::stored && knobs_.is_varied(*node.field)) cells.push_back(pending[i]);
    const std::span<const Id> sources =
        node.kind == Kind::column ? graph.cells_of(*node.field) : values_.sources_of(pending[i]);
    if (wide != nullptr && i > 0 && (sources.size() > most_narrow_sources || i == most_narrow_nodes)) {
      wide->push_back(pending[i]);
      if (i == most_narrow_nodes) break;
      continue;
    }
    std::ranges::copy_if(sources, std::back_inserter(pending), [&](Id id) { return seen.insert(id).second; });
  }
  return cells;
}

// In a total, the largest value has to change the least. Each field has its share.
const std::vector<ReadGraph::Id>& Candidates::largest_behind(Id wide) {
  const auto [found, is_new] = largest_.try_emplace(wide);
  if (!is_new) return found->second;
  const ReadGraph& graph = values_.graph();
  std::vector<Id> cells = find_cells(wide, nullptr);
  std::ranges::stable_sort(cells, std::greater(),
                           [&](Id id) { return size_of((*graph[id].record)[graph[id].field->index]); });
  std::map<const Field*, std::size_t> counts;
  std::ranges::copy_if(cells, std::back_inserter(found->second),
                       [&](Id id) { return counts[graph[id].field]++ < most_knobs; });
  return found->second;
}

bool Candidates::is_referred_to(const Record& record) {
  constexpr std::size_t most_followed = 200;
  if (referred_) return referred_->contains(&record);
  std::unordered_set<const Record*>& referred = referred_.emplace();
  std::vector<const Record*> pending{root_};
  const auto follow = [&](const Value& value, const Type& /*type*/, const Field& /*holder*/) {
    if (value.is(ValueKind::record) && referred.insert(value.record).second) pending.push_back(value.record);
  };
  for (std::size_t i = 0; i < std::min(pending.size(), most_followed); ++i) {
    const Record& next = *pending[i];
    for (const Field& field : FieldsOf(next)) {
      if (!field.is_computed()) for_each_plain_value(next[field.index], *field.type, field, follow);
    }
  }
  return referred.contains(&record);
}

// A record that is dear beside the others is not mended by making those dear.
void Candidates::add(const Knob* knob, Found& found) {
  const bool is_own = std::ranges::count(own_, knob) > 0;
  std::vector<const Knob*>& list = is_own ? found.own : found.others;
  if (list.size() == most_knobs || std::ranges::count(list, knob) > 0) return;
  if (is_own || std::ranges::count(own_, knob->field, &Knob::field) == 0 || is_referred_to(*knob->owner))
    list.push_back(knob);
}

Candidates::Found Candidates::behind(Id node) {
  Found found;
  if (node == ReadGraph::none) return found;
  const ReadGraph& graph = values_.graph();
  const auto add_cell = [&](Id id) {
    const Record* root = root_of(*graph[id].record);
    found.reads_others = found.reads_others || root != root_;
    if (root == nullptr || (root != root_ && found.others.size() == most_knobs)) return;
    const bool is_rival =
        root != root_ && std::ranges::count(own_, graph[id].field, &Knob::field) > 0 && !is_referred_to(*root);
    if (is_rival) return;
    for (const Knob* knob : knobs_.of(*root, graph[id].record, graph[id].field)) add(knob, found);
  };
  std::vector<Id> wide;
  std::ranges::for_each(find_cells(node, &wide), add_cell);
  for (const Id one : wide) {
    for (const Id id : largest_behind(one)) {
      // The record's own value is likely to be among so many.
      for (const Knob* knob : own_) {
        if (knob->field == graph[id].field) add(knob, found);
      }
      add_cell(id);
    }
  }
  return found;
}

}  // namespace tabard
