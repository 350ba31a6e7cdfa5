// The part of the record reader that makes lists, maps and flags.
#include <algorithm>
#include <set>

#include "base/text.h"
#include "database/compare.h"
#include "database/key_index.h"
#include "load/node_forms.h"
#include "load/record_reader.h"
#include "read/unity/unity.h"

namespace tabard {
namespace {

// An item of a JSON or YAML list, whose place counts, unlike a repeated element's or a column's.
bool is_listed(const Node& node) {
  return node.name.empty() && !node.repeatable && node.name_position == Position::none;
}

// Whether `later` has no value but from the places that `earlier` has them from.
bool is_same_place(const Value& earlier, const Value& later) {
  if (later.is(ValueKind::absent)) return true;
  if (earlier.kind != later.kind) return false;
  if (later.is_collection()) return std::ranges::equal(earlier.items(), later.items(), is_same_place);
  if (!later.is(ValueKind::record)) return earlier.position == later.position;
  // What a record without a variant has is not read yet.
  const Shape& shape = *later.record->shape;
  if (earlier.record->shape != &shape || (shape.by != nullptr && (*later.record)[0].is(ValueKind::absent)))
    return false;
  return std::ranges::equal(std::span(&(*earlier.record)[0], shape.count_cells()),
                            std::span(&(*later.record)[0], shape.count_cells()), is_same_place);
}

// Keys and values in turn, from `iron=2;wood=1` or `iron 2 wood 1`.
std::vector<std::string_view> split_entries(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (const std::string_view part : split(text, separator)) {
    const std::size_t mark = part.find_first_of("=:");
    if (mark != npos) parts.push_back(trim(part.substr(0, mark)));
    if (!trim(part).empty()) parts.push_back(trim(part.substr(mark + 1)));
  }
  return parts;
}

}  // namespace

// A stretch of a node's text as a node of its own.
const Node& RecordReader::part_of(const Node& node, std::string_view text) {
  Node* part = scratch_.make(node);
  const bool opens_with_quote = node.quoted && node.kind == NodeKind::scalar;
  // A workbook's positions are whole cells, and any offset inside one still finds it.
  part->position = {
      advance(node.position, static_cast<std::size_t>(text.data() - node.text.data()) + (opens_with_quote ? 1 : 0)),
      text.size()};
  part->text = text;
  part->quoted = false;
  part->kind = text.empty() ? NodeKind::null : NodeKind::scalar;
  part->first_child = nullptr;
  return *part;
}

Value RecordReader::read_flags(Nodes nodes, const Type& type, const Field& field, const Trail& trail) {
  static const Field no_options;
  static const Type boolean{TypeKind::boolean};
  static const Type any_text{TypeKind::string};
  Value flags = absent(nodes[0]->position);
  const auto add = [&](const Value& flag) {
    if (flag.is(ValueKind::absent) || flags.is(ValueKind::unknown)) return;
    flags = (flag.is_known() ? Value::of_integer(flags.integer | flag.integer) : flag).at(flags.range());
  };
  for (const Node* node : nodes) {
    if (node->is_container()) add(Value::of_integer(0));
    if (node->kind == NodeKind::map ||
        (node->kind == NodeKind::element && node->first_child != nullptr && node->text.empty())) {
      for (const Node& entry : *node) {
        entry.read_in = pass_;
        if (is_reserved_attribute(entry)) continue;
        // `<flags><flag>fire</flag></flags>` lists them, and `<flags><fire/></flags>` names them.
        const bool is_item =
            entry.kind == NodeKind::element && !entry.text.empty() && type.enumeration->find(entry.name) == nullptr;
        const Node name{.text = entry.name, .position = entry.name_position};
        const Value flag = read_plain(is_item ? entry : name, type, field, trail);
        const bool is_bare = is_item || (entry.kind == NodeKind::element && is_empty(entry));
        const Value is_set =
            is_bare ? Value::of_boolean(true) : read_plain(entry, boolean, no_options, {&trail, entry.name});
        if (is_set.is(ValueKind::unknown)) {
          add(is_set);
        } else {
          add(is_set.integer != 0 || !flag.is_known() ? flag : Value::of_integer(0));
        }
      }
      continue;
    }
    std::vector<const Node*> items;
    collect_items(*node, any_text, field, items);
    for (const Node* item : items) add(read_plain(*item, type, field, trail));
  }
  return flags;
}

// `<tags><tag>a</tag><tag>b</tag></tags>`, as opposed to an element that is itself the item.
bool RecordReader::is_wrapper(const Node& node, const Type& element, const Field& field) {
  if (element.is(TypeKind::record) && is_named_by_key(*element.shape)) {
    return (node.kind == NodeKind::element || node.kind == NodeKind::map) && node.text.empty() &&
           !is_variant_entry(node, *element.shape, field);
  }
  if (node.kind != NodeKind::element || node.first_child == nullptr || !node.text.empty() || element.is(TypeKind::map))
    return false;
  // A plain item has no use for an attribute that a selector has read.
  const Node* first = node.first_child;
  while (first != nullptr && first->is_attribute &&
         (is_incidental(*first) || (first->read_in == pass_ && !element.is(TypeKind::record))))
    first = first->next;
  if (first == nullptr) return false;
  for (const Node* child = first; child != nullptr; child = child->next) {
    if (child->kind != NodeKind::element || child->name != first->name) return false;
  }
  if (!element.is(TypeKind::record)) return !element.is(TypeKind::list) || has_child_elements(*first);
  Plan& plan = plan_for(*element.shape);
  if (!variants_reading(*element.shape, first->name, true, plan.match()).empty()) return false;
  const PlanNode::Name& name = plan.look_up(plan.root(), first->name);
  return name.edges.empty() && !name.by_value && !name.is_ignored && first->first_child != nullptr;
}

void RecordReader::collect_items(const Node& node, const Type& element, const Field& field,
                                 std::vector<const Node*>& items) {
  if (node.kind == NodeKind::list || is_wrapper(node, element, field)) {
    for (const Node& item : node) {
      item.read_in = pass_;
      if (!item.is_attribute) items.push_back(&item);
    }
  } else if (!field.split.empty() && !node.text.empty() && !element.is(TypeKind::list) &&
             (node.kind == NodeKind::scalar || node.kind == NodeKind::element)) {
    const Node& whole = splittable(&node, field.split);
    for (const std::string_view part : split(whole.text, field.split)) {
      if (!trim(part).empty() || element.optional) items.push_back(&part_of(whole, trim(part)));
    }
  } else if (!origin_.packs_numbers || !unpack(node, element, items)) {
    items.push_back(&node);
  }
}

// An `int` is taken for C#'s, of four bytes, as an enum is.
bool RecordReader::unpack(const Node& node, const Type& element, std::vector<const Node*>& items) {
  const bool is_integer = element.is(TypeKind::integer);
  if (node.kind != NodeKind::scalar ||
      !(is_integer || element.is(TypeKind::enumeration) || element.is(TypeKind::boolean)))
    return false;
  std::size_t bytes = element.is(TypeKind::boolean) ? 1 : 4;
  if (is_integer && (element.bits < 64 || element.is_unsigned)) bytes = element.bits / 8;
  const auto numbers = unpack_numbers(node.text, bytes, !element.is_unsigned);
  for (std::size_t i = 0; numbers && i < numbers->size(); ++i) {
    Node* item = scratch_.make(part_of(node, node.text.substr(i * bytes * 2, bytes * 2)));
    item->text = scratch_.copy((*numbers)[i]);
    items.push_back(item);
  }
  return numbers.has_value();
}

// Dropping it would shift the items after it.
bool RecordReader::is_gap(const Node& item, const Field& field) const {
  return origin_.table != nullptr && !origin_.is_sheet && !origin_.is_code && is_listed(item) && is_empty(item) &&
         std::ranges::count(field.none, item.text) == 0;
}

Value RecordReader::read_list(Nodes nodes, const Type& type, const Field& field, const Trail& trail,
                              const Frame& frame) {
  const bool is_whole_field = &type == field.type;
  const std::vector<const Node*> not_inherited = is_whole_field ? not_inherited_ : std::vector<const Node*>();
  const std::vector<const Node*> unset =
      is_whole_field && field.item_key != nullptr ? unset_ : std::vector<const Node*>();
  std::vector<Value> values;
  for (const Node* key : unset) {
    values.push_back(read_plain(*key, *field.item_key->type, *field.item_key, trail));
    values.back().marks |= Value::removal;
  }
  std::vector<const Node*> items;
  std::set<Position> cells;
  for (const Node* node : nodes) {
    // A cell that is merged down a continued record's rows is read once.
    const bool is_cell = origin_.is_continued && !is_empty(*node) && node->kind != NodeKind::map;
    if (is_cell && !cells.insert(node->position).second) continue;
    const bool is_unreadable = node->kind == NodeKind::variable || node->kind == NodeKind::error;
    if (is_unreadable && nodes.size() == 1) return fail_form(*node, "a list", trail);
    // A lone empty element or cell is an absent list, not a list of one absent item.
    const bool may_be_mere_name = type.element->is(TypeKind::record) && is_named_by_key(*type.element->shape);
    if (nodes.size() > 1 || !is_empty(*node) || is_gap(*node, field) || may_be_mere_name)
      collect_items(*node, *type.element, field, items);
  }
  bool is_stated =
      !unset.empty() || std::ranges::any_of(nodes, [](const Node* node) { return node->kind == NodeKind::list; });
  for (const Node* item : items) {
    const auto is_inside = [&](const Node* mark) { return holds(*item, mark); };
    const auto is_marked = [&](const Node* mark) { return holds(*item, mark) || holds(*mark, item); };
    if (std::ranges::any_of(unset, is_inside)) continue;
    const Trail& step = *scratch_.make(Trail{&trail, "", static_cast<std::int64_t>(values.size() - unset.size())});
    Value value = read_value({&item, 1}, *type.element, field, step, frame);
    // Not every row of a continued record has an item for each list, and merged cells give several rows the same one.
    if (origin_.is_continued &&
        (is_blank_item(value, *item) || (!values.empty() && is_same_place(values.back(), value))))
      continue;
    if (value.is(ValueKind::absent) && !type.element->optional && is_gap(*item, field)) {
      report_problem({&built_in::missing_field, "is empty, but needs a value",
                      "delete the item, or let the list hold gaps: `list<optional<...>>`"},
                     item->position, step);
      value = unknown_value.at(item->position);
    }
    is_stated = is_stated || !value.is(ValueKind::absent) || value.has(Value::replaces);
    if (value.is(ValueKind::absent) && !type.element->optional) continue;
    if (value.is(ValueKind::absent)) value = null_value.at(value.range());
    if (std::ranges::any_of(not_inherited, is_marked)) value.marks |= Value::local;
    values.push_back(value);
  }
  Range position;
  if (!nodes.empty()) position = nodes[0]->kind == NodeKind::list ? nodes[0]->start() : nodes[0]->position;
  return is_stated ? make_list(values, arena_).at(position) : absent(position);
}

Value RecordReader::read_map(Nodes nodes, bool are_entries, const Type& type, const Field& field, const Trail& trail,
                             const Frame& frame) {
  std::vector<const Node*> entries;
  for (const Node* node : nodes) {
    if (are_entries) {
      entries.push_back(node);
    } else if (node->kind == NodeKind::map || (node->kind == NodeKind::element && node->text.empty())) {
      for (const Node& entry : *node) {
        if (!is_reserved_attribute(entry)) entries.push_back(&entry);
      }
    } else if (!field.split.empty() && !node->is_container()) {
      const Node& whole = splittable(node, field.split);
      const std::vector<std::string_view> parts = split_entries(whole.text, field.split);
      if (parts.size() % 2 == 1) return fail_form(*node, "a value after each key", trail);
      for (std::size_t i = 0; i < parts.size(); i += 2) {
        Node* entry = scratch_.make(part_of(whole, parts[i + 1]));
        entry->name = parts[i];
        entry->name_position = part_of(whole, parts[i]).position;
        entries.push_back(entry);
      }
    } else if (!is_empty(*node)) {
      return fail_form(*node, "a map", trail);
    }
  }
  static const Field no_options;
  KeyIndex seen({type.key->is(TypeKind::reference) && ignores_case(*type.key)});
  std::vector<Value> values;
  for (const Node* entry : entries) {
    entry->read_in = pass_;
    const Trail& step = *scratch_.make(Trail{&trail, entry->name});
    Value value = read_value({&entry, 1}, *type.element, field, step, frame);
    if (value.is(ValueKind::absent) && (!type.element->optional || are_entries)) continue;
    if (value.is(ValueKind::absent)) value = null_value.at(value.range());
    const Value key = read_plain({.text = entry->name, .position = entry->start()}, *type.key, no_options, step);
    if (!key.is_present()) return unknown_value.at(key.range());
    if (const std::uint32_t number = seen.add({&key, 1}); number < values.size() / 2) {
      report_repeat(*entry, values[std::size_t{number} * 2].range(),
                    are_equal(values[std::size_t{number} * 2 + 1], value) == true, step);
    } else {
      values.insert(values.end(), {key, value});
    }
  }
  const bool is_stated = !values.empty() || (!are_entries && nodes[0]->kind == NodeKind::map);
  return is_stated ? make_list(values, arena_, ValueKind::map).at(nodes[0]->start()) : absent(nodes[0]->position);
}

}  // namespace tabard
