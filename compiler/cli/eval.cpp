#include "cli/project_run.h"
#include "declare/schema_reader.h"
#include "driver/query.h"

namespace tabard {
namespace {

Exit run_eval(const Arguments& arguments, Console& console) {
  ProjectRun project(arguments, console);
  if (!project.read_schema(true)) return Exit::not_done;
  Findings findings;
  const std::optional<Program> expression =
      check_expression(arguments["EXPRESSION"], project->schema(), project->sources(), findings);
  if (expression) {
    if (!project.load_and_check()) return Exit::not_done;
    project.mention_errors();
    if (const std::optional<std::string> text = answer(*expression, arguments["--format"], *project, findings)) {
      console.out(*text);
      return Exit::clean;
    }
  }
  FindingsReport report = project.report(findings);
  report.is_quiet = true;
  project.print(report);
  return expression ? Exit::findings : Exit::not_done;
}

}  // namespace

Command eval_command() {
  return {"eval", "Compute an expression: a number, a table of records, a histogram",
          with_project_options(
              {{"EXPRESSION", "TEXT", "What to compute, such as \"mean(3d6)\"", Option::Use::required},
               {"--format", "FORMAT", "How to write the result", Option::Use::optional, {"text", "json", "csv"}}}),
          run_eval};
}

}  // namespace tabard
