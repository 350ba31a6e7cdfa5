#include "infer/forms.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "infer/words.h"

namespace tabard {
namespace {

enum class Look : std::uint8_t { number, truth, text, list, record };

Look look_of(const Node& node) {
  if (node.kind == NodeKind::list) return Look::list;
  if (has_parts(node)) return Look::record;
  if (parse_real(trim(node.text))) return Look::number;
  return parse_boolean(trim(node.text)) ? Look::truth : Look::text;
}

// That of most of them.
Look usual_look(const Nodes& nodes) {
  std::map<Look, std::size_t> counts;
  for (const Node* node : nodes) ++counts[look_of(*node)];
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

}  // namespace

Forms forms_of(const Nodes& nodes) {
  Forms forms;
  for (const Node* node : nodes) {
    if (node->kind == NodeKind::list) {
      forms.lists.push_back(node);
    } else if (has_parts(*node)) {
      forms.records.push_back(node);
    } else {
      forms.plain.push_back(node);
    }
  }
  return forms;
}

bool are_entries(const std::vector<Column>& columns, bool are_keys) {
  std::map<Look, std::size_t> looks;
  std::set<std::uint32_t> holders;
  std::size_t most_holders = 0;
  std::size_t odd_names = 0;
  Counts inner_names;
  for (const Column& column : columns) {
    if (column.repeated > 0 || column.name == "$text") return false;
    const bool is_word = !column.name.empty() && identifier(column.name) == column.name && column.name.size() > 1;
    odd_names += is_word || is_one_of(column.name, "x y z w r g b a") ? 0 : 1;
    if (column.nodes.empty()) continue;
    ++looks[usual_look(column.nodes)];
    holders.insert(column.holders.begin(), column.holders.end());
    most_holders = std::max(most_holders, column.holders.size());
    for (const auto& [name, count] : count_names(forms_of(column.nodes).records)) ++inner_names[name];
  }
  if (columns.empty()) return true;
  if (looks.size() > 1)
    return odd_names * 2 > columns.size() && columns.size() > 4 && !looks.contains(Look::list) &&
           !looks.contains(Look::record);

  const bool are_records = looks.contains(Look::record);
  const auto is_usual = [&](const auto& entry) { return entry.second * 2 > columns.size(); };
  if (are_records && !inner_names.empty() && std::ranges::none_of(inner_names, is_usual)) return are_keys;
  const bool is_sparse = columns.size() >= 4 && most_holders * 4 <= holders.size() * 3;
  return are_keys || is_sparse || columns.size() > (are_records ? 3U : 40U) || odd_names * 2 > columns.size() ||
         (looks.contains(Look::truth) && columns.size() > 2);
}

std::string_view shorthand_in(const std::vector<Column>& columns, std::size_t records) {
  for (const Column& column : columns) {
    if (column.holders.size() == records && column.is_plain() && is_one_of(column.name, "id item name key value"))
      return column.name;
  }
  return {};
}

std::string_view unwrap_elements(Nodes& nodes, std::string_view name) {
  Nodes items;
  bool has_several = false;
  for (const Node* node : nodes) {
    if (node->kind != NodeKind::element || !trim(node->text).empty()) return {};
    for (const Node& child : *node) {
      if (child.kind != NodeKind::element || child.name != nodes[0]->first_child->name) return {};
      has_several = has_several || child.next != nullptr;
      if (!is_blank(child)) items.push_back(&child);
    }
  }
  if (items.empty()) return {};
  const std::string_view item = items[0]->name;
  if (!has_several && item != "li" && plural(item) != snake_case(name)) return {};
  nodes = std::move(items);
  return item;
}

bool has_one_of_each(const Nodes& lists, std::string_view by) {
  std::size_t repeats = 0;
  std::size_t long_lists = 0;
  for (const Node* list : by.empty() ? Nodes() : lists) {
    std::set<std::string> sorts;
    for (const Node& item : *list) repeats += sorts.insert(folded(text_under(item, by))).second ? 0 : 1;
    if (sorts.contains("") || list->kind != NodeKind::list) return false;
    long_lists += sorts.size() > 1 ? 1 : 0;
  }
  return long_lists > 0 && repeats * 200 <= long_lists;
}

bool is_misspelt(const Column& column, const std::vector<Column>& columns) {
  return column.holders.size() == 1 && std::ranges::any_of(columns, [&](const Column& usual) {
           return usual.holders.size() >= 8 && is_slip_for(column.name, usual.name) &&
                  !std::ranges::binary_search(usual.holders, column.holders[0]);
         });
}

std::set<std::string_view> find_shared_names(const Sorts& sorts, Arena& arena) {
  std::map<std::string_view, std::vector<Look>> looks;
  for (const Sort& sort : sorts.sorts) {
    for (const Column& column : columns_of(sort.records, arena)) {
      if (!column.nodes.empty()) looks[column.name].push_back(usual_look(column.nodes));
    }
  }
  std::set<std::string_view> shared;
  for (const auto& [name, seen] : looks) {
    const bool is_uniform = std::ranges::count(seen, seen[0]) == std::ssize(seen);
    // Records of one name may differ from sort to sort in all that they hold.
    const bool is_everywhere = seen.size() == sorts.sorts.size() && (seen[0] != Look::record || seen.size() < 4);
    if (is_uniform && (is_everywhere || (seen.size() * 3 > sorts.sorts.size() * 2 && seen[0] != Look::record)))
      shared.insert(name);
  }
  for (const Column& column : columns_of(sorts.untold, arena)) shared.insert(column.name);
  return shared;
}

}  // namespace tabard
