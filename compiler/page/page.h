// The balance report: one HTML file that needs nothing else. The content is in it as JSON, whose form is that of
// web/types.d.ts, and which the scripts beside that show only ever as text.
#pragma once

#include "base/embedded_file.h"
#include "compare/snapshot.h"
#include "page/points.h"
#include "rules/waivers.h"

namespace tabard {

// What `--against` names.
struct EarlierVersion {
  std::string name;
  Snapshot snapshot;
  // By chart. Their records are gone.
  std::map<std::string, PlottedPoints> points;
};

struct PageContent {
  // Its paths are from the project's folder.
  FindingsReport report;
  const Findings& passed_over;
  const std::vector<AppliedWaiver>& waivers;
  SharedWork& shared;
  // The changes that would clear a finding, and how many findings were too many to search for.
  std::map<const Finding*, std::vector<std::string>> cures;
  std::size_t unsearched = 0;
  std::optional<EarlierVersion> earlier;
};

std::string write_page(const PageContent& content);

// Defined in generated code.
std::span<const EmbeddedFile> embedded_page_files();

}  // namespace tabard
