#include "base/paths.h"
#include "base/text.h"
#include "base/watcher.h"
#include "cli/project_run.h"
#include "driver/fixing.h"
#include "print/terminal.h"

namespace tabard {
namespace {

// Null, having said why, if the job cannot be done. A `watcher` is given what was read either way.
std::unique_ptr<ProjectRun> check(const Arguments& arguments, Console& console, Watcher* watcher = nullptr) {
  auto project = std::make_unique<ProjectRun>(arguments, console, arguments["--format"]);
  project->findings_file = arguments["--output"];
  const bool is_checked = project->read_schema() && project->load_and_check();
  if (watcher != nullptr) watcher->watch((*project)->inputs());
  if (!is_checked) return nullptr;
  if (arguments.has("--write-baseline")) return project;
  std::vector<std::string> paths;
  for (const std::string& path : arguments.all("--only")) paths.push_back(resolve_path(console.working_folder, path));
  if (const std::optional<Failure> failure = (*project)->narrow(arguments.all("--rule"), paths)) {
    refuse(console, failure->message);
    return nullptr;
  }
  return project;
}

Exit conclude(ProjectRun& project, std::size_t fixed, const Arguments& arguments, Console& console) {
  if (arguments.has("--write-baseline") && !project->has_io_failure()) {
    const std::size_t count = project->findings().size();
    if (!project.write_file(arguments["--write-baseline"], project->take_baseline())) return Exit::not_done;
    if (!arguments.has("--quiet"))
      console.error("Wrote a baseline of " + counted(count - project->findings().size(), "finding") + ".\n");
  }
  FindingsReport report = project.report(project->findings());
  report.summary.fixed = fixed;
  if (!project.print(report) || project->has_io_failure()) return Exit::not_done;
  return report.fails() ? Exit::findings : Exit::clean;
}

Exit fix(const Arguments& arguments, Console& console) {
  MemoryFileSystem draft(&console.files);
  Console drafting{draft, console.working_folder, console.out, console.error, console.shows_colour};
  std::unique_ptr<ProjectRun> project;
  std::optional<bool> failed_before;
  const Result<Fixes> fixes = fix_until_settled(draft, [&]() -> Compilation* {
    project = check(arguments, drafting);
    if (project && !failed_before) failed_before = project->report((*project)->findings()).fails();
    return project ? &**project : nullptr;
  });
  if (!fixes) return project ? refuse(console, fixes.failure().message) : Exit::not_done;
  if (arguments.has("--diff")) {
    console.out(describe_fixes(*fixes, **project, console.files, console.working_folder));
    if (!arguments.has("--quiet")) {
      console.error(counted(fixes->findings, "finding") + " would be fixed.\n");
      for (const auto& [reason, count] : fixes->declined)
        console.error(counted(count, "finding") + " would not: " + printable(reason) + ".\n");
    }
    return failed_before == true ? Exit::findings : Exit::clean;
  }
  for (const auto& [path, bytes] : fixes->files) {
    if (const std::optional<Failure> failure = console.files.write(path, bytes))
      return refuse(console, "cannot write " + quote(path) + ": " + failure->message);
  }
  project->write_to(console.files);
  return conclude(*project, fixes->findings, arguments, console);
}

Exit watch(const Arguments& arguments, Console& console) {
  if (arguments.has("--fix") || arguments.has("--diff") || arguments.has("--write-baseline")) {
    return refuse(console, "`--watch` cannot be used with `--fix`, `--diff` or `--write-baseline`");
  }
  for (Watcher watcher(console.files);; watcher.wait()) {
    if (console.shows_colour) console.out("\x1B[H\x1B[2J");
    if (const std::unique_ptr<ProjectRun> project = check(arguments, console, &watcher))
      conclude(*project, 0, arguments, console);
    if (watcher.is_empty()) return Exit::not_done;
    if (!arguments.has("--quiet")) console.error("Watching for changes; Ctrl+C stops.\n");
  }
}

Exit list_files(const Arguments& arguments, Console& console) {
  for (const char* other : {"--output", "--fix", "--diff", "--watch", "--write-baseline"}) {
    if (arguments.has(other)) return refuse(console, "`--list-files` cannot be used with " + quote(other));
  }
  ProjectRun project(arguments, console);
  if (!project.read_schema() || !project.load_and_check()) return Exit::not_done;
  for (const auto& [path, layer] : project->database()->files)
    console.out(printable(relative_path(console.working_folder, path)) + "\n");
  return project->has_io_failure() ? refuse(console, "a file or folder cannot be read; `tabard check` says which")
                                   : Exit::clean;
}

Exit run(const Arguments& arguments, Console& console) {
  if (arguments.has("--list-files")) return list_files(arguments, console);
  if (arguments.has("--watch")) return watch(arguments, console);
  if (arguments.has("--fix") || arguments.has("--diff")) return fix(arguments, console);
  const std::unique_ptr<ProjectRun> project = check(arguments, console);
  return project ? conclude(*project, 0, arguments, console) : Exit::not_done;
}

}  // namespace

Command check_command() {
  using Use = Option::Use;
  return {"check", "Report the content's findings",
          with_project_options({findings_format_option(),
                                {"-o,--output", "FILE", "Write the findings to this file"},
                                {"--fail-on",
                                 "SEVERITY",
                                 "Exit with 1 for findings this severe or worse",
                                 Use::optional,
                                 {"error", "warning", "note", "never"}},
                                {"--rule", "GLOB", "Report just these rules", Use::repeatable},
                                {"--only", "FILE", "Report just the findings in this file or folder", Use::repeatable},
                                {"--fix", "", "Write the values that rules can mend"},
                                {"--diff", "", "Show those fixes, and write nothing"},
                                {"--watch", "", "Check again after each change"},
                                {"--list-files", "", "List the content files that are read, instead of the findings"},
                                {"--baseline", "FILE", "Leave out the findings that this baseline holds"},
                                {"--no-baseline", "", "Report what the baseline holds too"},
                                {"--write-baseline", "FILE", "Write today's findings as a baseline"}}),
          run};
}

}  // namespace tabard
