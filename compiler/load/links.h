// From what a reference is written as to the record that it names.
#pragma once

#include "database/database.h"

namespace tabard {

// The references that a link may be.
std::vector<const Type*> targets_of(const Type& link);
const RecordIndex& index_for(const Type& reference, const Database& database);
// `key` was read as a `link`, of whose targets `reference` is one. Null if that has no such record.
Record* find_target(const Value& key, const Type& link, const Type& reference, const Database& database, Arena& arena);

}  // namespace tabard
