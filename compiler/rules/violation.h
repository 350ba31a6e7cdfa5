// Makes the finding for a rule that does not hold: where it points, what it says, and how it would be fixed.
#pragma once

#include "evaluate/evaluator.h"

namespace tabard {

// The evaluator's slots are as they were when the rule's `require` came out false. `record` may be null.
Finding describe_violation(const Rule& rule, Record* record, Evaluator& evaluator);

// The same, where the rule has no result. The evaluator has the failure.
Finding describe_failure(const Rule& rule, const Record* record, Evaluator& evaluator);

// "`a < b` does not hold: a is 3, b is 2".
std::string explain_condition(const Expression& condition, Evaluator& evaluator);

}  // namespace tabard
