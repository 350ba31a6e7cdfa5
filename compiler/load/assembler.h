// Makes one table of the statements of all its files and layers: keys, duplicates, patches, deletions, spans and
// parents.
#pragma once

#include "database/database.h"
#include "load/assigner.h"
#include "load/contributions.h"
#include "load/misses.h"
#include "load/parents.h"

namespace tabard {

class Assembler {
 public:
  Assembler(const Table& table, Database& database, const SourceSet& sources, RecordReader& reader, Findings& findings,
            Findings& late_findings);

  void reserve(std::size_t statements);
  // In order: by layer, then source and path.
  void add(const Contribution& contribution);
  // No record was found where some should be, so any key may be a good one.
  void lose_everything();
  // A search for the nearest key is spent on a miss that is let pass only if `lists_unresolved`.
  void finish(std::span<const Assignment> assignments, bool lists_unresolved, unsigned jobs);

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Entry {
    Record* record;
    // Null if it names none.
    const Value* parents;
    std::uint32_t layer;
    // Where it names itself as a parent: its earlier definition, and which of the parents that is.
    std::uint32_t earlier = none, earlier_at = 0;
    // It is such an earlier definition.
    bool is_hidden = false;
  };

  // Starts to fetch what adding these will read, so that the waits overlap.
  void prefetch_for(std::span<const Statement> statements) const;
  void add(const Statement& statement, std::size_t layer);
  // Later records may be patches of what is lost in this layer.
  void note_loss(std::size_t layer);
  void lose_text(std::string_view text);
  void lose_key(const Record& record);
  // Ends the text of a record without a key at `next`, or with its file.
  void close_keyless(Position next);
  void add_span(const Statement& statement, std::size_t layer);
  void place(Record& record, const Directives* directives, std::size_t layer);
  // Returns its entry.
  std::uint32_t place_by_key(const Entry& entry, bool merges);
  void place_mere_parent(const Entry& entry, const Value& name, bool merges);
  void give_name(std::uint32_t entry, const Value& name, std::size_t layer);
  // False, having done nothing, for a duplicate.
  bool restate(std::uint32_t earlier, const Entry& entry, bool merges);
  void report_duplicate(const Record& old, const Record& record);
  void remove(const Value& key);
  // False if a part is missing or unknown.
  bool take_key(Record& record);
  std::uint32_t find(std::string_view key);
  std::uint32_t find_parent(const Value& name);
  // Returns what a record lacks that builds on this key.
  Lack report_missing(const Value& key, std::string_view written, const Record* record, const RecordIndex& known,
                      std::string message);
  Heir find_parents(std::uint32_t index);
  // `none`, with a finding, if there is no such record.
  std::uint32_t find_assigned(const Assignment& assignment);
  void inherit_and_assign(std::span<const Assignment> assignments, unsigned jobs);

  const Table& table_;
  Database& database_;
  TableContent& content_;
  const SourceSet& sources_;
  Arena& arena_;
  Merger merger_;
  Assigner assigner_;
  Misses misses_;
  Findings& findings_;
  Findings& late_findings_;
  std::vector<Entry> entries_;
  // By the key's number.
  std::vector<std::uint32_t> entry_of_key_;
  // Under `inherit.by`: the parents' names, and by the number of each, its entry and the layer that gave it.
  RecordIndex names_;
  std::vector<std::pair<std::uint32_t, std::size_t>> entry_of_name_;
  std::vector<Value> key_;
  std::optional<std::size_t> lossy_layer_;
  std::int64_t spanned_ = 0;
  Position last_overlap_ = Position::none;
  Position keyless_ = Position::none;
};

}  // namespace tabard
