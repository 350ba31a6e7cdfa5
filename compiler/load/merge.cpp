#include "load/merge.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "database/key_index.h"

namespace tabard {
namespace {

using enum ValueKind;

void mark_all(Value& value, Value::Mark mark) {
  if (value.is(absent)) return;
  value.marks |= mark;
  if (value.is_collection()) {
    for (Value& item : value.items()) mark_all(item, mark);
  } else if (value.is(record)) {
    for (const Field& field : value.record->shape->fields) mark_all((*value.record)[field.index], mark);
  }
}

// What a child gets of a parent's value.
Value heritage(Value value, Arena& arena) {
  if (value.is(absent) || value.has(Value::local)) return {};
  value.marks = Value::inherited;
  if (value.is_collection()) {
    std::vector<Value> items;
    for (const Value& item : value.items()) {
      if (!item.has(Value::local) && !item.has(Value::removal)) items.push_back(heritage(item, arena));
    }
    value.list = make_list(items, arena).list;
  } else if (value.is(record)) {
    const Record& original = *value.record;
    value.record = make_record(*original.shape, original.position, arena);
    *value.record = original;
    for (const Field& field : original.shape->fields) {
      if (field.inherits) (*value.record)[field.index] = heritage(original[field.index], arena);
    }
  }
  return value;
}

class Merger {
 public:
  Merger(const Table& table, Arena& arena) : any_case_(table.ignore_case.keys), arena_(arena) {}

  // `field` is null for what lies inside a list or a map.
  Value merge(const Value& lower, const Value& upper, const Field* field) {
    if (upper.has(Value::replaces) || (lower.is(absent) && !lower.has(Value::replaces))) return upper;
    if (upper.is(absent)) return lower;
    Value merged = combine(lower, upper, field);
    // A lower layer that cut the value off from the parent still does.
    merged.marks |= lower.marks & Value::replaces;
    return merged;
  }

 private:
  Value combine(const Value& lower, Value upper, const Field* field) {
    const bool appends = field != nullptr && field->appends;
    if (lower.is(unknown) && upper.is(record)) upper.record->lack = Lack::lost_record;
    if (lower.is(unknown) && appends) return lower;
    if (lower.kind != upper.kind) return upper;
    if (upper.is(record)) {
      upper.record->lack = worse(upper.record->lack, lower.record->lack);
      for (const Field& inner : upper.record->shape->fields) {
        (*upper.record)[inner.index] = merge((*lower.record)[inner.index], (*upper.record)[inner.index], &inner);
      }
    } else if (upper.is(map)) {
      upper.list = merge_maps(lower, upper);
    } else if (upper.is(list) && field != nullptr && field->item_key != nullptr) {
      upper.list = merge_keyed(lower, upper, *field->item_key);
    } else if (upper.is(list) && appends) {
      std::vector<Value> items(lower.items().begin(), lower.items().end());
      items.insert(items.end(), upper.items().begin(), upper.items().end());
      upper.list = make_list(items, arena_).list;
    } else if (upper.is(integer) && appends) {
      upper.integer |= lower.integer;
    }
    return upper;
  }

  List* merge_maps(const Value& lower, const Value& upper) {
    KeyIndex keys({any_case_});
    std::vector<Value> entries;
    for (const Value* map : {&lower, &upper}) {
      const std::span<const Value> items = map->items();
      for (std::size_t i = 0; i < items.size(); i += 2) {
        const std::size_t at = std::size_t{keys.add({&items[i], 1})} * 2;
        if (at == entries.size()) entries.insert(entries.end(), {items[i], Value()});
        entries[at + 1] = merge(entries[at + 1], items[i + 1], nullptr);
      }
    }
    return make_list(entries, arena_).list;
  }

  // Removals stay in front, since they must still reach the parent's items after a patch.
  List* merge_keyed(const Value& lower, const Value& upper, const Field& key_field) {
    KeyIndex keys({any_case_});
    std::vector<std::size_t> places;
    std::vector<Value> removals;
    std::vector<Value> items;
    for (const Value* source : {&lower, &upper}) {
      for (const Value& item : source->items()) {
        const Value& key = item.is(record) ? (*item.record)[key_field.index] : item;
        const std::size_t number = key.is_present() ? keys.add({&key, 1}) : KeyIndex::none;
        if (number == places.size()) places.push_back(items.size());
        const std::size_t place = number == KeyIndex::none ? items.size() : places[number];
        if (place == items.size()) items.emplace_back();
        items[place] = item.has(Value::removal) ? Value() : merge(items[place], item, nullptr);
        if (item.has(Value::removal)) removals.push_back(item);
      }
    }
    std::ranges::copy_if(items, std::back_inserter(removals), [](const Value& item) { return !item.is(absent); });
    return make_list(removals, arena_).list;
  }

  bool any_case_;
  Arena& arena_;
};

bool is_key(const Field& field) { return std::ranges::count(field.owner->table->key, &field) > 0; }

}  // namespace

Value copy_value(Value value, Arena& arena) {
  if (value.is(record)) value.record = copy_record(*value.record, arena);
  if (!value.is_collection()) return value;
  value.list = make_list(value.items(), arena).list;
  for (Value& item : value.items()) item = copy_value(item, arena);
  return value;
}

Record* copy_record(const Record& record, Arena& arena) {
  Record* copy = make_record(*record.shape, record.position, arena);
  *copy = record;
  for (const Field& field : record.shape->fields) (*copy)[field.index] = copy_value(record[field.index], arena);
  return copy;
}

void apply_patch(Record& record, Record& patch, Arena& arena) {
  Merger merger(*record.shape->table, arena);
  record.is_abstract = record.is_abstract || patch.is_abstract;
  for (const Field& field : record.shape->fields) {
    if (is_key(field)) continue;
    mark_all(patch[field.index], Value::patched);
    record[field.index] = merger.merge(record[field.index], patch[field.index], &field);
  }
}

void apply_parent(Record& child, const Record& parent, Arena& arena) {
  Merger merger(*child.shape->table, arena);
  child.lack = worse(child.lack, parent.lack);
  for (const Field& field : child.shape->fields) {
    if (is_key(field) || !field.inherits) continue;
    const Value& given = parent[field.index];
    Value& cell = child[field.index];
    cell = merger.merge(heritage(given, arena), cell, &field);
    if (!cell.is(absent) || !given.is(absent)) continue;
    cell.marks |= given.marks & (Value::misspelt | Value::replaces);
  }
}

}  // namespace tabard
