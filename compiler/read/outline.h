// All that a file holds, whether or not a field reads it, with where each thing ends: what edits are made on, and
// proved against. Maps, lists and elements have one view, of the whole document. A sheet has one for each request: its
// rows, each with all of its cells. Code has one, of its objects with their calls.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "base/arena.h"
#include "read/reader.h"

namespace tabard {

class Outline {
 public:
  struct Entry {
    const Node* node = nullptr;
    // Null at a root.
    const Entry* parent = nullptr;
    std::size_t view = 0;
  };

  // The file must outlive it.
  Outline(const SourceFile& file, Requests requests);

  bool is_read() const { return !report_.failed; }
  bool is_exact() const { return !report_.failed && !report_.is_inexact; }
  const std::vector<std::vector<const Node*>>& views() const { return views_; }
  // One for each view.
  Requests requests() const { return requests_; }

  // The nodes that start at a position, by their value or by their name. Through aliases, merged cells or several
  // views, one place may be many nodes. Cells and items that are left out have no place of their own.
  std::vector<const Entry*> at(Position position) const;

 private:
  void index(const Node& node, const Entry* parent, std::size_t view) const;

  const SourceFile& file_;
  std::vector<Request> requests_;
  ReadReport report_;
  Arena arena_;
  std::vector<std::vector<const Node*>> views_;
  // Made when they are first needed; `places_` is sorted.
  mutable std::deque<Entry> entries_;
  mutable std::vector<std::pair<Position, const Entry*>> places_;
};

}  // namespace tabard
