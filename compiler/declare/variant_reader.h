// Reads `by`, `variants` and `other_variants`, of a table or a type.
#pragma once

#include "project/settings.h"
#include "schema/schema.h"

namespace tabard {

// Makes the field that `by` names, before any other.
void declare_by(const Node& node, Shape& holder, Schema& schema, Settings& settings);
// Makes the enum of `by`, and a shape for each variant. Returns those with their declarations.
std::vector<std::pair<const Node*, Shape*>> declare_variants(const Node& node, Shape& holder, Schema& schema,
                                                             Settings& settings);
void read_by(const Node& by, Field& field, Schema& schema, Settings& settings);

}  // namespace tabard
