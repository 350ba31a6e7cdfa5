#include "infer/column.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"

namespace tabard {
namespace {

bool is_own(const Node& child) { return !child.is_implied_attribute() && !is_reserved_attribute(child); }

}  // namespace

bool has_parts(const Node& node) {
  if (node.kind == NodeKind::map || (node.is_implied && node.tag != nullptr)) return true;
  for (const Node& child : node) {
    if (node.kind == NodeKind::element && is_own(child)) return !is_nil(node);
  }
  return false;
}

bool is_blank(const Node& node) {
  if (node.kind == NodeKind::null || node.kind == NodeKind::error) return true;
  const std::string_view text = node.kind == NodeKind::element ? trim(node.text) : node.text;
  return text.empty() && node.kind != NodeKind::list && !has_parts(node);
}

bool Column::is_plain() const {
  return !is_repeated() &&
         std::ranges::none_of(nodes, [](const Node* node) { return node->kind == NodeKind::list || has_parts(*node); });
}

bool Column::is_repeated() const {
  const bool are_pairs = nodes.size() == holders.size() + repeated;
  return repeated > 0 && !(are_pairs && is_lone(repeated, holders.size()));
}

std::vector<Column> columns_of(const Nodes& records, Arena& arena) {
  std::vector<Column> columns;
  std::unordered_map<std::string_view, std::size_t> numbers;
  std::vector<std::uint32_t> last_repeater;
  const auto add = [&](const Node& node, std::uint32_t holder) {
    const auto [number, is_new] = numbers.try_emplace(node.name, columns.size());
    if (is_new) {
      columns.push_back({node.name});
      last_repeater.push_back(UINT32_MAX);
    }
    if (is_blank(node)) return;
    Column& column = columns[number->second];
    if (column.holders.empty() || column.holders.back() != holder) {
      column.holders.push_back(holder);
    } else if (!node.repeatable && !column.nodes.back()->repeatable) {
      return;
    } else if (std::exchange(last_repeater[number->second], holder) != holder) {
      ++column.repeated;
    }
    column.nodes.push_back(&node);
  };

  // An empty element is no value, but beside a record of its name it is a second record.
  const auto add_empty_repeat = [&](const Node& node, std::uint32_t holder) {
    const std::size_t number = numbers.at(node.name);
    Column& column = columns[number];
    const bool is_beside_record =
        !column.holders.empty() && column.holders.back() == holder && has_parts(*column.nodes.back());
    if (is_beside_record && std::exchange(last_repeater[number], holder) != holder) ++column.repeated;
  };

  for (std::uint32_t i = 0; i < records.size(); ++i) {
    const Node& record = *records[i];
    bool has_elements = false;
    for (const Node& child : record) {
      has_elements = has_elements || child.kind == NodeKind::element;
      if (is_own(child)) add(child, i);
    }
    for (const Node& child : record) {
      if (child.kind == NodeKind::element && is_own(child) && is_blank(child)) add_empty_repeat(child, i);
    }
    if (record.kind == NodeKind::element && !trim(record.text).empty() && !has_elements)
      add(*arena.make(Node{.name = "$text", .text = record.text}), i);
  }
  return columns;
}

const Column* find_column(const std::vector<Column>& columns, std::string_view name) {
  const auto found = std::ranges::find(columns, name, &Column::name);
  return found != columns.end() ? &*found : nullptr;
}

std::string_view text_under(const Node& record, std::string_view name) {
  const Node* child = record.child(name);
  if (child == nullptr && name == tag_name) child = record.tag;
  return child != nullptr && !is_blank(*child) && child->first_child == nullptr ? child->text : "";
}

Counts count_texts(const Nodes& nodes) {
  Counts counts;
  for (const Node* node : nodes) ++counts[node->text];
  return counts;
}

bool is_lone(std::size_t odd, std::size_t all) { return odd == 1 ? all >= 10 : odd > 0 && odd <= 3 && all >= odd * 50; }

}  // namespace tabard
