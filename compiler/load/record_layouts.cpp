// The part of the record reader that makes lists and records of numbered names, and of text with several separators.
// Both rearrange nodes into the tree that JSON would have, with the fields' own names, which is then read as any other.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "load/node_forms.h"
#include "load/record_reader.h"

namespace tabard {
namespace {

using Separators = std::span<const std::string>;

void add_written_fields(const Shape& shape, std::vector<const Field*>& fields) {
  for (const Field& field : shape.fields) {
    if (!field.is_computed()) fields.push_back(&field);
  }
}

const Field* variant_named(std::string_view first_part, const Shape& shape) {
  return shape.by != nullptr ? shape.find_variant(trim(first_part)) : nullptr;
}

std::vector<const Field*> fields_in_order(const Shape& shape, const Field* variant) {
  std::vector<const Field*> fields;
  add_written_fields(shape, fields);
  if (variant != nullptr) add_written_fields(*variant->type->shape, fields);
  return fields;
}

// Joins the parts of one text again, as many at a time as a record has fields: `1,bite,4,claw`.
std::vector<std::string_view> runs_of(const std::vector<std::string_view>& parts, const Shape& shape) {
  std::vector<std::string_view> runs;
  for (std::size_t first = 0; first < parts.size();) {
    const std::size_t fields = fields_in_order(shape, variant_named(parts[first], shape)).size();
    const std::size_t end = std::min(first + std::max<std::size_t>(fields, 1), parts.size());
    runs.emplace_back(parts[first].data(), parts[end - 1].data() + parts[end - 1].size());
    first = end;
  }
  return runs;
}

// It is placed at its text, since a cell's name is its column's.
Node container_like(const Node& node, NodeKind kind) {
  return {.name = node.name, .position = node.position, .kind = kind, .repeatable = node.repeatable};
}

}  // namespace

Node& RecordReader::renamed(const Node& node, std::string_view name) {
  Node* copy = scratch_.make(node);
  copy->name = name;
  copy->name_position = {};
  copy->is_attribute = false;
  copy->repeatable = true;
  // That it was found says nothing of whether the item's variant has a field for it.
  if (!is_empty(node)) copy->read_in = 0;
  return *copy;
}

Value RecordReader::read_numbered(const Field& field, Matches matches, const Trail& trail, const Frame& frame) {
  // By the row of a continued record; then by the length of the number and its digits, since it may have any size.
  std::map<std::tuple<std::size_t, std::size_t, std::string>, std::vector<Match>> by_number;
  std::map<std::string_view, std::size_t> rows_of_column;
  for (const Match& match : matches) {
    if (match.target->role != Target::Role::numbered) continue;
    const std::string number = match.target->last_step->number_in(match.node->name, frame.plan->match()).value_or("");
    const std::size_t row = frame.is_continued ? rows_of_column[match.node->name]++ : 0;
    by_number[{row, number.size(), number}].push_back(match);
  }

  const Type& element = *field.type->element;
  std::vector<Value> values;
  const bool was_by_name = std::exchange(origin_.by_name, origin_.by_name || !field.numbered[0].first.empty());
  for (const auto& [number, parts] : by_number) {
    const auto filled = std::ranges::find_if(parts, [](const Match& part) { return !is_empty(*part.node); });
    if (filled == parts.end()) continue;
    const Trail& step = *scratch_.make(Trail{&trail, "", std::ssize(values)});
    const Node* item = filled->node;
    if (!field.numbered[0].first.empty()) {
      Node* map = scratch_.make(Node{.position = item->position, .kind = NodeKind::map});
      ChildAppender entries(*map);
      for (const Match& part : parts) entries.add(&renamed(*part.node, field.numbered[part.target->alternative].first));
      item = map;
    } else if (parts.size() > 1) {
      report_repeat(*parts[1].node, parts[0].node->start(), false, step);
    }
    const Value value = read_value({&item, 1}, element, field, step, frame);
    if (!is_blank_item(value, *item)) values.push_back(value);
  }
  origin_.by_name = was_by_name;
  return values.empty() ? absent(matches[0].node->position) : make_list(values, arena_).at(values[0].range());
}

// The node itself, unless it is text that these separators split.
const Node& RecordReader::unfold(const Node* text, const Type& type, Separators separators) {
  const bool is_text = !text->text.empty() && (text->kind == NodeKind::scalar || text->kind == NodeKind::element);
  if (separators.empty() || !is_text) return *text;
  if (type.is(TypeKind::record)) return unfold_record(splittable(text, separators[0]), *type.shape, separators);
  if (type.is(TypeKind::map)) return unfold_map(splittable(text, separators[0]), type, separators);
  if (!type.is(TypeKind::list) && !type.is(TypeKind::flags)) return *text;

  const Node& whole = splittable(text, separators[0]);
  Node* list = scratch_.make(container_like(whole, NodeKind::list));
  ChildAppender items(*list);
  std::vector<std::string_view> parts = split(whole.text, separators[0]);
  if (separators.size() > 1 && separators[0] == separators[1]) parts = runs_of(parts, *type.element->shape);
  for (const std::string_view part : parts) {
    if (trim(part).empty() && !(type.is(TypeKind::list) && type.element->optional)) continue;
    const Node& item = renamed(part_of(whole, trim(part)), "");
    items.add(&renamed(type.is(TypeKind::list) ? unfold(&item, *type.element, separators.subspan(1)) : item, ""));
  }
  return *list;
}

const Node& RecordReader::unfold_record(const Node& node, const Shape& shape, Separators separators) {
  std::vector<std::string_view> parts = split(node.text, separators[0]);
  while (parts.size() > 1 && trim(parts.back()).empty()) parts.pop_back();
  const Field* variant = variant_named(parts[0], shape);
  const std::vector<const Field*> fields = fields_in_order(shape, variant);
  // What follows the name of another variant has no fields to go to.
  if (shape.by != nullptr && variant == nullptr) parts.resize(std::min(parts.size(), fields.size()));

  Node* map = scratch_.make(container_like(node, NodeKind::map));
  if (parts.size() > fields.size()) {
    map->kind = NodeKind::error;
    map->text = scratch_.copy(
        fmt::format("is {}, which has {}, but {} takes {}", quote(node.text), counted(parts.size(), "part"),
                    quote(variant != nullptr ? variant->type->shape->name : shape.name), fields.size()));
    return *map;
  }
  ChildAppender entries(*map);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Node& part = renamed(part_of(node, trim(parts[i])), "");
    entries.add(&renamed(unfold(&part, *fields[i]->type, separators.subspan(1)), fields[i]->name));
  }
  return *map;
}

// `=` or `:` parts a key from its value, unless there is a separator to spare for that.
const Node& RecordReader::unfold_map(const Node& node, const Type& type, Separators separators) {
  std::size_t needed = 1;
  const Type* inner = type.element;
  for (; inner->is_collection(); inner = inner->element) ++needed;
  if (inner->is(TypeKind::record) || inner->is(TypeKind::flags)) ++needed;
  const bool has_own_mark = separators.size() > needed;

  Node* map = scratch_.make(container_like(node, NodeKind::map));
  ChildAppender entries(*map);
  for (const std::string_view part : split(node.text, separators[0])) {
    if (trim(part).empty()) continue;
    const std::size_t mark = has_own_mark ? part.find(separators[1]) : part.find_first_of("=:");
    if (mark == npos) {
      map->kind = NodeKind::error;
      map->first_child = nullptr;
      map->text = scratch_.copy(fmt::format("has {}, but needs {} and a value after each key", quote(trim(part)),
                                            quote(has_own_mark ? separators[1] : "=")));
      break;
    }
    const std::string_view key = trim(part.substr(0, mark));
    const Node& value = renamed(part_of(node, trim(part.substr(mark + (has_own_mark ? separators[1].size() : 1)))), "");
    Node& entry = entries.add(&renamed(unfold(&value, *type.element, separators.subspan(has_own_mark ? 2 : 1)), key));
    entry.name_position = part_of(node, key).position;
  }
  return *map;
}

}  // namespace tabard
