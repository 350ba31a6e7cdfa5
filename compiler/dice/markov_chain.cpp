#include "dice/markov_chain.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.h"

namespace tabard {

MarkovChain::MarkovChain(StateGraph graph)
    : graph_(std::move(graph)), components_(graph_.moves), places_(graph_.moves.size()) {
  for (std::uint32_t component = 0; component < components_.members.size(); ++component) {
    const std::span<const std::uint32_t> members = components_.members.from(component);
    for (std::uint32_t place = 0; place < members.size(); ++place) places_[members[place]] = place;
    const std::uint32_t first = std::ranges::min(members);
    has_circle_ = has_circle_ || members.size() > 1 || std::ranges::count(graph_.moves.from(first), first) > 0;
    if (!graph_.limit && !graph_.is_final[first] && is_closed(component))
      stuck_ = std::min(first, stuck_.value_or(first));
  }
}

std::span<const double> MarkovChain::chances_from(std::uint32_t state) const {
  return std::span(graph_.chances).subspan(graph_.moves.first[state], graph_.moves.from(state).size());
}

bool MarkovChain::is_closed(std::uint32_t component) const {
  return std::ranges::all_of(components_.members.from(component), [&](std::uint32_t state) {
    return std::ranges::all_of(graph_.moves.from(state),
                               [&](std::uint32_t next) { return components_.of_node[next] == component; });
  });
}

// Until a component is solved, `ends` holds what enters it.
Result<std::vector<double>> MarkovChain::visits_in(std::uint32_t component, const Run& run, Budget& budget) {
  const std::span<const std::uint32_t> members = components_.members.from(component);
  Component inside{std::vector<std::vector<Move>>(members.size()), std::vector<double>(members.size())};
  for (const std::uint32_t state : members) {
    inside.entries.push_back(run.ends[state]);
    const std::span<const std::uint32_t> targets = graph_.moves.from(state);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (components_.of_node[targets[i]] != component) {
        inside.exits[places_[state]] += chances_from(state)[i];
      } else if (targets[i] != state) {
        inside.moves[places_[state]].push_back({places_[targets[i]], chances_from(state)[i]});
      }
    }
  }
  if (members.size() == 1) return std::vector{inside.entries[0] / inside.exits[0]};
  return count_visits(std::move(inside), budget);
}

Result<MarkovChain::Run> MarkovChain::solve(Budget& budget) {
  Run run{std::vector<double>(places_.size()), std::vector<double>(places_.size())};
  for (const Move& move : graph_.start) run.ends[move.state] = move.chance;
  for (std::uint32_t component = components_.members.size(); component-- > 0;) {
    if (is_closed(component)) continue;
    const Result<std::vector<double>> visits = visits_in(component, run, budget);
    if (!visits) return visits.failure();
    for (const std::uint32_t state : components_.members.from(component)) {
      run.visits[state] = (*visits)[places_[state]];
      run.ends[state] = 0;
      if (!std::isfinite(run.visits[state])) return Failure{"its mean number of steps is too large for a real"};
      const std::span<const std::uint32_t> targets = graph_.moves.from(state);
      for (std::size_t i = 0; i < targets.size(); ++i) {
        if (components_.of_node[targets[i]] != component)
          run.ends[targets[i]] += std::max(run.visits[state] * chances_from(state)[i], least_chance);
      }
    }
  }
  return run;
}

Result<MarkovChain::Run> MarkovChain::follow(std::vector<Outcome>& stops, Budget& budget) const {
  Run run{std::vector<double>(places_.size()), std::vector<double>(places_.size())};
  // With a limit nothing is cut that a chance could show.
  const double negligible = graph_.limit ? least_chance * 1e10 : least_tail;
  std::vector<Move> now = graph_.start;
  std::vector<double> next(places_.size());
  std::vector<std::uint32_t> reached;
  for (std::int64_t step = 0; !now.empty(); ++step) {
    double ended = 0;
    double going = 0;
    for (const Move& at : now) (graph_.is_final[at.state] ? ended : going) += at.chance;
    const bool is_last = step == graph_.limit || (has_circle_ && going < negligible);
    if (ended > 0 && stops.size() <= limits::outcomes) stops.push_back({step, ended});
    if (is_last && going > 0) stops.push_back({graph_.limit.value_or(step), going});
    if (stops.size() > limits::outcomes && !graph_.limit) return too_many_outcomes();
    std::size_t moves = 0;
    for (const Move& at : now) {
      if (is_last || graph_.is_final[at.state]) {
        run.ends[at.state] += at.chance;
        continue;
      }
      run.visits[at.state] += at.chance;
      for (std::uint32_t i = graph_.moves.first[at.state]; i < graph_.moves.first[at.state + 1]; ++i, ++moves) {
        const std::uint32_t target = graph_.moves.targets[i];
        if (next[target] == 0) reached.push_back(target);
        next[target] += std::max(at.chance * graph_.chances[i], least_chance);
      }
    }
    if (!budget.spend(2 + now.size() / 2 + moves / 4)) return budget.failure();
    now.clear();
    for (const std::uint32_t state : reached) now.push_back({state, std::exchange(next[state], 0)});
    reached.clear();
  }
  return run;
}

Result<const MarkovChain::Run*> MarkovChain::run(Budget& budget) {
  if (run_) return &*run_;
  std::vector<Outcome> stops;
  Result<Run> made = graph_.limit ? follow(stops, budget) : solve(budget);
  if (!made) return made.failure();
  if (graph_.limit) stops_ = std::move(stops);
  return &run_.emplace(std::move(*made));
}

Result<Distribution> MarkovChain::finished(Budget& budget) {
  if (!graph_.limit && !stuck_) return Distribution::sure(1);
  const Result<const Run*> whole = run(budget);
  if (!whole) return whole.failure();
  double heads = 0;
  double tails = 0;
  for (std::size_t state = 0; state < places_.size(); ++state)
    (graph_.is_final[state] ? heads : tails) += (*whole)->ends[state];
  return Distribution::coin(heads, tails);
}

Result<Distribution> MarkovChain::steps(Budget& budget) {
  if (stops_.empty()) {
    std::vector<Outcome> stops;
    if (const Result<Run> followed = follow(stops, budget); !followed) return followed.failure();
    stops_ = std::move(stops);
  }
  if (stops_.size() > limits::outcomes) return too_many_outcomes();
  Mixture mixture(budget);
  for (const Outcome& stop : stops_) mixture.add(stop.value, stop.chance);
  return mixture.finish();
}

}  // namespace tabard
