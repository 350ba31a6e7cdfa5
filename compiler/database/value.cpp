#include "database/value.h"

#include <algorithm>
#include <memory>

#include "schema/table.h"

namespace tabard {

Value make_list(std::span<const Value> items, Arena& arena, ValueKind kind) {
  std::uint64_t weight = items.size();
  for (const Value& item : items)
    weight += item.is_collection() ? item.list->weight : item.is(ValueKind::text) ? item.text->size / 16 : 0;
  auto* list = new (arena.allocate(sizeof(List) + items.size_bytes()))
      List{static_cast<std::uint32_t>(items.size()),
           static_cast<std::uint32_t>(std::min<std::uint64_t>(weight, UINT32_MAX))};
  std::uninitialized_copy(items.begin(), items.end(), reinterpret_cast<Value*>(list + 1));
  return Value::of_list(list, kind);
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
  }
  return value;
}

}  // namespace tabard
