#include "base/text.h"
#include "cli/project_run.h"
#include "show/rule_docs.h"

namespace tabard {
namespace {

Exit run_explain(const Arguments& given, Console& console) {
  Arguments arguments = given;
  ProjectRun project(arguments, console);
  // `explain mud/price` needs no project, and `explain content/mud` no rule.
  const std::string pack = given["RULE"].substr(0, given["RULE"].find('/'));
  const bool is_of_pack = contains(given["RULE"], "/") &&
                          project->files().status(std::string(built_in_packs) + pack).kind == FileKind::folder;
  const bool is_project = given.has("RULE") && !given.has("PROJECT") &&
                          locate_project({given["RULE"]}, project->files(), console.working_folder);
  if (is_project) std::swap(arguments.values["RULE"], arguments.values["PROJECT"]);
  if (is_of_pack && !is_project && !given.has("PROJECT") && !given.has("--pack") &&
      !locate_project({}, project->files(), console.working_folder))
    arguments.values["--pack"] = {pack};
  if (!project.read_schema(true)) return Exit::not_done;
  const Result<std::string> text = arguments["--format"] == "markdown"
                                       ? explain_as_markdown(project->schema())
                                       : explain_as_text(project->schema(), arguments["RULE"]);
  if (!text) return refuse(console, text.failure().message);
  console.out(*text);
  return Exit::clean;
}

}  // namespace

Command explain_command() {
  return {"explain", "Show what a rule guards and why, or list the rules",
          with_project_options({{"RULE", "ID", "A rule, or a glob of rules"},
                                {"--format",
                                 "FORMAT",
                                 "Markdown is a page of the whole project",
                                 Option::Use::optional,
                                 {"text", "markdown"}}}),
          run_explain};
}

}  // namespace tabard
