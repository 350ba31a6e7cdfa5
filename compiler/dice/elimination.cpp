// States are taken out one by one, and what led into each is led on to where that leads. The chance to leave a state is
// always summed from its moves, and never taken from 1 (the method of Grassmann, Taksar and Heyman), so a chain of 1e9
// steps is as exact as one of ten.
#include "dice/elimination.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

namespace tabard {
namespace {

class Elimination {
 public:
  Elimination(Component component, Budget& budget)
      : left_(std::move(component)),
        budget_(budget),
        sources_(size()),
        source_counts_(size()),
        is_gone_(size()),
        shares_(size()),
        seen_by_(size(), UINT64_MAX) {
    for (std::uint32_t state = 0; state < size(); ++state) {
      for (const Move& move : left_.moves[state]) add_source(move.state, state);
    }
  }

  Result<std::vector<double>> solve() {
    for (std::uint32_t state = 0; state < size(); ++state) queue_.emplace(cost_of(state), state);
    while (pivots_.size() < size() && !is_dense() && !budget_.is_spent()) {
      const auto [cost, state] = queue_.top();
      queue_.pop();
      if (!is_gone_[state] && cost == cost_of(state)) take_out(state);
    }
    const std::size_t rest = size() - pivots_.size();
    if (!budget_.spend(rest * rest / 96 * rest + rest * rest / 2)) return budget_.failure();
    take_out_densely();

    std::vector<double> visits(size());
    for (auto pivot = pivots_.rbegin(); pivot != pivots_.rend(); ++pivot) {
      double arrivals = left_.entries[pivot->state];
      for (const Move& arrival : pivot->arrivals) arrivals += visits[arrival.state] * arrival.chance;
      visits[pivot->state] = arrivals / pivot->leaves;
    }
    return visits;
  }

 private:
  // A state as it was when it was taken out.
  struct Pivot {
    std::uint32_t state;
    double leaves;
    // Each names the state that it comes from.
    std::vector<Move> arrivals;
  };
  using Choice = std::pair<std::size_t, std::uint32_t>;

  std::size_t size() const { return left_.exits.size(); }
  // The most moves that taking it out can add.
  std::size_t cost_of(std::uint32_t state) const { return source_counts_[state] * left_.moves[state].size(); }
  bool is_dense() const { return move_count_ * 8 > (size() - pivots_.size()) * (size() - pivots_.size()); }

  void add_source(std::uint32_t state, std::uint32_t source) {
    sources_[state].push_back(source);
    ++source_counts_[state];
    ++move_count_;
  }

  void take_out(std::uint32_t state) {
    const std::vector<Move> onward = std::move(left_.moves[state]);
    Pivot& pivot = pivots_.emplace_back(Pivot{state, left_.exits[state]});
    is_gone_[state] = true;
    for (const Move& move : onward) pivot.leaves += move.chance;
    for (const Move& move : onward) {
      shares_[move.state] = move.chance / pivot.leaves;
      left_.entries[move.state] += left_.entries[state] * shares_[move.state];
      --source_counts_[move.state];
    }
    move_count_ -= onward.size() + source_counts_[state];
    for (const std::uint32_t source : std::exchange(sources_[state], {})) {
      if (!is_gone_[source] && !budget_.is_spent()) bypass(source, pivot, onward);
    }
    for (const Move& move : onward) {
      shares_[move.state] = 0;
      queue_.emplace(cost_of(move.state), move.state);
    }
    budget_.spend(16 + onward.size() * 4);
  }

  void bypass(std::uint32_t source, Pivot& pivot, const std::vector<Move>& onward) {
    std::vector<Move>& moves = left_.moves[source];
    std::swap(*std::ranges::find(moves, pivot.state, &Move::state), moves.back());
    const double chance = moves.back().chance;
    moves.pop_back();
    pivot.arrivals.push_back({source, chance});
    left_.exits[source] += chance * (left_.exits[pivot.state] / pivot.leaves);
    const std::size_t before = moves.size();
    seen_by_[source] = ++bypasses_;
    for (Move& move : moves) {
      move.chance += chance * shares_[move.state];
      seen_by_[move.state] = bypasses_;
    }
    for (const Move& move : onward) {
      if (seen_by_[move.state] == bypasses_) continue;
      moves.push_back({move.state, chance * shares_[move.state]});
      add_source(move.state, source);
    }
    queue_.emplace(cost_of(source), source);
    budget_.spend(4 + (before + onward.size()) / 6 + (moves.size() - before) * 2);
  }

  // The same for all that are left, in a full table, where a move costs a tenth as much.
  void take_out_densely() {
    std::vector<std::uint32_t> states;
    std::vector<std::size_t> place(size());
    for (std::uint32_t state = 0; state < size(); ++state) {
      place[state] = states.size();
      if (!is_gone_[state]) states.push_back(state);
    }
    const std::size_t count = states.size();
    std::vector<double> table(count * count);
    for (std::size_t i = 0; i < count; ++i) {
      for (const Move& move : left_.moves[states[i]]) table[i * count + place[move.state]] = move.chance;
    }
    for (std::size_t last = count; last-- > 0;) {
      const std::uint32_t state = states[last];
      double* shares = &table[last * count];
      Pivot& pivot = pivots_.emplace_back(Pivot{state, std::accumulate(shares, shares + last, left_.exits[state])});
      for (std::size_t j = 0; j < last; ++j) {
        shares[j] /= pivot.leaves;
        left_.entries[states[j]] += left_.entries[state] * shares[j];
      }
      for (std::size_t i = 0; i < last; ++i) {
        double* row = &table[i * count];
        const double chance = row[last];
        if (chance == 0) continue;
        pivot.arrivals.push_back({states[i], chance});
        left_.exits[states[i]] += chance * (left_.exits[state] / pivot.leaves);
        for (std::size_t j = 0; j < last; ++j) row[j] += chance * shares[j];
      }
    }
  }

  Component left_;
  Budget& budget_;
  // By state. `sources_` also holds those that are gone, which `source_counts_` leaves out.
  std::vector<std::vector<std::uint32_t>> sources_;
  std::vector<std::size_t> source_counts_;
  std::vector<bool> is_gone_;
  // Where the state that is being taken out leads; otherwise 0.
  std::vector<double> shares_;
  std::vector<std::uint64_t> seen_by_;
  std::uint64_t bypasses_ = 0;
  std::size_t move_count_ = 0;
  // Cheapest first. A choice whose cost is out of date is passed over.
  std::priority_queue<Choice, std::vector<Choice>, std::greater<>> queue_;
  std::vector<Pivot> pivots_;
};

}  // namespace

Result<std::vector<double>> count_visits(Component component, Budget& budget) {
  return Elimination(std::move(component), budget).solve();
}

}  // namespace tabard
