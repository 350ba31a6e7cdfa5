// Proves a proposal by a full check of the project with its changes, which rests on nothing that the search did.
#pragma once

#include <unordered_map>

#include "driver/compilation.h"
#include "tune/proposal.h"

namespace tabard {

// The errors and warnings of a check, as they are known whatever their figures and lines.
class FaultCounts {
 public:
  explicit FaultCounts(Compilation& checked);

  // Whether it has one that `before` lacks.
  bool adds_to(const FaultCounts& before) const;

 private:
  std::unordered_map<std::string, std::size_t> counts_;
};

// The findings that `tune` is asked about. `rules` are globs, and a note is asked about only by its rule's whole name.
Result<std::vector<const Finding*>> choose_findings(Compilation& checked, const std::vector<std::string>& rules,
                                                    const std::vector<std::string>& keys);

// Whether another value might clear it.
bool may_be_tuned(const Finding& finding, const Schema& schema);
// As `--vary` would name it.
std::string field_at_fault(const Finding& finding);

// Checks the project with these further arguments of `--set`, and keeps that alive until it is next called. Null if it
// could not be done.
using CheckWith = std::function<Compilation*(const std::vector<std::string>&)>;

// Changes that the check does not bear out are dropped, and their findings are unsolved.
void prove(Proposal& proposal, Compilation& checked, const CheckWith& check_with);

}  // namespace tabard
