// Runs what rules and charts have in common: their loops, their `when`, and their messages.
#pragma once

#include "evaluate/evaluator.h"

namespace tabard {

// Calls `visit` for each combination of the loops' items where `when` holds, with the evaluator's slots set, passing
// true. Where a loop or `when` is unknown or has failed, it passes that value instead. `visit` returns false to stop.
void run_sweep(const Sweep& sweep, Record* record, Evaluator& evaluator,
               const std::function<bool(const Value&)>& visit);

// A value that is unknown or fails shows as `?`, since the finding stands without it. `finding` gets a note on why one
// failed.
std::string render(const Message& message, Evaluator& evaluator, Finding* finding = nullptr);

}  // namespace tabard
