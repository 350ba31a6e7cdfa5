#include <set>

#include "base/paths.h"
#include "base/text.h"
#include "cli/project_run.h"
#include "driver/fixing.h"
#include "print/terminal.h"

namespace tabard {
namespace {

// False, having said why, if the job cannot be done.
bool check(ProjectRun& project, const Arguments& arguments, Console& console) {
  project.findings_file = arguments["--output"];
  if (!project.read_schema() || !project.load_and_check()) return false;
  if (arguments.has("--write-baseline")) return true;

  std::vector<std::string> paths;
  for (const std::string& path : arguments.all("--only")) paths.push_back(resolve_path(console.working_folder, path));
  const std::optional<Failure> failure = project->narrow(arguments.all("--rule"), paths);
  if (failure) refuse(console, failure->message);
  return !failure;
}

// A baseline cannot tell such records apart, so the mending of one would excuse the breaking of another.
std::string remark_on_keyless(const Findings& findings, const Schema& schema) {
  std::set<std::string> tables;
  for (const Finding& finding : findings) {
    const Table* table = finding.key || is_coverage(finding.rule) ? nullptr : find_named(schema.tables, finding.table);
    if (table != nullptr && table->key.empty()) tables.insert(table->name);
  }
  if (tables.empty()) return "";
  return "For want of a `key` in " + quoted_list({tables.begin(), tables.end()}, "and") +
         ", it knows those findings only by their file and number.\n";
}

Exit conclude(ProjectRun& project, std::size_t fixed, const Arguments& arguments, Console& console) {
  if (arguments.has("--write-baseline") && !project->has_io_failure()) {
    const std::string remark = remark_on_keyless(project->findings(), project->schema());
    if (!project.write_file(arguments["--write-baseline"], project->take_baseline())) return Exit::not_done;
    if (!arguments.has("--quiet"))
      console.error("Wrote a baseline of " + counted(project->summary().baselined, "finding") + ".\n" + remark);
  }
  FindingsReport report = project.report(project->findings());
  report.summary.fixed = fixed;
  if (!project.print(report) || project->has_io_failure()) return Exit::not_done;
  return report.fails() ? Exit::findings : Exit::clean;
}

Exit fix(const Arguments& arguments, Console& console) {
  Workspace workspace(console.files);
  std::optional<ProjectRun> project;
  std::optional<bool> failed_before;
  Fixer fixer(workspace, [&]() -> Compilation* {
    if (!check(project.emplace(arguments, console, arguments["--format"], &workspace), arguments, console))
      return nullptr;
    if (!failed_before) failed_before = project->report((*project)->findings()).fails();
    return &**project;
  });
  std::optional<Failure> failure = fixer.settle();
  if (!failure && !arguments.has("--diff")) failure = fixer.save(console.files);
  if (failure) return failure->message.empty() ? Exit::not_done : refuse(console, failure->message);
  if (!arguments.has("--diff")) return conclude(*project, fixer.count_fixed(), arguments, console);

  if (!arguments.has("--output")) {
    console.out(fixer.diff(console.working_folder, DiffUse::shown));
  } else if (!project->write_file(arguments["--output"], fixer.diff(console.working_folder, DiffUse::saved))) {
    return Exit::not_done;
  }
  if (!arguments.has("--quiet")) {
    console.error(counted(fixer.count_fixed(), "finding") + " would be fixed.\n");
    for (const auto& [reason, count] : fixer.declined())
      console.error(counted(count, "finding") + " would not: " + printable(reason) + ".\n");
  }
  return failed_before == true ? Exit::findings : Exit::clean;
}

Exit watch(const Arguments& arguments, Console& console) {
  if (arguments.has("--fix") || arguments.has("--diff") || arguments.has("--write-baseline")) {
    return refuse(console, "`--watch` cannot be used with `--fix`, `--diff` or `--write-baseline`");
  }
  return watch_project(arguments, console, [&](ProjectRun& project) {
    if (check(project, arguments, console)) conclude(project, 0, arguments, console);
  });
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

Exit run_check(const Arguments& arguments, Console& console) {
  if (arguments.has("--list-files")) return list_files(arguments, console);
  if (arguments.has("--watch")) return watch(arguments, console);
  if (arguments.has("--fix") || arguments.has("--diff")) return fix(arguments, console);
  ProjectRun project(arguments, console, arguments["--format"]);
  return check(project, arguments, console) ? conclude(project, 0, arguments, console) : Exit::not_done;
}

}  // namespace

Command check_command() {
  using Use = Option::Use;
  return {"check", "Report the content's findings",
          with_project_options({findings_format_option(),
                                {"-o,--output", "FILE", "Write the findings, or the patch of --diff, to this file"},
                                {"--fail-on",
                                 "SEVERITY",
                                 "Exit with 1 for findings this severe or worse",
                                 Use::optional,
                                 {"error", "warning", "note", "never"}},
                                {"--rule", "GLOB", "Report just these rules", Use::repeatable},
                                {"--only", "FILE", "Report just the findings in this file or folder", Use::repeatable},
                                {"--coverage", "", "Also list what was not checked, as notes"},
                                {"--fix", "", "Write the values that rules can mend"},
                                {"--diff", "", "Show those fixes, and write nothing"},
                                {"--watch", "", "Check again after each change"},
                                {"--list-files", "", "List the content files that are read, instead of the findings"},
                                {"--baseline", "FILE", "Leave out the findings that this baseline holds"},
                                {"--no-baseline", "", "Report what the baseline holds too"},
                                {"--write-baseline", "FILE", "Write today's findings as a baseline"}}),
          run_check};
}

}  // namespace tabard
