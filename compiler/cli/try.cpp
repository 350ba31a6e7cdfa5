#include "cli/rerun.h"
#include "compare/difference.h"

namespace tabard {
namespace {

// Of two for one value, the later counts.
std::vector<std::vector<std::size_t>> each_alone(const std::vector<Assignment>& assignments) {
  std::vector<std::vector<std::size_t>> groups;
  std::set<std::tuple<const Table*, std::string, std::string>> seen;
  for (std::size_t i = assignments.size(); i-- > 0;) {
    if (seen.emplace(assignments[i].table, assignments[i].key, assignments[i].path).second) groups.push_back({i});
  }
  std::ranges::reverse(groups);
  return groups;
}

// The edited files, with what could not be put in them, must give just what was tried.
std::optional<Writing> write(const Snapshot& tried, const Arguments& arguments, Console& console) {
  Rerun unchanged(arguments, arguments.all("--set"), console);
  if (!unchanged.check(0)) return std::nullopt;
  Writing writing(*unchanged.project(), each_alone(unchanged.project()->schema().assignments));
  for (const std::string& setting : arguments.all("--set")) {
    if (!is_assignment(setting)) writing.leave_out(setting, "a param is set in `tabard.yaml`, under `params`");
  }
  std::vector<std::string> rest;
  for (const Writing::Unwritten& one : writing.unwritten()) rest.push_back(one.setting);
  if (!writing.changes_files()) return writing;
  Rerun edited(arguments, rest, console, &writing);
  if (!edited.check() || !compare_snapshots(tried, edited.project().snapshot()).tables.empty())
    writing.give_up("with these changes in them, the files would not read as what was tried");
  writing.save(console.files);
  return writing;
}

Exit run_try(const Arguments& arguments, Console& console) {
  if (!arguments.has("--set"))
    return refuse(console, "there is nothing to try; give a value with `--set 'TABLE[KEY].FIELD=VALUE'`");
  Snapshot after;
  {
    ProjectRun project(arguments, console);
    if (!project.read_schema() || !project.load_and_check()) return Exit::not_done;
    after = project.snapshot();
  }
  Arguments plain = arguments;
  plain.values["--set"].clear();
  ProjectRun project(plain, console);
  if (!project.read_schema() || !project.load_and_check()) return Exit::not_done;
  const Snapshot before = project.snapshot();
  const Difference difference = compare_snapshots(before, after);

  const std::optional<Writing> writing = arguments.has("--write") ? write(after, arguments, console) : std::nullopt;
  if (arguments.has("--write") && !writing) return refuse(console, "the project changed while it was being checked");
  if (!writing || !writing->changes_files()) {
    project.mention_errors();
  } else if (ProjectRun written(plain, console); written.read_schema() && written.load_and_check()) {
    written.mention_errors();
  }
  if (arguments["--format"] == "json") {
    JsonWriter json(4);
    write_difference(json.open_object(), difference);
    if (writing) writing->write(json, console.working_folder);
    console.out(json.close().finish());
  } else if (arguments["--format"] == "markdown") {
    console.out(difference_as_markdown(difference) + (writing ? writing->as_markdown() : ""));
  } else {
    console.out(difference_as_text(difference) + (writing ? writing->as_text() : ""));
  }
  return writing && !writing->unwritten().empty() ? Exit::findings : Exit::clean;
}

}  // namespace

Command try_command() {
  return {"try", "Show what the values of --set would change",
          with_project_options({changes_format_option(), {"--write", "", "Put those values in the files"}}), run_try};
}

}  // namespace tabard
