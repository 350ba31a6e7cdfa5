// A knob is one value as it is written, with the cells of all the records that inherit it. Turning it is what
// `--set` on its owner would do.
#pragma once

#include <map>

#include "tune/live_values.h"
#include "tune/scale.h"
#include "tune/varied.h"

namespace tabard {

struct Knob {
  const Record* owner;
  // As `--set` names them.
  std::string key, path;
  const Field* field;
  Value origin;
  Scale scale;
  Cells cells;
  // The owner, or the record in it that has `field`.
  const Record* holder = nullptr;

  const Value& value() const { return *cells.values[0]; }
};

class Knobs {
 public:
  Knobs(Database& database, const SourceSet& sources, std::vector<Varied> varied, LiveValues& values);

  // Those that give a table's record its values; with a `holder`, those in that one's `field`.
  std::vector<const Knob*> of(const Record& root, const Record* holder = nullptr, const Field* field = nullptr);
  bool is_varied(const Field& field) const;
  const std::vector<Varied>& varied() const { return varied_; }
  // False for a value that a `unique` field has elsewhere.
  bool is_free(const Knob& knob, const Value& value) const;

 private:
  // A varied value in a record.
  struct Spot {
    Value* cell;
    // The fields that lead to it, each with the record that has it.
    std::vector<std::pair<Record*, const Field*>> way;
    std::string path;
    // No file gives it.
    bool is_default = false;
    std::optional<const Knob*> knob;

    const Field& field() const { return *way.back().second; }
  };

  std::vector<Spot>& spots_of(const Record& root);
  void add_spots(Value& value, const Type& type, Spot spot, std::vector<Spot>& spots) const;
  std::pair<const Record*, Spot*> find_owner(const Record& root, Spot& spot);
  std::vector<const Record*> descendants_of(const Record& record);
  std::optional<Value> origin_of(const Spot& spot) const;
  const Knob* make(const Record& owner, Spot& spot);
  void add_cell(const Spot& spot, Cells& cells);

  Database& database_;
  const SourceSet& sources_;
  std::vector<Varied> varied_;
  LiveValues& values_;
  std::deque<Knob> knobs_;
  std::map<const Field*, ColumnStyle> styles_;
  std::unordered_map<const Record*, std::vector<Spot>> spots_;
  std::map<const Table*, std::unordered_map<const Record*, std::vector<const Record*>>> children_;
  // Of `unique` fields: every cell, by the value that it was written with.
  std::map<const Field*, std::multimap<std::string, const Value*>> taken_;
};

}  // namespace tabard
