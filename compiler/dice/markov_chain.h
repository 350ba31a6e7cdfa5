// What becomes of a run that moves from state to state by chance, until it meets a final one.
#pragma once

#include <optional>

#include "base/graph.h"
#include "dice/elimination.h"

namespace tabard {

// Every state can be reached from the start. Those that a run reaches only as its limit stops it have no moves.
struct StateGraph {
  std::vector<Move> start;
  Graph moves;
  // Beside the targets of `moves`.
  std::vector<double> chances;
  std::vector<bool> is_final;
  // The most steps that a run takes.
  std::optional<std::int64_t> limit;
};

// Each figure is worked out when it is first asked for.
class MarkovChain {
 public:
  // By state.
  struct Run {
    // The mean number of steps that are taken from it, and the chance that it is the last.
    std::vector<double> visits, ends;
  };

  explicit MarkovChain(StateGraph graph);

  // The first of the states from which no final one can be reached, and that a run comes back to for ever.
  std::optional<std::uint32_t> stuck() const { return stuck_; }
  // A coin.
  Result<Distribution> finished(Budget& budget);
  // These two need a chain that is not stuck.
  Result<const Run*> run(Budget& budget);
  Result<Distribution> steps(Budget& budget);

 private:
  std::span<const double> chances_from(std::uint32_t state) const;
  bool is_closed(std::uint32_t component) const;
  Result<std::vector<double>> visits_in(std::uint32_t component, const Run& run, Budget& budget);
  Result<Run> solve(Budget& budget);
  // Follows the run step by step. `stops` gets the chance of each number of steps.
  Result<Run> follow(std::vector<Outcome>& stops, Budget& budget) const;

  StateGraph graph_;
  Components components_;
  bool has_circle_ = false;
  std::optional<std::uint32_t> stuck_;
  // By state: its place among the members of its component.
  std::vector<std::uint32_t> places_;
  std::optional<Run> run_;
  std::vector<Outcome> stops_;
};

}  // namespace tabard
