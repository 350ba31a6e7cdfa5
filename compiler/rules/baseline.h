// A baseline holds the findings that are known, so that only new ones fail. It knows a finding by its rule, table,
// key (or file), field and item, never by its line.
#pragma once

#include <functional>

#include "base/file_system.h"
#include "diagnostics/finding.h"

namespace tabard {

struct BaselineEntry {
  std::string rule, table;
  std::optional<std::string> key;
  std::string file, field, item;
  // Only to tell which finding is the new one, where there are more than the count.
  std::string message;
  std::size_t count = 1;
  Range position, key_position;
};

// What stays the same while lines move. `folder` is the project's.
BaselineEntry identify(const Finding& finding, const SourceSet& sources, const std::string& folder);
// Without the item of an `each`, which CI services' fingerprints leave out.
std::string identity_text(const BaselineEntry& entry);

std::string write_baseline(const Findings& findings, const SourceSet& sources, const std::string& folder);
// Nothing, with findings, if it is missing or damaged.
std::optional<std::vector<BaselineEntry>> read_baseline(const std::string& path, const FileSystem& files,
                                                        SourceSet& sources, Findings& findings);

// Removes the findings that it holds, and returns how many they were. Those that keep records from being read stay, as
// notes. Adds a note for each entry that no longer occurs, if it `was_judged`.
std::size_t apply_baseline(std::vector<BaselineEntry> entries,
                           const std::function<bool(const BaselineEntry&)>& was_judged, Findings& findings,
                           const SourceSet& sources, const std::string& folder);

}  // namespace tabard
