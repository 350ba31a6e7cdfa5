// A directed graph over the numbers from 0, and its circles.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace tabard {

struct Graph {
  using Edge = std::pair<std::uint32_t, std::uint32_t>;

  // Each node keeps its edges in the order given.
  static Graph of(std::size_t nodes, std::span<const Edge> edges);

  std::uint32_t size() const { return static_cast<std::uint32_t>(first.size() - 1); }
  std::span<const std::uint32_t> from(std::uint32_t node) const {
    return std::span(targets).subspan(first[node], first[node + 1] - first[node]);
  }
  // The next node has the targets that were added since the last.
  void close_node() { first.push_back(static_cast<std::uint32_t>(targets.size())); }

  std::vector<std::uint32_t> first{0};
  std::vector<std::uint32_t> targets;
};

// The largest groups of nodes that all lead to each other. No edge leads to a component with a higher number.
struct Components {
  explicit Components(const Graph& graph);

  // From each component to its nodes.
  Graph members;
  std::vector<std::uint32_t> of_node;
};

}  // namespace tabard
