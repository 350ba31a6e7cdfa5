// Works out `circular` fields in rounds, each on the values of the last, until none changes.
#pragma once

#include "evaluate/evaluator.h"

namespace tabard {

struct CircularCell {
  Record* record;
  const Field* field;
  // Unknown where there is a finding.
  Value value;
  Assumptions assumed;
};

// Fills in `cells`, which are all those of the circle's `circular` fields, field by field, and adds to `stalls`, if
// there are any. The evaluator is for this alone, and its solver computes the other fields that they read.
void work_out_circle(const Circle& circle, std::span<CircularCell> cells, Evaluator& evaluator, Stalls* stalls,
                     Findings& findings);

}  // namespace tabard
