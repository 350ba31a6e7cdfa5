// Finds the node of a file's outline that a change sets, or the one that it adds to, and a model for its style.
#pragma once

#include <map>
#include <set>

#include "edit/change.h"
#include "load/read_file.h"
#include "read/outline.h"
#include "read/speller.h"

namespace tabard {

struct EditTarget {
  Spot spot;
  // The node in every view that has it, its own included.
  std::vector<const Node*> twins;
  // The entries to make under it, from the outside in. None where the node itself changes.
  std::vector<std::string> names;
  // The old value, or else that of a record nearby. May be null.
  const Outline::Entry* model = nullptr;
};

class Locator {
 public:
  // `file` is the project's, which changes point into. `copy` has the same text at other positions, and the outline and
  // the statements are of that.
  Locator(const SourceFile& file, const SourceFile& copy, const FileOrder& order, const Outline& outline,
          const ReadFile& statements);

  // At least one, the likeliest first: an absent value may go under any of its field's paths.
  Result<std::vector<EditTarget>> locate(const Change& change);
  // The nearest value of any bool field, for its words.
  const Outline::Entry* any_boolean_near(Position position);

 private:
  using Entries = std::vector<const Outline::Entry*>;

  Position in_copy(Position position) const { return copy_.at(file_.offset(position)); }
  // Of `entries`, that of the table's own view. It fails if there are several.
  Result<const Outline::Entry*> choose(const Entries& entries, const Table& table) const;
  Entries leaves_at(Position position) const;
  Entries containers_like(const Node& node) const;
  Entries rows_at(Position position) const;
  Result<const Outline::Entry*> find_container(const Change& change) const;
  const Outline::Entry* find_model(const Field* field, Position near);
  Result<EditTarget> locate_value(const Change& change) const;
  std::optional<EditTarget> follow(const Outline::Entry& record, std::span<const Step> steps, NameMatch match) const;
  std::optional<EditTarget> follow_in_row(const Outline::Entry& row, const Change& change, const Path& path) const;
  bool is_shared(const Node& container) const;

  const SourceFile& file_;
  const SourceFile& copy_;
  const FileOrder& order_;
  const Outline& outline_;
  std::vector<const Record*> records_;
  // Of each of those: its table, its position and whether that is its name.
  std::set<std::tuple<const Table*, Position, bool>> record_places_;
  std::vector<Position> row_starts_;
  // Where each field has a value, in order; under null, where any has a bool.
  std::map<const Field*, std::vector<Position>> models_;
};

// Calls `visit(record)` for each record of a file, as the file states it.
template <class Visit>
void for_each_statement(const ReadFile& file, Visit visit) {
  for (const auto& reading : file.statements) {
    for (const std::vector<Statement>& piece : reading) {
      for (const Statement& statement : piece) {
        if (statement.record != nullptr) visit(*statement.record);
      }
    }
  }
}

// Calls `visit(value, field)` for each plain value that a statement has.
template <class Visit>
void for_each_stated_value(const Record& record, Visit visit) {
  for (const Field& outer : FieldsOf(record)) {
    for_each_plain_value(record[outer.index], *outer.type, outer,
                         [&](const Value& value, const Type& /*type*/, const Field& field) {
                           if (value.is_present()) visit(value, field);
                         });
  }
}

}  // namespace tabard
