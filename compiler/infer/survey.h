// Looks through a folder of content that has no schema, and notes what its records are like.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/file_system.h"
#include "diagnostics/finding.h"
#include "read/format.h"
#include "source/source_set.h"

namespace tabard {

// All that was seen under one name, or of a table's records as a whole.
struct Observed {
  std::string name;
  // How many of its holders gave it a value, how many gave several, and how many of those gave different ones.
  std::size_t holders = 0, repeated = 0, varied = 0;
  // How often it was a list, a plain value, and something with named parts.
  std::size_t lists = 0, scalars = 0, records = 0;
  // It is a list of lists, a list's items among them.
  bool is_irregular = false;
  std::map<std::string, std::size_t, std::less<>> values;
  std::deque<Observed> children;
  std::map<std::string, std::size_t, std::less<>> child_numbers;

  const Observed* find(std::string_view child) const;
};

struct SurveyedTable {
  // What to call it, before that is made unique.
  std::string name;
  const Format* format = nullptr;
  // In the folder.
  std::vector<std::string> files;
  std::string records, sheet;
  // Its records are the entries of a map, whose keys are observed as `$key`.
  bool is_keyed_by_name = false;
  Observed observed;
};

// None for a file that is not looked into.
const Format* surveyed_format(std::string_view path);

// Files that cannot be read are passed over, with their findings.
std::vector<SurveyedTable> survey_folder(const std::string& folder, const FileSystem& files, SourceSet& sources,
                                         Findings& findings);

}  // namespace tabard
