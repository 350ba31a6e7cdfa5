// How often each state is left, among states that all lead to each other.
#pragma once

#include "dice/distribution.h"

namespace tabard {

struct Move {
  std::uint32_t state;
  double chance;
};

struct Component {
  // For each state: its moves to the others, at most one to each; the chance that it leaves them all; and the chance
  // that a run enters there. What is missing from the first two is the chance that it stays.
  std::vector<std::vector<Move>> moves;
  std::vector<double> exits, entries;
};

// The mean number of steps that a run takes from each state. Some state has an exit.
Result<std::vector<double>> count_visits(Component component, Budget& budget);

}  // namespace tabard
