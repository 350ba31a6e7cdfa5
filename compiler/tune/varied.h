// The fields that a search may change.
#pragma once

#include "base/result.h"
#include "schema/schema.h"

namespace tabard {

struct Varied {
  const Field* field = nullptr;
  // Null where a nested type's field is varied in every table.
  const Table* table = nullptr;
};

// `names` are `TABLE.FIELD`, or a longer way to a nested field, or `TYPE.FIELD`. Without any, those marked `tune`.
Result<std::vector<Varied>> find_varied(const std::vector<std::string>& names, const Schema& schema);

}  // namespace tabard
