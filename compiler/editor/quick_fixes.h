// What an editor may do about a finding: take its suggestion, make its rule's fix, tune a value, or waive it.
#pragma once

#include "editor/open_project.h"

namespace tabard {

struct QuickFix {
  std::string title;
  Diagnostic diagnostic;
  std::vector<TextEdit> edits;
  // It is the one to make without a look at the others.
  bool is_preferred = false;
};

// For the findings on the lines of the question's stretch. The project must be checked.
std::vector<QuickFix> find_quick_fixes(const Question& question);

}  // namespace tabard
