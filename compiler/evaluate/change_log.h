// What changed in each round of a circle, and because of what. It tells which values keep each other changing.
#pragma once

#include "base/graph.h"

namespace tabard {

class ChangeLog {
 public:
  struct Change {
    std::uint32_t value, round;
    // It is the cell of a `circular` field, and so takes a round; and it has changed before.
    bool is_cell, is_repeat;
  };
  // Values that lead to each other, and which caused a change of which, as places in `values`.
  struct Loop {
    std::vector<std::uint32_t> values;
    std::vector<Graph::Edge> effects;
  };

  // Rounds never fall.
  void add(const Change& change, std::span<const std::uint32_t> causes);

  // The loops whose cells, with no help from outside, still changed after one more round than they are many. Called
  // after each round, it finds each within a few times that many rounds, and all that are left if `is_last`. A loop may
  // be found again, and as part of a larger one.
  std::vector<Loop> find_loops(std::uint32_t round, bool is_last);

 private:
  void find_loops_from(std::size_t first, std::vector<Loop>& loops);

  std::vector<Change> changes_;
  // From each change to the values that caused it.
  Graph causes_;
  std::uint32_t last_repeat_ = 0;
  // By value: its place among those that are being looked at; none between looks.
  std::vector<std::uint32_t> places_;
};

}  // namespace tabard
