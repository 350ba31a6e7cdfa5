#include "database/value.h"

#include <algorithm>
#include <memory>

#include "schema/table.h"

namespace tabard {

std::uint64_t weight_of(const Value& value) {
  if (value.is_collection()) return value.list->weight;
  if (value.is(ValueKind::text)) return value.text->size / 16;
  std::uint64_t weight = 0;
  if (!value.is(ValueKind::record) || !value.record->is_made) return weight;
  for (const Field& field : value.record->shape->fields) weight += 1 + weight_of((*value.record)[field.index]);
  return weight;
}

Value make_list(std::span<const Value> items, Arena& arena, ValueKind kind) {
  std::uint64_t weight = items.size();
  for (const Value& item : items) weight += weight_of(item);
  auto* list = new (arena.allocate(sizeof(List) + items.size_bytes()))
      List{static_cast<std::uint32_t>(items.size()),
           static_cast<std::uint32_t>(std::min<std::uint64_t>(weight, UINT32_MAX))};
  std::uninitialized_copy(items.begin(), items.end(), reinterpret_cast<Value*>(list + 1));
  return Value::of_list(list, kind);
}

Value make_empty_list(std::size_t room, Arena& arena) {
  return Value::of_list(new (arena.allocate(sizeof(List) + room * sizeof(Value))) List{0, 0});
}

void append_in_room(const Value& list, const Value& item) {
  new (list.items().data() + list.list->size) Value(item);
  ++list.list->size;
  list.list->weight =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(list.list->weight + 1 + weight_of(item), UINT32_MAX));
}

Record* make_record(const Shape& shape, Range position, Arena& arena) {
  const std::size_t fields = shape.count_cells();
  auto* record = new (arena.allocate(sizeof(Record) + fields * sizeof(Value))) Record{&shape, nullptr, position};
  std::uninitialized_value_construct_n(reinterpret_cast<Value*>(record + 1), fields);
  return record;
}

Value Store::add(Distribution distribution) {
  outcomes += distribution.size();
  Value value = Value::of(ValueKind::distribution);
  value.distribution = &distributions.emplace_back(std::move(distribution));
  return value;
}

Value Store::keep(Value value) {
  if (value.is(ValueKind::text) || value.is(ValueKind::dice)) {
    value.text = arena.text(value.view());
  } else if (value.is(ValueKind::distribution)) {
    value.distribution = add(*value.distribution).distribution;
  } else if (value.is_collection()) {
    value.list = make_list(value.items(), arena).list;
    for (Value& item : value.items()) item = keep(item);
  } else if (value.is(ValueKind::record) && value.record->is_made) {
    const Record& original = *value.record;
    value.record = make_record(*original.shape, original.position, arena);
    value.record->is_made = true;
    for (const Field& field : original.shape->fields) (*value.record)[field.index] = keep(original[field.index]);
  }
  return value;
}

}  // namespace tabard
