// Makes findings of what the rules could not judge, and counts all that was passed over.
#pragma once

#include <array>

#include "rules/run_rules.h"

namespace tabard {

// In the order of coverage_findings().
using CoverageCounts = std::array<std::size_t, coverage_kinds>;

void report_skips(const Unjudged& unjudged, Findings& findings);
void report_idle_rules(const Unjudged& unjudged, const Database& database, Findings& findings);

// Leaves the first finding for each key or name, of those that several files may have; then counts each kind.
CoverageCounts count_coverage(Findings& findings);
std::size_t& count_of(CoverageCounts& counts, std::string_view id);

}  // namespace tabard
