#include "driver/init.h"

#include <fmt/format.h>

#include "base/paths.h"
#include "base/text.h"
#include "cli/project_run.h"
#include "print/terminal.h"

namespace tabard {
namespace {

std::string what_is_left(const PrintedProject& draft) {
  if (draft.tables_left_out + draft.fields_left_out == 0) return "";
  return fmt::format(
      "To stay readable it has {} of {}, and leaves out {} of their rarer fields and variants. Its comments say "
      "where.\n",
      draft.tables, counted(draft.tables + draft.tables_left_out, "table"), draft.fields_left_out);
}

Exit run_init(const Arguments& arguments, Console& console) {
  const std::string folder = resolve_path(console.working_folder, arguments["PROJECT"]);
  const std::string file = resolve_path(folder, "tabard.yaml");
  const std::string shown = relative_path(console.working_folder, file);
  if (console.files.status(file).kind != FileKind::missing)
    return refuse(console, quote(shown) + " is already there, and is not overwritten");
  ProjectRun project(arguments, console);
  std::vector<std::string> packs = arguments.all("--pack");
  if (!packs.empty() && !project.read_schema()) return Exit::not_done;
  for (std::string& pack : packs) {
    if (contains(pack, "/")) pack = relative_path(folder, resolve_path(console.working_folder, pack));
  }
  Findings unread;
  const Result<PrintedProject> draft = draft_project(folder, packs, project->files(), project->sources(), unread);
  FindingsReport report = project.report(unread);
  report.is_quiet = true;
  project.print(report);
  if (!draft) return refuse(console, draft.failure().message);
  if (!project.write_file(file, draft->text)) return Exit::not_done;
  if (!arguments.has("--quiet")) {
    console.out("Wrote " + printable(shown) +
                (unread.empty() ? "" : ", though " + counted(unread.size(), "file") + " cannot be read") +
                ". Read it over, then run `tabard check`.\n" + what_is_left(*draft));
  }
  return has_errors(unread) ? Exit::findings : Exit::clean;
}

}  // namespace

Command init_command() {
  return {"init", "Write a tabard.yaml, inferred from the files in a folder",
          with_common_options({{"PROJECT", "DIR", "The content's folder; by default this one"},
                               {"--pack", "NAME", "Use this pack instead of inferring", Option::Use::repeatable}}),
          run_init};
}

}  // namespace tabard
