// Renames a key everywhere, or nowhere. A check of the project with the edits proves them before they are given.
#pragma once

#include "editor/open_project.h"

namespace tabard {

struct Renamable {
  TextSpan span;
  std::string name;
};
// Fails with the reason why what stands here cannot be renamed, whatever to.
Result<Renamable> prepare_rename(const Question& question);
// In its own project, and in those of `projects` that share a file which names it. All must be checked.
Result<std::vector<TextEdit>> rename(const Question& question, const std::string& name,
                                     std::span<OpenProject* const> projects);

}  // namespace tabard
