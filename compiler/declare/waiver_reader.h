// Reads the project file's waivers and the name of its baseline.
#pragma once

#include "project/settings.h"
#include "schema/schema.h"

namespace tabard {

// After the rules, which they name.
void read_waivers(const Node& project, Schema& schema, Settings& settings);

}  // namespace tabard
