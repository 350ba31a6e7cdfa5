// What every reader makes of a record: a small tree of text with positions. No value has a type yet.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/arena.h"
#include "source/position.h"

namespace tabard {

enum class NodeKind : std::uint8_t {
  null,     // an empty cell, or YAML's and JSON's null; `text` is how it was spelt
  scalar,   // a value, an XML attribute or a cell
  map,      // children with names
  list,     // children without
  element,  // XML: children with names, text, or both
  error,    // a value that the file itself marks as broken, such as a workbook's #REF!; `text` says how
  variable  // a value that is only known when the game runs
};

// How a sheet's cell writes decimals, as far as that is known.
enum class DecimalMark : std::uint8_t { point, comma, unknown };

struct Node {
  std::string_view name;
  std::string_view text;
  Node* first_child = nullptr;
  Node* next = nullptr;
  // A YAML tag, as a scalar named `$tag`.
  const Node* tag = nullptr;
  // Both as they are written, with any quotes but those of an XML attribute. A container's `position` is what opens it,
  // and a value that is left out has that of its name.
  Range name_position, position;
  // In an outline: past all that belongs to it, such as a closing bracket or tag, or the alias that stands for it.
  Position end_position = Position::none;
  // For the loader: the last pass in which a field read this node, and its text.
  mutable std::uint32_t read_in = 0;
  mutable std::uint32_t text_read_in = 0;
  // Of a cell in an outline, from 1.
  std::uint16_t column : 15 = 0;
  // A workbook shows its number as a percentage.
  std::uint16_t is_percentage : 1 = 0;
  NodeKind kind = NodeKind::scalar;
  bool quoted : 1 = false;
  bool is_attribute : 1 = false;
  // A container that is written in brackets, not by indentation.
  bool is_bracketed : 1 = false;
  // Its name may repeat among its siblings, as an element's or a column's may and a key's may not.
  bool repeatable : 1 = false;
  // Typed into a sheet, where `1.200` may mean twelve hundred.
  bool typed_in_sheet : 1 = false;
  // The file only implies it: it is the empty value after a YAML tag, or, with `is_attribute`, what a
  // DOCTYPE supplies or a format keeps for itself.
  bool is_implied : 1 = false;
  // A DecimalMark. g++ 12 cannot initialise a bit-field of an enum's type here.
  std::uint8_t decimal_bits : 2 = 0;

  struct Iterator {
    const Node* node;
    const Node& operator*() const { return *node; }
    void operator++() { node = node->next; }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {first_child}; }
  static Iterator end() { return {nullptr}; }

  const Node* child(std::string_view wanted) const {
    const Node* found = first_child;
    while (found != nullptr && found->name != wanted) found = found->next;
    return found;
  }
  DecimalMark decimal_mark() const { return static_cast<DecimalMark>(decimal_bits); }
  void set_decimal_mark(DecimalMark mark) { decimal_bits = static_cast<std::uint8_t>(mark) & 3U; }
  bool is_implied_attribute() const { return is_implied && is_attribute; }
  bool is_container() const { return kind == NodeKind::map || kind == NodeKind::list; }
  // Where a finding about the node as a whole points: at its name if it has one.
  Range start() const { return first_known(name_position, position); }
};

// The step of a path that reads a tag, unless the node has a child of that name.
inline constexpr std::string_view tag_name = "$tag";
// The name under which a record of Unity's has its file's guid.
inline constexpr std::string_view guid_name = "$guid";

// An attribute that belongs to XML itself, such as a namespace's declaration, and not to the content.
bool is_reserved_attribute(const Node& node);
// An element that is marked `xsi:nil`, under whatever prefix.
bool is_nil(const Node& node);

// Adds children to a node, in order.
class ChildAppender {
 public:
  explicit ChildAppender(Node& parent) : end_(&parent.first_child) {
    while (*end_ != nullptr) end_ = &(*end_)->next;
  }
  Node& add(Node* child) {
    *end_ = child;
    child->next = nullptr;
    end_ = &child->next;
    return *child;
  }

 private:
  Node** end_;
};

// Copies the texts too.
Node* copy_tree(const Node& node, Arena& arena);

}  // namespace tabard
