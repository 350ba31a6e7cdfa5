#include <fmt/format.h>

#include "base/text.h"
#include "cli/rerun.h"
#include "driver/tuning.h"
#include "tune/tuner.h"

namespace tabard {
namespace {

std::vector<std::string> with_more(std::vector<std::string> settings, const std::vector<std::string>& more) {
  settings.insert(settings.end(), more.begin(), more.end());
  return settings;
}

Proposal search(ProjectRun& project, TuneRequest request, const Arguments& arguments, Console& console) {
  request.wants_remarks = arguments["--format"] != "json";
  const std::size_t count = request.findings.size();
  if (project->on_step) {
    request.on_progress = [&](std::size_t done) {
      if (done % (count / 200 + 1) == 0) project->on_step(fmt::format("finding {} of {}", done + 1, count));
    };
  }
  Proposal proposal = propose(
      {*project->database(), project->shared_work(), project->sources(), project->findings(), project->waivers()},
      request);
  if (project->on_step) project->on_step("proof");
  std::optional<Rerun> changed;
  prove(proposal, *project, [&](const std::vector<std::string>& settings) {
    Rerun& rerun = changed.emplace(arguments, with_more(arguments.all("--set"), settings), console);
    return rerun.check() ? &*rerun.project() : nullptr;
  });
  return proposal;
}

// What is written may be only a part of the proposal, or be read by more fields than were varied, so it is checked too.
std::optional<Writing> write(const Proposal& proposal, ProjectRun& project, const Arguments& arguments,
                             Console& console) {
  const std::size_t given = project->schema().assignments.size();
  std::vector<std::string> settings = arguments.all("--set");
  std::map<std::size_t, std::size_t> places;
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < proposal.changes.size(); ++i) {
    const auto [place, is_new] = places.try_emplace(proposal.changes[i].group, groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(given + i);
    settings.push_back(proposal.changes[i].setting);
  }
  Rerun unchanged(arguments, settings, console);
  if (!unchanged.check(given) || FaultCounts(*unchanged.project()).adds_to(FaultCounts(*project))) return std::nullopt;
  Writing writing(*unchanged.project(), groups);
  if (!writing.changes_files()) return writing;
  Rerun edited(arguments, arguments.all("--set"), console, &writing);
  if (!edited.check() || FaultCounts(*edited.project()).adds_to(FaultCounts(*project)))
    writing.give_up("the changes that can be written would bring a new finding");
  writing.save(console.files);
  return writing;
}

Exit run_tune(const Arguments& arguments, Console& console) {
  ProjectRun project(arguments, console);
  if (!project.read_schema()) return Exit::not_done;
  const Result<std::vector<Varied>> varied = find_varied(arguments.all("--vary"), project->schema());
  if (!varied) return refuse(console, varied.failure().message);
  if (!project.load_and_check()) return Exit::not_done;
  project.end_progress();
  if (project->has_io_failure()) return refuse(console, "a file or folder cannot be read; `tabard check` says which");
  const Result<std::vector<const Finding*>> findings =
      choose_findings(*project, arguments.all("--rule"), arguments.all("--key"));
  if (!findings) return refuse(console, findings.failure().message);

  const Proposal proposal = search(project, {*varied, *findings}, arguments, console);
  const std::optional<Writing> writing =
      arguments.has("--write") ? write(proposal, project, arguments, console) : std::nullopt;
  project.end_progress();
  if (arguments.has("--write") && !writing) return refuse(console, "the project changed while it was being checked");
  if (arguments["--format"] == "json") {
    JsonWriter json(2);
    write_proposal(json.open_object(), proposal);
    if (writing) writing->write(json, console.working_folder);
    console.out(json.close().finish());
  } else if (arguments["--format"] == "markdown") {
    console.out(proposal_as_markdown(proposal) + (writing ? writing->as_markdown() : ""));
  } else {
    console.out(proposal_as_text(proposal) + (writing ? writing->as_text() : ""));
    if (findings->empty() && project->summary().baselined > 0 && !arguments.has("--quiet"))
      console.error("The baseline holds " + counted(project->summary().baselined, "finding") +
                    "; `--no-baseline` tunes those too.\n");
  }
  return proposal.unsolved.empty() && (!writing || writing->unwritten().empty()) ? Exit::clean : Exit::findings;
}

}  // namespace

Command tune_command() {
  using Use = Option::Use;
  return {"tune", "Find the smallest changes that clear the errors and warnings",
          with_project_options(
              {{"--vary", "TABLE.FIELD", "Vary this field instead of those marked `tune`", Use::repeatable},
               {"--rule", "GLOB", "Clear just the findings of these rules", Use::repeatable},
               {"--key", "KEY", "Clear just this record's findings", Use::repeatable},
               {"--no-baseline", "", "Clear what the baseline holds too"},
               changes_format_option(),
               {"--write", "", "Put the new values in the files"}}),
          run_tune};
}

}  // namespace tabard
