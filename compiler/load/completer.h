// Completes assembled records: fills in defaults, reports what is missing, and turns keys into references.
#pragma once

#include <set>

#include "database/database.h"
#include "load/merge.h"
#include "load/misses.h"

namespace tabard {

// What an absent field is: its default, zero, null or empty. Absent if it is required. Anything but a plain value
// must be copied before it is changed.
Value default_for(const Field& field, bool missing_is_zero, const Database& database, Arena& arena);

// The first cell of each sheet's header, by its position.
using Headers = std::map<Position, Range>;

// One belongs to each task, whose records are of one table. They change only the records that they are given.
class Completer {
 public:
  // What the records so far did with a field.
  enum class Use : std::uint8_t { not_met, left_out, set };
  // By field id. The tasks of one thread share it.
  struct FieldNotes {
    explicit FieldNotes(const Schema& schema) : uses(schema.fields.size()), plain_defaults(schema.fields.size()) {}
    std::vector<Use> uses;
    // By field id: what an absent cell was last given, where nothing more had to be done about it.
    std::vector<Value> plain_defaults;
  };

  // In an example, what is left out is unknown, not missing.
  Completer(const Database& database, const SourceSet& sources, const Headers& headers, bool is_example,
            RecordReader& reader, FieldNotes& notes)
      : misses(sources),
        database_(database),
        sources_(sources),
        headers_(headers),
        is_example_(is_example),
        reader_(reader),
        arena_(reader.arena()),
        notes_(notes) {}

  void complete(Record& record);
  // A param's or an argument's value.
  void complete(Value& value, const Field& field);
  // Counts its references to nothing as coverage, but for those that a child has inherited and so `reported`. Such a
  // one may be a placeholder, which every child replaces.
  void look_at_abstract(const Record& record, const std::set<Position>& reported);

  // The late ones are on fields that are read only now that their variant is known.
  Findings findings, late_findings;
  Misses misses;

 private:
  // A field, or an item of the one before.
  struct Step {
    const Field* field;
    std::size_t item;
  };

  void complete_fields(Record& record, Lack lack);
  void complete_variant(Record& holder, Lack lack);
  // Fills in a cell that only a record outside the project could have set.
  void assume(Value& cell, const Field& field, Record& record);
  void complete_cell(Value& cell, const Field& field, Record& record, Lack lack);
  void complete_value(Value& value, const Type& type, Lack lack);

  // In completer_references.cpp. These two find an abstract record too.
  void resolve(Value& value, const Type& type);
  void resolve_either(Value& value, const Type& type);
  // Makes the key unknown. `targets` are the references that it could have been.
  void report_miss(Value& key, std::span<const Type* const> targets, const Record* abstract);

  // If the root's sheet has no column for the field, says so once at its header, not for each row.
  bool report_missing_column(const Value& cell, const Field& field, const Record& record, const std::string& help);
  void report_missing(const Value& cell, const Field& field, const Record& record);
  Finding& add(const BuiltIn& kind, const Value& value, std::string message);
  Range place_of(const Value& value) const;
  Finding& describe(Finding& finding, const Value& value) const;
  std::string path() const;

  const Database& database_;
  const SourceSet& sources_;
  const Headers& headers_;
  bool is_example_;
  RecordReader& reader_;
  Arena& arena_;
  FieldNotes& notes_;
  Record* root_ = nullptr;
  // Names the root in findings. A key's references, once resolved, lead to records that other threads are changing, so
  // for such a table this is `key_copy_`, which has the key as it was written.
  const Record* named_ = nullptr;
  Record* key_copy_ = nullptr;
  std::vector<Step> trail_;
  std::vector<const Field*> defaulting_;
  std::set<std::pair<Position, const Field*>> missing_columns_;
};

}  // namespace tabard
