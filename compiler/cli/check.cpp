#include "cli/project_run.h"

namespace tabard {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  ProjectRun project(arguments, console, arguments["--format"]);
  if (!project.read_schema()) return Exit::not_done;
  project.load_and_check();
  if (!project.print(project.report(project->findings())) || project->has_io_failure()) return Exit::not_done;
  return has_errors(project->findings()) ? Exit::findings : Exit::clean;
}

}  // namespace

Command check_command() { return {"check", "Report the content's findings", with_project_options({findings_format_option()}), run}; }

}  // namespace tabard
