// Works out the cells of computed fields. One is computed when it is first needed, since it may need another of any
// record. That keeps this on one thread; `head_start.h` has what goes on several.
#pragma once

#include "evaluate/circle_rounds.h"
#include "evaluate/evaluator.h"

namespace tabard {

class FieldComputer {
 public:
  FieldComputer(Database& database, SharedWork& shared, Findings& findings, Watcher* watcher = nullptr);

  // A pending cell, and all that it needs. Not while another is being computed.
  void compute_all(Record& record, const Field& field);
  // A value that was worked out elsewhere. The cell stays pending if there is anything to say about it.
  void take_if_sound(Record& record, const Field& field, const Value& value);
  // `cells` are all those of the circle's `circular` fields. Its other fields stay as they are.
  void work_out(const Circle& circle, std::vector<CircularCell> cells);
  // Starts afresh on fields that it had given up on, and keeps what it computes from now on in this store.
  void restart(Store& store);
  Evaluator& evaluator() { return evaluator_; }

 private:
  using Cell = std::pair<Record*, const Field*>;

  bool solve(Record& record, const Field& field);
  // False if it is put off, and left in `waiting_`.
  bool compute(Record& record, const Field& field);
  void keep(Record& record, const Field& field, const Value& value, Assumptions assumed, Findings& findings);

  Database& database_;
  SharedWork& shared_;
  Findings& findings_;
  Watcher* watcher_;
  Store* store_;
  Evaluator evaluator_;
  std::vector<Cell> waiting_;
  int depth_ = 0;
  std::map<const Field*, int> costly_failures_;
};

}  // namespace tabard
