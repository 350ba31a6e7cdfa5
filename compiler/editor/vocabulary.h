// All that completion needs of a project. It is made as soon as the content is read, and never changes, so another
// thread can answer from it while the rules run.
#pragma once

#include <map>
#include <memory>

#include "database/database.h"
#include "load/read_file.h"

namespace tabard {

// Whether a record may well have the key of an earlier one.
bool may_be_patched(const Table& table, const Schema& schema);

class Vocabulary {
 public:
  // What content may call a table's records.
  enum class Use : std::uint8_t { reference, parent };

  // Until content is read, it has the names of `earlier`, if that is not null.
  Vocabulary(std::shared_ptr<const Schema> schema, const Vocabulary* earlier);
  // Of a table that is not read whole, those from when it last was stay too.
  void take_names(const Database& database, const ReadFiles& files);

  const Schema& schema() const { return *schema_; }
  // `unique` is the field that a reference goes by, if not the key. A name may come twice.
  void for_each_name(const Table& table, Use use, const Field* unique,
                     const std::function<void(std::string_view)>& visit) const;

 private:
  // Each name has a NUL after it.
  using Names = std::shared_ptr<const std::string>;
  struct List {
    Names now, last_whole;
  };

  void keep(const std::string& list, std::string names, const TableContent& content);

  std::shared_ptr<const Schema> schema_;
  // By a name that outlasts the schema.
  std::map<std::string, List> lists_;
};

}  // namespace tabard
