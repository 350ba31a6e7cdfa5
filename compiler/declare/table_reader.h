// Reads tables, nested types and fields. Names are declared first, so that they can refer to each other in any order.
#pragma once

#include "project/settings.h"
#include "schema/schema.h"

namespace tabard {

// The name, and the names of the fields. For a table, also everything else that needs no type.
Shape& declare_type(const Node& node, Schema& schema, Settings& settings);
Table& declare_table(const Node& node, Schema& schema, Settings& settings);
// The part of that which a variant has too.
void declare_fields(const Node& node, Shape& shape, Schema& schema, Settings& settings);

// The type and the options that `node` gives; its keys have been checked.
void read_field(const Node& node, Field& field, Schema& schema, Settings& settings);
void read_fields(const Node& node, Shape& shape, Schema& schema, Settings& settings);

// What can only be checked when every field has its type.
void check_table(const Node& node, const Table& table, Settings& settings);
void check_containment(const Schema& schema, Settings& settings);

Audiences read_audiences(const Node* only, const Schema& schema, Settings& settings);

}  // namespace tabard
