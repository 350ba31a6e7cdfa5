#include "read/unpivot.h"

#include <algorithm>
#include <vector>

#include "read/path.h"

namespace tabard {

void unpivot(const Node& row, std::span<const std::string> kept, const std::function<void(const Node&)>& take) {
  const auto is_kept = [&](const Node& cell) {
    return std::ranges::any_of(kept,
                               [&](const std::string& name) { return same_name(name, cell.name, NameMatch::header); });
  };
  std::vector<Node> parts(2);
  for (const Node& cell : row) {
    if (is_kept(cell)) parts.push_back(cell);
  }
  for (const Node& cell : row) {
    if (is_kept(cell)) continue;
    parts[0] = {
        .name = "column", .text = cell.name, .name_position = cell.name_position, .position = cell.name_position};
    parts[1] = cell;
    parts[1].name = "value";
    Node record{.position = cell.position.length > 0 ? cell.position : row.position, .kind = NodeKind::map};
    ChildAppender children(record);
    for (Node& part : parts) children.add(&part);
    take(record);
  }
}

}  // namespace tabard
