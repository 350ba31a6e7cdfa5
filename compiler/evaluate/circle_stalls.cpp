#include "evaluate/circle_stalls.h"

#include <algorithm>
#include <iterator>

namespace tabard {
namespace {

using Id = CircleValues::Id;

class StallFinder {
 public:
  StallFinder(const CircleValues& values, std::span<const Stall* const> earlier)
      : values_(values), earlier_(earlier), stalls_(values.size()), next_(values.size(), HashIndex::none) {}

  void run(Stalls& all) {
    find_waits(all);
    lead_to_ends();
    lead_to_circles();
    for (Id id = 0; id < values_.size(); ++id) {
      Stall* stall = stalls_[id];
      if (stall == nullptr) continue;
      for (const Id wait : waits_.from(id)) {
        if (wait != next_[id] && stall->waits.size() < Stall::most_named) stall->waits.push_back(stalls_[wait]);
      }
      stall->wait_count += waits_.from(id).size();
      if (id < earlier_.size()) all.attach((*stall->record)[stall->field->index], *stall);
    }
  }

 private:
  // What a `let` keeps is read only once, perhaps where it did not yet matter; hence the second try.
  std::vector<Id> waits_of(Id id) const {
    std::vector<std::pair<std::string, Id>> waits;
    for (const bool needs_decisive : {true, false}) {
      for (const CircleValues::Read& read : values_.reads_of(id)) {
        if (stalls_[read.source] != nullptr && (read.is_decisive || !needs_decisive))
          waits.emplace_back("", read.source);
      }
      if (!waits.empty() || !values_[id].is_circular) break;
    }
    if (waits.size() > 1) {
      for (auto& [name, wait] : waits) name = values_.name_of(wait);
      std::ranges::sort(waits);
    }
    std::vector<Id> ids;
    ids.reserve(waits.size());
    for (const auto& [name, wait] : waits) ids.push_back(wait);
    return ids;
  }

  void find_waits(Stalls& all) {
    const auto add = [&](Id id) {
      stalls_[id] = &(all.add() = {values_[id].record, values_[id].field, values_[id].shared});
    };
    std::vector<Id> between;
    for (Id id = 0; id < values_.size(); ++id) {
      const CircleValues::Node& node = values_[id];
      if (node.is_circular && node.changes == 0 && node.value.is_known()) add(id);
      if (!node.is_circular && node.state == CircleValues::Node::State::fresh) between.push_back(id);
    }
    // Each was worked out after those that it read.
    std::ranges::sort(between, {}, [&](Id id) { return values_[id].end_read; });
    for (const Id id : between) {
      if (!waits_of(id).empty()) add(id);
    }
    for (Id id = 0; id < values_.size(); ++id) {
      if (stalls_[id] != nullptr) std::ranges::copy(waits_of(id), std::back_inserter(waits_.targets));
      waits_.close_node();
    }
  }

  void follow(Id id, const Stall& next) {
    stalls_[id]->waits = {&next};
    stalls_[id]->end = next.end;
    stalls_[id]->distance = next.distance + 1;
  }

  // Outward from those that waited for nothing here, a layer at a time, so that each takes a shortest way.
  void lead_to_ends() {
    std::vector<Graph::Edge> edges;
    std::vector<Id> layer;
    for (Id id = 0; id < values_.size(); ++id) {
      if (stalls_[id] == nullptr) continue;
      for (const Id wait : waits_.from(id)) edges.emplace_back(wait, id);
      if (id < earlier_.size() && earlier_[id] != nullptr) {
        follow(id, *earlier_[id]);
        stalls_[id]->wait_count = 1;
      } else if (waits_.from(id).empty()) {
        stalls_[id]->end = stalls_[id];
      }
      if (stalls_[id]->end != nullptr) layer.push_back(id);
    }
    const Graph waiters = Graph::of(values_.size(), edges);
    while (!layer.empty()) {
      std::vector<Id> outer;
      for (const Id id : layer) {
        for (const Id waiter : waiters.from(id)) {
          if (stalls_[waiter]->end != nullptr || next_[waiter] != HashIndex::none) continue;
          next_[waiter] =
              *std::ranges::find_if(waits_.from(waiter), [&](Id wait) { return stalls_[wait]->end != nullptr; });
          outer.push_back(waiter);
        }
      }
      for (const Id id : outer) follow(id, *stalls_[next_[id]]);
      layer = std::move(outer);
    }
  }

  // The rest wait only for each other, so following each one's first wait must lead round.
  void lead_to_circles() {
    for (Id id = 0; id < values_.size(); ++id) {
      if (stalls_[id] == nullptr) continue;
      std::vector<Id> way;
      Id at = id;
      for (; stalls_[at]->end == nullptr && next_[at] == HashIndex::none; at = next_[at]) {
        next_[at] = waits_.from(at)[0];
        way.push_back(at);
      }
      for (; stalls_[at]->end == nullptr; way.pop_back()) {
        stalls_[way.back()]->waits = {stalls_[next_[way.back()]]};
        stalls_[way.back()]->end = stalls_[way.back()];
      }
      for (; !way.empty(); way.pop_back()) follow(way.back(), *stalls_[next_[way.back()]]);
    }
  }

  const CircleValues& values_;
  std::span<const Stall* const> earlier_;
  // By value: its stall, if it has one; what it waited for, by name; and which of those its explanation follows.
  std::vector<Stall*> stalls_;
  Graph waits_;
  std::vector<Id> next_;
};

}  // namespace

void note_stalls(const CircleValues& values, std::span<const Stall* const> earlier, Stalls& stalls) {
  StallFinder(values, earlier).run(stalls);
}

}  // namespace tabard
