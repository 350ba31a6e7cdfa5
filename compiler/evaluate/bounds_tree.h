// Finds the items of a list that lie at or under a bound in each of several measures, as a rule of dominance asks. It
// is a k-d tree whose nodes know their first item, so that items come in the list's order, and a search that stops
// early is short.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tabard {

class BoundsTree {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  BoundsTree() = default;
  // `measures` has `width` numbers for each item of the list. They may be infinite.
  BoundsTree(std::size_t width, std::vector<double> measures) : width_(width), measures_(std::move(measures)) {}

  bool is_empty() const { return width_ == 0; }
  // Makes a tree of some of the items, and returns its root.
  std::uint32_t plant(std::span<const std::uint32_t> items);

  class Search {
   public:
    Search(const BoundsTree& tree, std::uint32_t root, std::span<const double> bounds);
    // In rising order, and then `none`.
    std::uint32_t next();

   private:
    // A node, or with `none` for that, just the item.
    struct Lead {
      std::uint32_t first_item, node;
      bool operator<(const Lead& other) const { return first_item > other.first_item; }
    };
    void follow(const std::vector<double>& measures, std::uint32_t row, Lead lead);

    const BoundsTree& tree_;
    std::span<const double> bounds_;
    std::vector<Lead> leads_;
  };

 private:
  struct Node {
    // Its items are these of `items_`.
    std::uint32_t begin, end;
    std::uint32_t first_item = none;
    // Unless it is a leaf, the next node is its other child.
    std::uint32_t second_child = none;
  };
  std::uint32_t grow(std::uint32_t begin, std::uint32_t end, std::size_t measure);

  std::size_t width_ = 0;
  std::vector<double> measures_;
  std::vector<std::uint32_t> items_;
  std::vector<Node> nodes_;
  // For each node, the least of each measure.
  std::vector<double> least_;
};

}  // namespace tabard
