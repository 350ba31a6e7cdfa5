// Makes one table of the statements of all its files and layers: keys, duplicates, patches, deletions, spans and
// parents.
#pragma once

#include "database/database.h"
#include "load/record_reader.h"

namespace tabard {

class Assembler {
 public:
  Assembler(const Table& table, Database& database, Arena& arena, Findings& findings);

  void reserve(std::size_t statements);
  // Starts to fetch what adding these will read, so that the waits overlap.
  void prefetch_for(std::span<const Statement> statements) const;
  // In order: by layer, then source, path and position.
  void add(const Statement& statement, std::size_t layer);
  // Records were lost at this point, so later ones may be patches of what is not here.
  void note_loss(std::size_t layer);
  void finish();

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Entry {
    Record* record;
    const Value* parent_key;
    std::uint32_t layer;
    std::uint32_t parent = none;
  };

  void add_span(const Statement& statement, std::size_t layer);
  void place(Record& record, const Directives* directives, std::size_t layer);
  void restate(std::uint32_t earlier, const Entry& entry, bool merges);
  void remove(const Value& key);
  // False if a part is missing or unknown.
  bool take_key(Record& record);
  std::uint32_t find(std::string_view key);
  void report_missing(const Value& key, const Record* record, std::string message);
  void resolve_parents();
  void report_cycle(std::span<const std::uint32_t> members);

  const Table& table_;
  Database& database_;
  TableContent& content_;
  Arena& arena_;
  Findings& findings_;
  std::vector<Entry> entries_;
  // By the key's number.
  std::vector<std::uint32_t> entry_of_key_;
  std::vector<Value> key_;
  std::optional<std::size_t> lossy_layer_;
  std::int64_t spanned_ = 0;
  Position last_overlap_ = Position::none;
  std::size_t suggestions_left_ = 2'000'000;
};

}  // namespace tabard
