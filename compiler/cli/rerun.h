// For commands that check one project several times: with other arguments of `--set`, or with edited files.
#pragma once

#include "cli/project_run.h"
#include "driver/writing.h"

namespace tabard {

class Rerun {
 public:
  // It says nothing, not even of mistakes. `settings` are all the arguments of `--set`.
  Rerun(Arguments arguments, const std::vector<std::string>& settings, const Console& console,
        const Writing* edits = nullptr);

  // False if it cannot be done. Only the first so many assignments are made.
  bool check(std::size_t most_assignments = SIZE_MAX);
  ProjectRun& project() { return project_; }

 private:
  Arguments arguments_;
  MemoryFileSystem files_;
  Console console_;
  ProjectRun project_;
};

}  // namespace tabard
