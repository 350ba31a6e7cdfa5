// Reads enums, flags and the names of types.
#pragma once

#include "project/settings.h"
#include "schema/schema.h"

namespace tabard {

void read_enumeration(const Node& node, bool is_flags, Schema& schema, Settings& settings);

// Reports a name that a built-in or an earlier type has. Tables are types only to functions, and may share one.
void check_type_name(const Node& declaration, const Schema& schema, Settings& settings);

// `list<ref<items>>` and the like. A function's types may also be `coin` or a table's name.
const Type* read_type(const Node* node, bool is_for_function, Schema& schema, Settings& settings);

// The type that a literal looks like: for params that state none.
const Type* infer_type(const Node& literal, Schema& schema);

}  // namespace tabard
