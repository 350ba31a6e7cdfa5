// A record's cells, where its shape has variants or is one.
//
// While loading, the cell that the variants share holds the variant's record; or the written name of one that is let
// through; or, where no variant is named yet, a list of what waits to be read.
#pragma once

#include "database/value.h"
#include "schema/table.h"

namespace tabard {

// The cell after the fields: the one that a holder's variants share, or a variant's holder.
inline Value& last_cell(Record& record) { return record[record.shape->fields.size()]; }
inline const Value& last_cell(const Record& record) { return record[record.shape->fields.size()]; }

// The one of its shape's `variants` that a record has, if any.
inline const Field* variant_of(const Record& record) {
  if (record.shape->by == nullptr || !last_cell(record).is(ValueKind::record)) return nullptr;
  return last_cell(record).record->shape->variant;
}

// Of any field. A variant is null where the record has another.
inline const Value& cell_of(const Record& record, const Field& field) {
  const Value& cell = record[field.index];
  if (record.shape->by == nullptr || !field.is_variant() || cell.is(ValueKind::unknown)) return cell;
  return variant_of(record) == &field ? cell : null_value;
}

// The record that `self` means in the computed fields of this one.
inline Record& self_of(Record& record) { return record.shape->variant != nullptr ? *last_cell(record).record : record; }

// The table's record that is, or holds, this one. Null in a param.
inline const Record* root_of(const Record& record) { return record.shape->table != nullptr ? &record : record.parent; }

// What an item of a keyed list goes by, while loading.
inline const Value& key_of_item(const Record& item, const Field& key) {
  return key.names_variant() && last_cell(item).is(ValueKind::text) ? last_cell(item) : item[key.index];
}

// The one reference of an `either` that is not null.
inline const Field& chosen_in(const Record& either) {
  std::size_t index = 0;
  while (either[index].is(ValueKind::null)) ++index;
  return either.shape->fields[index];
}

// The fields that a record has a cell for: its shape's, and then its variant.
class FieldsOf {
 public:
  explicit FieldsOf(const Record& record) : fields_(record.shape->fields), variant_(variant_of(record)) {}

  struct Iterator {
    const FieldsOf* all;
    std::size_t index;
    const Field& operator*() const { return index < all->fields_.size() ? all->fields_[index] : *all->variant_; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, fields_.size() + (variant_ != nullptr ? 1 : 0)}; }

 private:
  const std::deque<Field>& fields_;
  const Field* variant_;
};

}  // namespace tabard
