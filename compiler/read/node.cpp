#include "read/node.h"

#include "base/text.h"

namespace tabard {

Node* copy_tree(const Node& node, Arena& arena) {
  Node* copy = arena.make(node);
  copy->name = arena.copy(node.name);
  copy->text = arena.copy(node.text);
  copy->first_child = copy->next = nullptr;
  if (node.tag != nullptr) copy->tag = copy_tree(*node.tag, arena);
  ChildAppender children(*copy);
  for (const Node& child : node) children.add(copy_tree(child, arena));
  return copy;
}

bool is_reserved_attribute(const Node& node) {
  const std::string_view name = node.name;
  return node.is_attribute && (name == "xmlns" || name.starts_with("xmlns:") || name.starts_with("xml:") ||
                               name.starts_with("xsi:") || name.ends_with(":nil"));
}

bool is_nil(const Node& node) {
  for (const Node* child = node.first_child; child != nullptr && child->is_attribute; child = child->next) {
    if (child->name.ends_with(":nil")) return trim(child->text) == "true" || trim(child->text) == "1";
  }
  return false;
}

}  // namespace tabard
