// Reads the charts of `tabard report`.
#pragma once

#include "check/checker.h"

namespace tabard {

// After the rules, which `marks` names.
void read_chart(const Node& node, Definitions& definitions);

}  // namespace tabard
