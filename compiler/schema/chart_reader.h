// Reads the charts of `tabard report`.
#pragma once

#include "schema/checker.h"

namespace tabard {

// After the rules, which `marks` names.
void read_chart(const Node& node, Definitions& definitions);

// In the order of Chart::Kind.
const std::vector<std::string>& chart_kinds();

}  // namespace tabard
