// Works out, on several threads, the computed fields that go well in every record and need no cell that is still
// pending. Any other field is left as it is, for the one thread that orders cells and reports their faults.
#pragma once

#include "evaluate/field_computer.h"

namespace tabard {

void compute_in_parallel(const Database& database, SharedWork& shared, FieldComputer& computer, unsigned jobs);

}  // namespace tabard
