// Runs what rules and charts have in common: their loops, their `when`, and their messages.
#pragma once

#include "evaluate/evaluator.h"

namespace tabard {

// The records that a sweep runs over, in order.
class Subjects {
 public:
  Subjects(const Sweep& sweep, const Database& database);

  // One null record, for a sweep that runs once.
  std::span<Record* const> records() const { return table_ != nullptr ? table_->records : found_; }
  // The unknown values that might have held more, each with its table's record.
  const std::vector<std::pair<const Record*, Value>>& hidden() const { return hidden_; }

 private:
  void add(const Value& value, const Record& root);

  const Sweep& sweep_;
  // Where they are just a table's.
  const TableContent* table_ = nullptr;
  // By field id: whether it may hold one.
  std::vector<bool> leads_there_;
  std::vector<Record*> found_;
  std::vector<std::pair<const Record*, Value>> hidden_;
};

// Calls `visit` for each combination of the loops' items where `when` holds, with the evaluator's slots set, passing
// true. Where a loop or `when` is unknown or has failed, it passes that value instead. `visit` returns false to stop.
void run_sweep(const Sweep& sweep, Record* record, Evaluator& evaluator,
               const std::function<bool(const Value&)>& visit);

// The parts of a record that the evaluator's slots are about: a nested subject, the loops' items, and the items that
// `reads` pick by their positions.
std::vector<Value> parts_in_hand(const Sweep& sweep, std::span<const Expression* const> reads, Evaluator& evaluator);

// A value that is unknown or fails shows as `?`, since the finding stands without it. `finding` gets a note on why one
// failed.
std::string render(const Message& message, Evaluator& evaluator, Finding* finding = nullptr);

}  // namespace tabard
