// Accepts findings that somebody has given a reason for, in the project file or in a comment.
#pragma once

#include <memory>

#include "database/database.h"
#include "rules/waiver_comments.h"

namespace tabard {

struct AppliedWaiver {
  Waiver waiver;
  std::size_t findings = 0;
  // Those of them that were not off, if they are listed.
  Findings waived;
};

class WaiverIndex;
struct Unjudged;

class Waivers {
 public:
  Waivers(const Database& database, const SourceSet& sources);
  ~Waivers();

  bool may_cover(std::string_view rule) const;
  // Those that cover a finding, by their place among the applied ones.
  std::vector<std::size_t> covering(const Finding& finding) const;
  // Removes the findings that are waived, and returns how many of those were not off. Adds one for each waiver that is
  // malformed, or matches nothing though its rules were run.
  std::size_t apply(Findings& findings, const Unjudged& unjudged, std::vector<AppliedWaiver>& applied);

  bool lists_waived = false;

 private:
  // For each waiver, whether a rule that it names was skipped where it applies.
  std::vector<bool> over_skips(const Unjudged& unjudged) const;

  const Database& database_;
  const SourceSet& sources_;
  // Those of the project file cover no range.
  std::vector<CommentWaiver> waivers_;
  Findings malformed_;
  std::unique_ptr<WaiverIndex> index_;
};

}  // namespace tabard
