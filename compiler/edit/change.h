// An edit with its value typed, once it is known to be one that the database allows.
#pragma once

#include <unordered_set>

#include "edit/edit.h"

namespace tabard {

inline constexpr const char* shared_value =
    "the value is shared by several records, through an alias, a span or merged cells";

struct Change {
  const Edit* edit = nullptr;
  // As the field would read it: a reference is its key.
  Value value;
  // Absent where an inherited one is overridden.
  Value old;
  // The table's record, and the fields that lead from there to a nested one.
  const Record* root = nullptr;
  std::vector<const Field*> holders;
  // The old value, if it has a place. Otherwise the record, or a value of the latest patch of it.
  Position anchor = Position::none;
  bool is_needless = false;

  const Table& table() const { return *root->shape->table; }
};

class ChangeChecker {
 public:
  ChangeChecker(const Database& database, const SourceSet& sources) : database_(database), sources_(sources) {}

  // The change lives as long as this and the edit.
  Result<Change> check(const Edit& edit);

 private:
  Result<Value> read_value(const Edit& edit);
  Position latest_statement(const Record& record) const;
  bool is_spanned(const Table& table, Position position);

  const Database& database_;
  const SourceSet& sources_;
  Arena arena_;
  // By table: the records and values that one statement gave to several records.
  std::map<const Table*, std::unordered_set<Position>> spanned_;
};

// Unlike `are_equal`, it tells reals apart that are nearly equal.
bool is_exactly(const Value& a, const Value& b);

}  // namespace tabard
