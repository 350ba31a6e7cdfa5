// The changes that would clear each finding, for the report to show beside it.
#pragma once

#include "driver/tuning.h"

namespace tabard {

struct Cures {
  // Each reads as `damage 2d8 → 2d6`.
  std::map<const Finding*, std::vector<std::string>> by_finding;
  // The findings that were too many to search for.
  std::size_t unsearched = 0;
};

// It varies the fields marked `tune`, as `tune` does, and then the field that a finding points at. All are proved.
Cures find_cures(Compilation& checked, const CheckWith& check_with);

}  // namespace tabard
