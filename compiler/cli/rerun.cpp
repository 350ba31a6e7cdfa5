#include "cli/rerun.h"

namespace tabard {
namespace {

void say_nothing(std::string_view /*text*/) {}

}  // namespace

Rerun::Rerun(Arguments arguments, const std::vector<std::string>& settings, const Console& console,
             const Writing* edits)
    : arguments_(std::move(arguments)),
      files_(&console.files),
      console_{edits != nullptr ? files_ : console.files, console.working_folder, say_nothing, say_nothing},
      project_(arguments_, console_) {
  arguments_.values["--set"] = settings;
  if (edits != nullptr) edits->lay_over(files_);
}

bool Rerun::check(std::size_t most_assignments) {
  project_->options().most_assignments = most_assignments;
  return project_.read_schema() && project_.load_and_check();
}

}  // namespace tabard
