#include "evaluate/bounds_tree.h"

#include <algorithm>
#include <limits>

namespace tabard {

std::uint32_t BoundsTree::plant(std::span<const std::uint32_t> items) {
  const auto begin = static_cast<std::uint32_t>(items_.size());
  items_.insert(items_.end(), items.begin(), items.end());
  return grow(begin, static_cast<std::uint32_t>(items_.size()), 0);
}

std::uint32_t BoundsTree::grow(std::uint32_t begin, std::uint32_t end, std::size_t measure) {
  constexpr std::uint32_t most_in_leaf = 8;
  const auto number = static_cast<std::uint32_t>(nodes_.size());
  Node& node = nodes_.emplace_back(Node{begin, end});
  least_.resize(least_.size() + width_, std::numeric_limits<double>::infinity());
  const std::span<std::uint32_t> items = std::span(items_).subspan(begin, end - begin);
  for (const std::uint32_t item : items) {
    node.first_item = std::min(node.first_item, item);
    for (std::size_t i = 0; i < width_; ++i)
      least_[number * width_ + i] = std::min(least_[number * width_ + i], measures_[item * width_ + i]);
  }
  if (items.size() <= most_in_leaf) return number;

  const std::uint32_t half = (end - begin) / 2;
  std::ranges::nth_element(items, items.begin() + half, {},
                           [&](std::uint32_t item) { return std::pair(measures_[item * width_ + measure], item); });
  grow(begin, begin + half, (measure + 1) % width_);
  const std::uint32_t second = grow(begin + half, end, (measure + 1) % width_);
  nodes_[number].second_child = second;
  return number;
}

BoundsTree::Search::Search(const BoundsTree& tree, std::uint32_t root, std::span<const double> bounds)
    : tree_(tree), bounds_(bounds) {
  if (root != none) follow(tree.least_, root, {tree.nodes_[root].first_item, root});
}

void BoundsTree::Search::follow(const std::vector<double>& measures, std::uint32_t row, Lead lead) {
  for (std::size_t i = 0; i < bounds_.size(); ++i) {
    if (measures[row * tree_.width_ + i] > bounds_[i]) return;
  }
  leads_.push_back(lead);
  std::push_heap(leads_.begin(), leads_.end());
}

std::uint32_t BoundsTree::Search::next() {
  while (!leads_.empty()) {
    std::pop_heap(leads_.begin(), leads_.end());
    const Lead lead = leads_.back();
    leads_.pop_back();
    if (lead.node == none) return lead.first_item;
    const Node& node = tree_.nodes_[lead.node];
    if (node.second_child == none) {
      for (const std::uint32_t item : std::span(tree_.items_).subspan(node.begin, node.end - node.begin))
        follow(tree_.measures_, item, {item, none});
    } else {
      for (const std::uint32_t child : {lead.node + 1, node.second_child})
        follow(tree_.least_, child, {tree_.nodes_[child].first_item, child});
    }
  }
  return none;
}

}  // namespace tabard
