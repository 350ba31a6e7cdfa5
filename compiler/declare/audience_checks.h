// Checks that stripping an audience's fields and tables leaves nothing that refers to them or gives them away.
#pragma once

#include "project/settings.h"
#include "schema/schema.h"

namespace tabard {

void check_audiences(const Schema& schema, Settings& settings);

}  // namespace tabard
