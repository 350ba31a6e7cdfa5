// The records as each file states them, and the record of the database that each has become a part of.
#pragma once

#include <unordered_map>

#include "database/database.h"
#include "load/read_file.h"

namespace tabard {

struct Stated {
  const Table& table;
  const Statement& statement;
  const SourceFile& file;

  // Its key, or else its name as a parent, or else what opens it.
  Range name_range() const;
  // From what opens it to the last of its values.
  Range whole_range() const;
  // It says nothing but that an earlier record is to go.
  bool is_deletion() const { return statement.directives != nullptr && statement.directives->deletes.is_present(); }
};

class Statements {
 public:
  Statements(const Database& database, const ReadFiles& files) : database_(database), files_(files) {}

  // Those that are records. With a null `only`, of every file.
  void for_each(const SourceFile* only, const std::function<void(const Stated&)>& visit) const;
  // Null if it has been deleted or replaced and has no key, or that could not be read.
  const Record* record_of(const Stated& stated);
  // Under `inherit.by`.
  const Record* parent_named(const Table& table, std::string_view name);

 private:
  const Record* by_key(const Stated& stated) const;
  const Record* by_position(const Stated& stated);

  const Database& database_;
  const ReadFiles& files_;
  // Each is made when it is first needed.
  std::map<const Table*, std::unordered_map<Position, const Record*>> by_position_;
  std::map<const Table*, std::unordered_map<std::string, const Record*>> by_name_;
};

}  // namespace tabard
