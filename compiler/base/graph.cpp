#include "base/graph.h"

#include <algorithm>
#include <numeric>

namespace tabard {

Graph Graph::of(std::size_t nodes, std::span<const Edge> edges) {
  Graph graph{std::vector<std::uint32_t>(nodes + 1), std::vector<std::uint32_t>(edges.size())};
  for (const Edge& edge : edges) ++graph.first[edge.first + 1];
  std::partial_sum(graph.first.begin(), graph.first.end(), graph.first.begin());
  std::vector<std::uint32_t> next = graph.first;
  for (const auto& [source, target] : edges) graph.targets[next[source]++] = target;
  return graph;
}

// Tarjan's method, with a path of its own, since that may be as long as the graph is large.
Components::Components(const Graph& graph) {
  constexpr std::uint32_t none = UINT32_MAX;
  struct Visit {
    std::uint32_t node, next_edge, lowest;
  };
  of_node.assign(graph.size(), none);
  // A node that was met, and has no component yet, stands in `open` at this place.
  std::vector<std::uint32_t> place(graph.size(), none);
  std::vector<std::uint32_t> open;
  std::vector<Visit> path;
  const auto enter = [&](std::uint32_t node) {
    place[node] = static_cast<std::uint32_t>(open.size());
    open.push_back(node);
    path.push_back({node, graph.first[node], place[node]});
  };
  for (std::uint32_t root = 0; root < graph.size(); ++root) {
    if (place[root] == none) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.next_edge < graph.first[visit.node + 1]) {
        const std::uint32_t target = graph.targets[visit.next_edge++];
        if (place[target] == none) {
          enter(target);
        } else if (of_node[target] == none) {
          visit.lowest = std::min(visit.lowest, place[target]);
        }
        continue;
      }
      const Visit left = visit;
      path.pop_back();
      if (left.lowest < place[left.node]) {
        path.back().lowest = std::min(path.back().lowest, left.lowest);
        continue;
      }
      for (const std::uint32_t node : std::span(open).subspan(left.lowest)) {
        of_node[node] = members.size();
        members.targets.push_back(node);
      }
      members.close_node();
      open.resize(left.lowest);
    }
  }
}

}  // namespace tabard
