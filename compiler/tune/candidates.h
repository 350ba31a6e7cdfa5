// The knobs that are worth turning for one record's finding: those behind whatever stands in the way.
#pragma once

#include <unordered_set>

#include "tune/knobs.h"

namespace tabard {

class Candidates {
 public:
  struct Found {
    // The failing record's own, with those that it inherits; and those of other records.
    std::vector<const Knob*> own, others;
    // Whether or not those may be turned.
    bool reads_others = false;
  };

  Candidates(Knobs& knobs, LiveValues& values) : knobs_(knobs), values_(values) {}

  // `root` is null where the finding is of no record.
  void turn_to(const Record* root);
  // While a trial is traced.
  Found behind(ReadGraph::Id node);

 private:
  using Id = ReadGraph::Id;

  // The varied cells that a node rests on. Where it is one of many, `wide` gets what read them, and not they.
  std::vector<Id> find_cells(Id start, std::vector<Id>* wide);
  const std::vector<Id>& largest_behind(Id wide);
  bool is_referred_to(const Record& record);
  void add(const Knob* knob, Found& found);

  Knobs& knobs_;
  LiveValues& values_;
  const Record* root_ = nullptr;
  std::vector<const Knob*> own_;
  std::optional<std::unordered_set<const Record*>> referred_;
  std::unordered_map<Id, std::vector<Id>> largest_;
};

}  // namespace tabard
