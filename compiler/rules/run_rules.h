// Runs a schema's rules on the database.
#pragma once

#include "evaluate/shared_work.h"

namespace tabard {

// What the rules could not judge.
struct Unjudged {
  struct Skip {
    const Rule* rule;
    // A table's, or null for a rule that runs once.
    const Record* record;
    // Absent where the rule had given up.
    Value unknown;
  };

  // How many times a rule was skipped; each item of an `each` counts.
  std::size_t skipped = 0;
  // One for each rule and record. They may be very many, so they become findings only where those are wanted.
  std::vector<Skip> skips;
  // Their `require` was never reached.
  std::vector<const Rule*> idle;
};

Unjudged run_rules(std::span<const Rule* const> rules, SharedWork& shared, unsigned jobs, Findings& findings);

}  // namespace tabard
