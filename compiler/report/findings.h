// Writes findings, for a person or for a program.
#pragma once

#include <map>
#include <string>

#include "diagnostics/finding.h"
#include "source/source_set.h"

namespace tabard {

struct Schema;

struct Summary {
  std::size_t errors = 0, warnings = 0, notes = 0;
  std::size_t waived = 0, baselined = 0, skipped = 0, fixed = 0;
  std::size_t files = 0, records = 0;
  // In the order of coverage_findings().
  std::array<std::size_t, coverage_kinds> coverage{};
};

struct FindingsReport {
  const Findings& findings;
  const SourceSet& sources;
  // Paths are given from here.
  std::string working_folder;
  Summary summary;
  bool is_coloured = false;
  // Leaves the summary out of text.
  bool is_quiet = false;
  // The least severity that fails the run, if any does.
  std::optional<Severity> fails_on = Severity::error;
  // Null if it could not be read.
  const Schema* schema = nullptr;
  // Where CI formats put what lies in no file of the repository: the project file, or without one the first file read.
  std::string stand_in_file = ".";
  // How the coverage findings that are not among these are listed; empty if all are.
  std::string coverage_hint;

  bool fails() const;

  // From the working folder; a built-in pack's files are `pack:/mud/...`.
  const std::string& path_of(const SourceFile& file) const;
  // `items.xml:3:9`, or `items.xlsx:Weapons!B7`.
  std::string place_of(const Location& location) const;

  mutable std::map<const SourceFile*, std::string> paths;
};

// "28 files that no table reads", and so on for each kind that has any.
std::vector<std::string> describe_coverage(const Summary& summary);

// The bytes of `range` that lie on its first line, which `location` is of.
std::size_t marked_length(const Location& location, Range range);

std::string write_text(const FindingsReport& report);
std::string write_concise(const FindingsReport& report);
std::string write_json(const FindingsReport& report);

// GitHub refuses a SARIF file with more.
inline constexpr std::size_t most_sarif_results = 25'000;

std::string write_sarif(const FindingsReport& report);
std::string write_github(const FindingsReport& report);
std::string write_gitlab(const FindingsReport& report);
std::string write_junit(const FindingsReport& report);

struct FindingsFormat {
  std::string name;
  std::string (*write)(const FindingsReport&);
};
const std::vector<FindingsFormat>& findings_formats();

}  // namespace tabard
