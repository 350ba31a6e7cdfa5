#include "load/merge.h"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <memory>
#include <unordered_set>
#include <vector>

#include "database/cells.h"
#include "database/key_index.h"
#include "database/value_text.h"

namespace tabard {
namespace {

using enum ValueKind;

// All but the one in which a variant has its holder.
std::span<Value> own_cells(Record& one) {
  return {&one[0], one.shape->fields.size() + (one.shape->by != nullptr ? 1 : 0)};
}

// These two copy the items or cells, but not what those point to.
List* clone(const List& original, Arena& arena) {
  const std::size_t bytes = sizeof(List) + original.size * sizeof(Value);
  return static_cast<List*>(std::memcpy(arena.allocate(bytes), &original, bytes));
}

Record* clone(const Record& original, Arena& arena) {
  const std::size_t bytes = sizeof(Record) + original.shape->count_cells() * sizeof(Value);
  return static_cast<Record*>(std::memcpy(arena.allocate(bytes), &original, bytes));
}

void mark_all(Value& value, Value::Mark mark) {
  if (value.is(absent)) return;
  value.marks |= mark;
  if (value.is_collection()) {
    for (Value& item : value.items()) mark_all(item, mark);
  } else if (value.is(record)) {
    for (Value& cell : own_cells(*value.record)) mark_all(cell, mark);
  }
}

// What a child gets of a parent's value.
Value heritage(Value value, Arena& arena) {
  if (value.is(absent) || value.has(Value::local)) return {};
  value.marks = Value::inherited;
  if (value.is_collection()) {
    value.list = clone(*value.list, arena);
    const std::span<Value> items = value.items();
    const auto dropped = std::ranges::remove_if(
        items, [](const Value& item) { return item.has(Value::local) || item.has(Value::removal); });
    if (!dropped.empty()) value.list = make_list(items.first(items.size() - dropped.size()), arena).list;
    for (Value& item : value.items()) item = heritage(item, arena);
  } else if (value.is(record)) {
    value.record = clone(*value.record, arena);
    Value* cell = &(*value.record)[0];
    for (const Field& field : value.record->shape->fields) {
      *cell = field.inherits ? heritage(*cell, arena) : Value();
      ++cell;
    }
    if (value.record->shape->by != nullptr) *cell = heritage(*cell, arena);
  }
  return value;
}

bool is_key(const Field& field) { return std::ranges::count(field.owner->table->key, &field) > 0; }

}  // namespace

Value copy_value(Value value, Arena& arena) {
  if (value.is(record)) value.record = copy_record(*value.record, arena);
  if (!value.is_collection()) return value;
  value.list = clone(*value.list, arena);
  for (Value& item : value.items()) item = copy_value(item, arena);
  return value;
}

Record* copy_record(const Record& record, Arena& arena) {
  Record* copy = clone(record, arena);
  for (Value& cell : own_cells(*copy)) {
    if (cell.is(ValueKind::record) || cell.is_collection()) cell = copy_value(cell, arena);
  }
  return copy;
}

Value Merger::merge(const Value& lower, const Value& upper, const Field* field) {
  if (upper.has(Value::replaces) || (lower.is(absent) && !lower.has(Value::replaces))) return upper;
  if (upper.is(absent)) return lower;
  Value merged = combine(lower, upper, field);
  // A lower layer that cut the value off from the parent still does.
  merged.marks |= lower.marks & Value::replaces;
  return merged;
}

Value Merger::combine(const Value& lower, Value upper, const Field* field) {
  const bool appends = field != nullptr && field->appends;
  if (lower.is(unknown) && upper.is(record)) upper.record->lack = Lack::lost_record;
  if (lower.is(unknown) && appends) return lower;
  if (lower.kind != upper.kind) return upper;
  if (upper.is(record)) {
    const Record& below = *lower.record;
    Record& above = *upper.record;
    above.lack = worse(above.lack, below.lack);
    if (above.shape->by != nullptr)
      last_cell(above) = merge_variants({below[0], last_cell(below)}, {above[0], last_cell(above)}, *above.shape);
    for (const Field& inner : above.shape->fields)
      above[inner.index] = merge(below[inner.index], above[inner.index], &inner);
  } else if (upper.is(map)) {
    upper.list = merge_maps(lower, upper);
  } else if (upper.is(list) && field != nullptr && field->item_key != nullptr) {
    upper.list = merge_keyed(lower, upper, *field->item_key);
  } else if (upper.is(list) && appends) {
    upper.list = append(lower, upper);
  } else if (upper.is(integer) && appends) {
    upper.integer |= lower.integer;
  }
  return upper;
}

Value Merger::merge_variants(const Choice& lower, const Choice& upper, const Shape& holder) {
  const Value& by = upper.by.is(absent) ? lower.by : upper.by;
  if (by.is(absent)) {
    if (!lower.cell.is(list) || !upper.cell.is(list)) return upper.cell.is(list) ? upper.cell : lower.cell;
    std::vector<Value> waiting(lower.cell.items().begin(), lower.cell.items().end());
    waiting.insert(waiting.end(), upper.cell.items().begin(), upper.cell.items().end());
    return make_list(waiting, arena_);
  }
  if (!by.is_known()) return unknown_value.at(by.range());
  const Field* variant = holder.variant_for(by.integer);
  if (variant == nullptr) return upper.by.is(absent) ? lower.cell : upper.cell;

  const Value above = settle(upper.cell, *variant, RecordReader::Foreign::reported, root_);
  if (lower.by.is_present() && lower.by.integer != by.integer) return above;
  return merge(settle(lower.cell, *variant, RecordReader::Foreign::dropped, root_), above, nullptr);
}

Value Merger::settle(const Value& cell, const Field& variant, RecordReader::Foreign foreign, const Record* root) {
  if (!cell.is(list)) return cell;
  root_ = root;
  // What waits is a record's own text, its patches' and its parents', from the weakest up.
  const bool were_parents = std::exchange(are_parents_, false);
  Value settled;
  for (const Value& waiting : cell.items()) {
    const bool is_inherited = waiting.has(Value::inherited);
    const std::size_t first_finding = late_findings_.size();
    Value read = reader_.read_late(*waiting.unsettled, *variant.type->shape,
                                   is_inherited ? RecordReader::Foreign::dropped : foreign, late_findings_);
    for (Finding& finding : std::span(late_findings_).subspan(first_finding)) {
      if (root != nullptr && finding.table.empty()) attribute(finding, *root, finding.field);
    }
    if (waiting.has(Value::patched)) mark_all(read, Value::patched);
    settled = merge(settled, is_inherited ? heritage(read, arena_) : read, nullptr);
  }
  are_parents_ = were_parents;
  return settled;
}

std::array<const Value*, 2> Merger::in_order(const Value& lower, const Value& upper) const {
  if (are_parents_ && !table_->last_parent_wins) return {&upper, &lower};
  return {&lower, &upper};
}

Value Merger::merge_items(const Value& earlier, const Value& later) {
  const auto [lower, upper] = in_order(earlier, later);
  return merge(*lower, *upper, nullptr);
}

// `first` is changed in place where it came from here: nothing else points to what is being merged into.
List* Merger::extend(const Value& first, const Value& second, const Field* key_field) {
  constexpr std::size_t least_size = 64;
  const std::size_t step = first.is(map) ? 2 : 1;
  const bool has_keys = first.is(map) || key_field != nullptr;
  const auto key_of = [&](const Value* item) -> Key {
    return {key_field != nullptr && item->is(record) ? &key_of_item(*item->record, *key_field) : item, 1};
  };
  const auto is_simple = [&](const Value& item) { return key_of(&item)[0].is_present() && !item.has(Value::removal); };
  const auto are_simple = [&](const Value& whole) {
    return key_field == nullptr || std::ranges::all_of(whole.items(), is_simple);
  };
  if (first.list->size < least_size || !are_simple(second)) return nullptr;

  Growing growing{.keys = KeyIndex({ignores_case()})};
  if (auto known = growing_.extract(first.list)) {
    growing = std::move(known.mapped());
  } else {
    if (!are_simple(first)) return nullptr;
    for (std::size_t i = 0; has_keys && i < first.list->size; i += step) {
      if (growing.keys.add(key_of(&first.items()[i])) != i / step) return nullptr;
    }
  }
  Value whole = first;
  if (const std::size_t needed = std::size_t{first.list->size} + second.list->size; needed > growing.room) {
    growing.room = growing.room == 0 ? needed : needed * 2;
    whole.list = static_cast<List*>(std::memcpy(arena_.allocate(sizeof(List) + growing.room * sizeof(Value)),
                                                first.list, sizeof(List) + first.items().size_bytes()));
  }
  std::uint64_t weight = whole.list->weight;
  for (std::size_t i = 0; i < second.list->size; i += step) {
    const std::span<const Value> entry = second.items().subspan(i, step);
    const std::size_t at = has_keys ? growing.keys.add(key_of(entry.data())) * step : whole.list->size;
    if (at < whole.list->size) {
      Value& held = whole.items()[at + step - 1];
      weight -= weight_of(held);
      held = merge_items(held, entry.back());
      weight += weight_of(held);
      continue;
    }
    whole.list->size += static_cast<std::uint32_t>(step);
    std::uninitialized_copy(entry.begin(), entry.end(), &whole.items()[at]);
    if (first.is(map)) whole.items().back() = merge_items({}, entry.back());
    for (const Value& added : whole.items().last(step)) weight += 1 + weight_of(added);
  }
  whole.list->weight = static_cast<std::uint32_t>(std::min<std::uint64_t>(weight, UINT32_MAX));
  growing_.emplace(whole.list, std::move(growing));
  return whole.list;
}

// Two parents have an item from the same place only through an ancestor that they share.
List* Merger::append(const Value& lower, const Value& upper) {
  const auto [first, second] = in_order(lower, upper);
  if (List* extended = are_parents_ ? nullptr : extend(*first, *second, nullptr)) return extended;
  std::vector<Value> items(first->items().begin(), first->items().end());
  std::unordered_set<Position> places;
  for (const Value& item : items) {
    if (are_parents_ && item.position != Position::none) places.insert(item.position);
  }
  std::ranges::copy_if(second->items(), std::back_inserter(items),
                       [&](const Value& item) { return !places.contains(item.position); });
  return make_list(items, arena_).list;
}

List* Merger::merge_maps(const Value& lower, const Value& upper) {
  if (const auto [first, second] = in_order(lower, upper); List* extended = extend(*first, *second, nullptr))
    return extended;
  KeyIndex keys({ignores_case()});
  std::vector<Value> entries;
  for (const Value* map : in_order(lower, upper)) {
    const std::span<const Value> items = map->items();
    for (std::size_t i = 0; i < items.size(); i += 2) {
      const std::size_t at = std::size_t{keys.add({&items[i], 1})} * 2;
      if (at == entries.size()) entries.insert(entries.end(), {items[i], Value()});
      entries[at + 1] = merge_items(entries[at + 1], items[i + 1]);
    }
  }
  return make_list(entries, arena_).list;
}

// Removals stay in front, since they must still reach the parent's items after a patch.
List* Merger::merge_keyed(const Value& lower, const Value& upper, const Field& key_field) {
  if (const auto [first, second] = in_order(lower, upper); List* extended = extend(*first, *second, &key_field))
    return extended;
  KeyIndex keys({ignores_case()});
  std::vector<std::size_t> places;
  std::vector<Value> removals;
  std::vector<Value> items;
  const std::size_t most = std::size_t{lower.list->size} + upper.list->size;
  keys.reserve(most);
  places.reserve(most);
  items.reserve(most);
  for (const Value* source : in_order(lower, upper)) {
    for (const Value& item : source->items()) {
      const Value& key = item.is(record) ? key_of_item(*item.record, key_field) : item;
      const std::size_t number = key.is_present() ? keys.add({&key, 1}) : KeyIndex::none;
      if (number == places.size()) places.push_back(items.size());
      const std::size_t place = number == KeyIndex::none ? items.size() : places[number];
      if (place == items.size()) {
        items.push_back(item);
      } else if (!item.has(Value::removal)) {
        items[place] = merge_items(items[place], item);
      }
      if (!item.has(Value::removal)) continue;
      items[place] = Value();
      removals.push_back(item);
    }
  }
  std::erase_if(items, [](const Value& item) { return item.is(absent); });
  items.insert(items.begin(), removals.begin(), removals.end());
  return make_list(items, arena_).list;
}

void Merger::apply_patch(Record& record, Record& patch) {
  root_ = &record;
  record.is_abstract = record.is_abstract || patch.is_abstract;
  if (record.shape->by != nullptr) {
    mark_all(last_cell(patch), Value::patched);
    last_cell(record) = merge_variants({record[0], last_cell(record)}, {patch[0], last_cell(patch)}, *record.shape);
  }
  for (const Field& field : record.shape->fields) {
    if (is_key(field)) continue;
    mark_all(patch[field.index], Value::patched);
    record[field.index] = merge(record[field.index], patch[field.index], &field);
  }
}

void Merger::apply_parents(Record& child, std::span<Record* const> parents) {
  root_ = &child;
  const Shape& shape = *child.shape;
  for (const Record* parent : parents) child.lack = worse(child.lack, parent->lack);
  if (shape.by != nullptr) {
    // A parent of another variant than the child's, or than a stronger parent's, gives none of its fields.
    Choice given{child[0], {}};
    are_parents_ = true;
    for (const Record* parent : parents) {
      const Value by = heritage((*parent)[0], arena_);
      given.cell = merge_variants({by, heritage(last_cell(*parent), arena_)}, given, shape);
      if (given.by.is(absent)) given.by = by;
    }
    are_parents_ = false;
    last_cell(child) = merge_variants(given, {child[0], last_cell(child)}, shape);
  }

  for (const Field& field : shape.fields) {
    if (is_key(field) || !field.inherits) continue;
    Value given;
    std::uint8_t marks = 0;
    are_parents_ = true;
    for (const Record* parent : parents) {
      const Value& own = (*parent)[field.index];
      given = merge(heritage(own, arena_), given, &field);
      if (own.is(absent)) marks |= own.marks & (Value::misspelt | Value::replaces);
    }
    are_parents_ = false;
    Value& cell = child[field.index];
    cell = merge(given, cell, &field);
    if (cell.is(absent)) cell.marks |= marks;
  }
}

}  // namespace tabard
