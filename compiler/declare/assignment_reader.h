// Reads `--set TABLE[KEY].PATH=VALUE`, as far as the schema alone can judge it.
#pragma once

#include "project/settings.h"
#include "schema/schema.h"

namespace tabard {

void read_assignment(std::string_view setting, Schema& schema, SourceSet& sources, Findings& findings);

}  // namespace tabard
