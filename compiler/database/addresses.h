// How `--set` names a record and a value in it.
#pragma once

#include "database/database.h"

namespace tabard {

// Its key as `show` takes it, or a mere parent's name. Nothing if no name leads to it.
std::optional<std::string> address_of(const Record& record, const Database& database);
// `weapons[axe]`, with quotes where the key needs them.
std::string address_text(const Table& table, std::string_view key);
// The step to a map's entry: `.fire`, or `["a.b"]`.
std::string entry_step(std::string_view key);

// In a list, by position or by its items' key; in a map, by key. Null if there is none. It may still be loading.
Value* find_item(const Value& collection, const Type& type, const Field& field, std::string_view item);

}  // namespace tabard
