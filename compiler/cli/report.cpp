#include "cli/project_run.h"
#include "page/page.h"
#include "print/terminal.h"

namespace tabard {
namespace {

Exit run_report(const Arguments& arguments, Console& console) {
  ProjectRun project(arguments, console);
  project.coverage = Compilation::Coverage::listed_apart;
  if (!project.read_schema() || !project.load_and_check()) return Exit::not_done;
  project.mention_errors();
  if (!project.write_file(arguments["--output"], write_page(project.report(project->findings()), project->passed_over(),
                                                            project->waivers(), project->shared_work())))
    return Exit::not_done;
  if (!arguments.has("--quiet")) console.out("Wrote " + printable(arguments["--output"]) + ".\n");
  return Exit::clean;
}

}  // namespace

Command report_command() {
  return {"report", "Write the balance report, as one HTML file",
          with_project_options({{"-o,--output", "FILE", "Where to write it", Option::Use::required}}), run_report};
}

}  // namespace tabard
