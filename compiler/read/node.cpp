#include "read/node.h"

namespace tabard {

Node* copy_tree(const Node& node, Arena& arena) {
  Node* copy = arena.make(node);
  copy->name = arena.copy(node.name);
  copy->text = arena.copy(node.text);
  copy->first_child = copy->next = nullptr;
  ChildAppender children(*copy);
  for (const Node& child : node) children.add(copy_tree(child, arena));
  return copy;
}

}  // namespace tabard
