// Lays one record over another: a patch over what it patches, or a child over its parents.
#pragma once

#include <array>
#include <unordered_map>

#include "database/key_index.h"
#include "load/record_reader.h"

namespace tabard {

// Copies nested records and lists too. References are still keys at this stage.
Value copy_value(Value value, Arena& arena);
Record* copy_record(const Record& record, Arena& arena);

// One belongs to each task.
class Merger {
 public:
  // `late_findings` gets those on fields that are read only now that their variant is known.
  Merger(const Table* table, RecordReader& reader, Findings& late_findings)
      : table_(table), reader_(reader), arena_(reader.arena()), late_findings_(late_findings) {}

  // The fields that `patch` gives win. It is taken apart.
  void apply_patch(Record& record, Record& patch);
  // Fills in what `child` does not set. The parents are resolved, and the strongest comes first.
  void apply_parents(Record& child, std::span<Record* const> parents);
  // Reads what waits in the cell of a record's variants. Findings name `root`, if there is one.
  Value settle(const Value& cell, const Field& variant, RecordReader::Foreign foreign, const Record* root);

 private:
  // What a record has for `by`, and in its variants' cell.
  struct Choice {
    Value by, cell;
  };

  // A long list with room to spare, so that each further patch costs only its own items.
  struct Growing {
    std::size_t room = 0;
    KeyIndex keys;
  };

  // `field` is null for what lies inside a list or a map.
  Value merge(const Value& lower, const Value& upper, const Field* field);
  Value combine(const Value& lower, Value upper, const Field* field);
  Value merge_variants(const Choice& lower, const Choice& upper, const Shape& holder);
  // The two in the order in which their items come.
  std::array<const Value*, 2> in_order(const Value& lower, const Value& upper) const;
  // For two items of one key, given in that order.
  Value merge_items(const Value& earlier, const Value& later);
  // Null unless `first` is long and the two are simple.
  List* extend(const Value& first, const Value& second, const Field* key_field);
  List* append(const Value& lower, const Value& upper);
  List* merge_maps(const Value& lower, const Value& upper);
  List* merge_keyed(const Value& lower, const Value& upper, const Field& key_field);
  bool ignores_case() const { return table_ != nullptr && table_->ignore_case.keys; }

  const Table* table_;
  RecordReader& reader_;
  Arena& arena_;
  Findings& late_findings_;
  std::unordered_map<const List*, Growing> growing_;
  const Record* root_ = nullptr;
  // Both sides are parents of one child, whose items keep the order in which the parents are written.
  bool are_parents_ = false;
};

}  // namespace tabard
