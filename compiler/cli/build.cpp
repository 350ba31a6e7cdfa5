#include <fmt/core.h>

#include "base/text.h"
#include "cli/project_run.h"
#include "print/terminal.h"

namespace tabard {
namespace {

Exit run_build(const Arguments& arguments, Console& console) {
  ProjectRun project(arguments, console, arguments["--format"]);
  if (!project.read_schema() || !project.check_audience() || !project.load_and_check()) return Exit::not_done;
  const Result<std::string> bundle =
      project->build({arguments["--for"], arguments.has("--embed-assets"), arguments.has("--compress")});
  project.print(project.report(project->findings()));
  if (!bundle) return refuse(console, bundle.failure().message);
  if (bundle->empty())
    return refuse(console, "the content has errors, so nothing was written",
                  project->has_io_failure() ? Exit::not_done : Exit::findings);
  if (!project.write_file(arguments["--output"], *bundle) || !project.write_depfile(arguments["--output"]))
    return Exit::not_done;
  if (arguments["--format"] == "text" && !arguments.has("--quiet")) {
    console.out(fmt::format("Wrote {} ({}).\n", printable(arguments["--output"]), counted(bundle->size(), "byte")));
  }
  return Exit::clean;
}

}  // namespace

Command build_command() {
  return {"build", "Check the content, then write its bundle",
          with_project_options({{"-o,--output", "FILE", "Where to write the bundle", Option::Use::required},
                                {"--for", "AUDIENCE", "Leave out what this audience may not see"},
                                {"--compress", "", "Wrap the bundle in a zstd frame"},
                                {"--embed-assets", "", "Store the assets' files in the bundle"},
                                {"--depfile", "FILE", "List what the bundle depends on, for Make or Ninja"},
                                findings_format_option()}),
          run_build};
}

}  // namespace tabard
