#include "cli/project_run.h"
#include "driver/query.h"
#include "show/values.h"

namespace tabard {
namespace {

Exit run_show(const Arguments& arguments, Console& console) {
  ProjectRun project(arguments, console);
  if (!project.read_schema() || !project.load_and_check()) return Exit::not_done;
  project.mention_errors();
  const Result<const Record*> record = find_record(*project->database(), arguments["TABLE"], arguments["KEY"]);
  if (!record) return refuse(console, record.failure().message);
  console.out(show_record(**record, *project->database(), project.report(project->findings())));
  return Exit::clean;
}

}  // namespace

Command show_command() {
  return {"show", "Show one record, where each value came from, and who refers to it",
          with_project_options(
              {{"TABLE", "NAME", "The record's table", Option::Use::required},
               {"KEY", "KEY", "Its key; a key of several fields is joined by commas", Option::Use::required}}),
          run_show};
}

}  // namespace tabard
