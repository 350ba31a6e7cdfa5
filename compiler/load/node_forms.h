// What the record reader asks of a node's form, for plain values and collections alike.
#pragma once

#include <cstdint>

#include "database/value.h"
#include "read/node.h"

namespace tabard {

inline bool has_child_elements(const Node& node) {
  for (const Node& child : node) {
    if (child.kind == NodeKind::element) return true;
  }
  return false;
}

// An attribute that the content's author did not write as a value.
inline bool is_incidental(const Node& node) { return node.is_implied_attribute() || is_reserved_attribute(node); }

inline bool is_empty(const Node& node) {
  if (node.kind == NodeKind::null) return true;
  if (node.kind == NodeKind::variable || node.is_container() || !node.text.empty()) return false;
  return node.first_child == nullptr || is_nil(node);
}

inline bool holds(const Node& outer, const Node* inner) {
  if (&outer == inner) return true;
  for (const Node& child : outer) {
    if (holds(child, inner)) return true;
  }
  return false;
}

inline Value absent(Range position, std::uint8_t marks = 0) {
  Value value = Value().at(position);
  value.marks = marks;
  return value;
}

}  // namespace tabard
