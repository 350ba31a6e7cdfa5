// Makes the findings' fixes in a workspace, round after round until nothing more changes, and then saves them.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "driver/compilation.h"
#include "driver/workspace.h"
#include "edit/edit.h"
#include "edit/unified_diff.h"

namespace tabard {

class Fixer {
 public:
  // `check` checks the project on the workspace, and keeps the compilation alive until it is next called; null if it
  // could not. The last one that it gives has the findings that remain, each with a note if its fix was declined.
  Fixer(Workspace& workspace, std::function<Compilation*()> check) : workspace_(workspace), check_(std::move(check)) {}

  // Writes nothing. Fails if the fixes never settle; with no message, if a check could not be done.
  std::optional<Failure> settle();
  // Replaces each file that still holds what was read. One that cannot be written does not stop the others.
  std::optional<Failure> save(FileSystem& files);

  std::size_t count_fixed() const;
  // Of the findings that remain, how many have each reason.
  const std::map<std::string, std::size_t>& declined() const { return declined_; }
  // With paths from `working_folder`.
  std::string diff(const std::string& working_folder, DiffUse use) const;

 private:
  EditPlan plan(Compilation& compilation);

  Workspace& workspace_;
  std::function<Compilation*()> check_;
  // All three by path.
  std::map<std::string, EditedFile> files_;
  std::map<std::string, std::size_t> fixed_;
  std::map<std::string, std::string> refusals_;
  // Findings whose values were written, and that still occur.
  std::size_t in_vain_ = 0;
  std::map<std::string, std::size_t> declined_;
};

}  // namespace tabard
