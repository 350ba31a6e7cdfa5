#include <fmt/format.h>

#include "base/text.h"
#include "cli/project_run.h"
#include "driver/examples.h"

namespace tabard {
namespace {

Exit run_test(const Arguments& arguments, Console& console) {
  ProjectRun project(arguments, console);
  if (!project.read_schema()) return Exit::not_done;
  Findings failures;
  const std::size_t count = run_examples(*project, failures);
  FindingsReport report = project.report(failures);
  report.is_quiet = true;
  project.print(report);
  if (!arguments.has("--quiet"))
    console.out(fmt::format("Ran {}: {} failed.\n", counted(count, "example"),
                            failures.empty() ? "none" : std::to_string(failures.size())));
  return failures.empty() ? Exit::clean : Exit::findings;
}

}  // namespace

Command test_command() {
  return {"test", "Run the examples of the project's rules and functions", with_project_options({}), run_test};
}

}  // namespace tabard
