// Goes through the findings in order, and keeps each change that it finds for the searches that follow.
#pragma once

#include "tune/proposal.h"
#include "tune/trials.h"
#include "tune/varied.h"

namespace tabard {

struct TuneRequest {
  std::vector<Varied> varied;
  // Among the project's, in their order.
  std::vector<const Finding*> findings;
  bool wants_remarks = true;
  // The search gets so many times fewer steps than usual.
  std::size_t haste = 1;
  // Told how many findings are done with.
  std::function<void(std::size_t)> on_progress;
};

// The database is changed while it works, and is as it was afterwards. The proposal is not yet proved.
Proposal propose(const Trials::Project& project, const TuneRequest& request);

}  // namespace tabard
