// Lays one record over another: a patch over what it patches, or a child over its parent.
#pragma once

#include "database/value.h"
#include "schema/table.h"

namespace tabard {

// Copies nested records and lists too. References are still keys at this stage.
Value copy_value(Value value, Arena& arena);
Record* copy_record(const Record& record, Arena& arena);

// The fields that `patch` gives win. It is taken apart.
void apply_patch(Record& record, Record& patch, Arena& arena);
// Fills in what `child` does not set.
void apply_parent(Record& child, const Record& parent, Arena& arena);

}  // namespace tabard
