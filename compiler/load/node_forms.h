// What the record reader asks of a node's form, for plain values and collections alike.
#pragma once

#include <cstdint>

#include "database/value.h"
#include "read/node.h"
#include "schema/table.h"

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

// A tag alone, as in `- !Explode`, is a record that sets nothing.
inline bool is_bare_tag(const Node& node) { return node.is_implied && !node.is_attribute; }

inline Node as_empty_map(Node node) {
  node.kind = NodeKind::map;
  node.text = {};
  node.is_implied = false;
  return node;
}

// Where a variant is told by `$key`: whether a node is a record, and not the element or map of the field that holds it.
inline bool is_variant_entry(const Node& node, const Shape& holder, const Field& field) {
  const auto names_it = [&](const Path& path) {
    return !path.steps.empty() && !path.steps.back().is_glob &&
           path.steps.back().matches(node.name, NameMatch::any_case);
  };
  return holder.find_variant(node.name) != nullptr ||
         (node.name != field.name && std::ranges::none_of(field.from, names_it));
}

// Whether any cell of a sheet's row, or of a group of its columns, is filled.
inline bool has_filled_cell(const Node& node) {
  for (const Node& child : node) {
    if (has_filled_cell(child)) return true;
  }
  return !node.is_container() && !is_empty(node);
}

inline bool holds(const Node& outer, const Node* inner) {
  if (&outer == inner) return true;
  for (const Node& child : outer) {
    if (holds(child, inner)) return true;
  }
  return false;
}

// Absent, or a record that was read and has no value.
inline bool sets_nothing(const Value& value) {
  if (!value.is(ValueKind::record)) return value.is(ValueKind::absent);
  return std::ranges::all_of(value.record->shape->fields,
                             [&](const Field& field) { return sets_nothing((*value.record)[field.index]); });
}

inline Value absent(Range position, std::uint8_t marks = 0) {
  Value value = Value().at(position);
  value.marks = marks;
  return value;
}

}  // namespace tabard
