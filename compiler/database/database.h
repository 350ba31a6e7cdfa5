// A project's content, typed, with layers, parents and references resolved.
//
// A record's cells lie together, not in columns: readers, patches, parents and rules all work a record at a time, and
// nested records then need no second form. Only the bundle is stored by column.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "database/cells.h"
#include "database/key_index.h"
#include "database/losses.h"
#include "database/stalls.h"
#include "schema/schema.h"

namespace tabard {

// Records by key, or by a unique field.
struct RecordIndex {
  KeyIndex keys;
  // By the key's number; null once deleted.
  std::vector<Record*> records;

  Record* find(Key key) const {
    const std::uint32_t number = keys.find(key);
    return number == KeyIndex::none ? nullptr : records[number];
  }
};

struct TableContent {
  // In order, without the abstract ones, which only the index has.
  std::vector<Record*> records;
  RecordIndex index;
  // Those that content marks as only parents.
  std::vector<const Record*> abstract_records;
  // The records as one value for expressions; unknown if some could not be read.
  Value list;
  // The same of those that could.
  Value list_at_hand;
  // Some records could not be read.
  bool is_incomplete = false;
  // It must have records, and its files were read, so a reference to it misses though it is empty.
  bool has_none_left = false;
  Losses losses;
  // The parents of those that have several, in their written order; `Record::parent` is only the first.
  std::map<const Record*, std::vector<Record*>> parents;
  // Of the parents that have no key.
  std::map<const Record*, std::string_view> parent_names;
  // The assignments that were made, each with the place in the files of what it replaced, or else of its record.
  std::map<const Assignment*, Range> assigned;
  // The values that they took from their records, by position.
  std::multimap<Position, const Record*> replaced;

  std::span<Record* const> parents_of(const Record& record) const;
  // In quotes, as `record_name` gives it.
  std::string name_of(const Record& record) const;
};

// Where a key that a table lacks may be after all.
enum class Elsewhere : std::uint8_t { nowhere, lost, open, external };

struct Database {
  explicit Database(const Schema& its_schema)
      : schema(its_schema), tables(its_schema.tables.size()), defaults(its_schema.fields.size()) {}

  const TableContent& operator[](const Table& table) const { return tables[table.id]; }
  TableContent& operator[](const Table& table) { return tables[table.id]; }
  std::size_t count_records() const;
  // `target` is the unique field that `key` is a value of, if it is not the key.
  Elsewhere look_elsewhere(const Table& table, std::string_view key, const Field* target = nullptr) const;

  const Schema& schema;
  Store store;
  std::vector<TableContent> tables;
  // By field id. Those of params and arguments are ready for use; the others are copied into each record.
  std::vector<Value> defaults;
  std::map<const Field*, RecordIndex> unique;
  Stalls stalls;

  // The content files that were read, each with its layer's index.
  std::map<std::string, std::size_t> files;
  // Whether a layer has this file or folder, in any letter case. Empty in an example, which has none.
  std::function<bool(std::string_view)> has_path;
  // The files that code includes.
  std::set<std::string> included;
  // The folders in which a new file could change the content.
  std::vector<std::string> folders;
  // For each asset's path in a layer, the file that has it.
  std::map<std::string, std::string, std::less<>> assets;
};

// For a loop over records, which lie wherever their threads put them: starts to fetch the first cells of one to come.
inline void prefetch_record(const Record& record, const Shape& shape) {
  const std::size_t bytes = sizeof(Record) + std::min<std::size_t>(shape.fields.size(), 16) * sizeof(Value);
  for (std::size_t at = 0; at < bytes; at += 64) prefetch(reinterpret_cast<const char*>(&record) + at);
}

// Whether each value of a field stands in its file or the file's path, word for word.
bool is_spelt_out(const Field& field);

// What a reference to `record`, or the `either` that it is, is written as. Text is made in `arena` only where that is
// not the key's own value.
Value written_value(const Record& record, const Field* target, Arena& arena);

// Calls `visit(value, type, field)` for each value in a cell that is no list, map or nested record, map keys included.
// `field` is the innermost one that holds it. Computed fields of nested records are passed over, and an `either` is its
// one reference.
template <class Cell, class Visit>
void for_each_plain_value(Cell& value, const Type& type, const Field& field, Visit&& visit) {
  if (value.is_collection()) {
    for (std::size_t i = 0; i < value.list->size; ++i) {
      for_each_plain_value<Cell>(value.items()[i], value.is(ValueKind::map) && i % 2 == 0 ? *type.key : *type.element,
                                 field, visit);
    }
  } else if (value.is(ValueKind::record) && type.is_nested_record()) {
    for (const Field& inner : FieldsOf(*value.record)) {
      if (!inner.is_computed()) for_each_plain_value<Cell>((*value.record)[inner.index], *inner.type, inner, visit);
    }
  } else if (value.is(ValueKind::record) && type.is(TypeKind::either)) {
    const Field& chosen = chosen_in(*value.record);
    visit((*value.record)[chosen.index], *chosen.type, field);
  } else {
    visit(value, type, field);
  }
}

}  // namespace tabard
