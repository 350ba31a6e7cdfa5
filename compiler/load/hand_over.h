// Gives each contribution the statements of its file: the very ones for a single run, and copies of those that are
// kept.
#pragma once

#include "load/completer.h"
#include "load/contributions.h"

namespace tabard {

// `kept` is as for load_content.
Headers read_contributions(std::vector<Contribution>& contributions, const ReadContext& context, ReadFiles* kept,
                           Findings& findings);

}  // namespace tabard
