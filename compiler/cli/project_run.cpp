#include "cli/project_run.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.h"
#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"
#include "driver/workspace.h"

namespace tabard {

using Use = Option::Use;

std::vector<Option> with_common_options(std::vector<Option> own) {
  own.insert(own.end(), {{"--color", "WHEN", "Colour the output", Use::optional, {"auto", "always", "never"}},
                         {"-q,--quiet", "", "Print findings and results, and nothing else"}});
  return own;
}

std::vector<Option> with_project_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"PROJECT", "PATH", "A folder or a tabard.yaml; by default the nearest one upward"},
              {"--pack", "NAME", "Use this pack; PROJECT is then the content's folder", Use::repeatable},
              {"--layer", "DIR", "Use these layers instead of the project's, lowest first", Use::repeatable},
              {"--set", "NAME=VALUE", "Set a param, or a record's value as TABLE[KEY].FIELD=VALUE", Use::repeatable},
              {"-j,--jobs", "N", "Use this many threads"},
              {"--timings", "", "Say how long each step took"}});
  return with_common_options(std::move(own));
}

Option findings_format_option() {
  return {"--format", "FORMAT", "How to write the findings", Use::optional, names_of(findings_formats())};
}

Option changes_format_option() {
  return {"--format", "FORMAT", "How to write the changes", Use::optional, {"text", "json", "markdown"}};
}

Exit watch_project(const Arguments& arguments, Console& console, const std::function<void(ProjectRun&)>& run) {
  bool has_read_anything = false;
  for (Workspace workspace(console.files);; workspace.wait_for_change()) {
    if (console.shows_colour) console.out("\x1B[H\x1B[2J");
    ProjectRun project(arguments, console, arguments["--format"], &workspace);
    run(project);
    has_read_anything = has_read_anything || !project->inputs().empty();
    if (!has_read_anything) return Exit::not_done;
    if (!arguments.has("--quiet")) console.error("Watching for changes; Ctrl+C stops.\n");
  }
}

ProjectRun::ProjectRun(const Arguments& arguments, Console& console, std::string findings_format, Workspace* workspace)
    : arguments_(arguments), console_(console), format_(std::move(findings_format)) {
  const auto jobs = static_cast<unsigned>(parse_integer(arguments["--jobs"]).value_or(default_jobs()));
  compilation_ = workspace != nullptr ? std::make_unique<Compilation>(*workspace, LoadOptions{jobs})
                                      : std::make_unique<Compilation>(console.files, LoadOptions{jobs});
  if (!console.shows_progress || arguments.has("--quiet")) return;
  compilation_->on_step = [this, start = std::chrono::steady_clock::now()](std::string_view step) {
    if (std::chrono::steady_clock::now() - start < std::chrono::milliseconds(500)) return;
    console_.error(fmt::format("\r\x1B[Kworking: {}...", step));
    has_progress_line_ = true;
  };
}

ProjectRun::~ProjectRun() {
  end_progress();
  for (const auto& [step, time] : compilation_->timings()) {
    if (arguments_.has("--timings")) console_.error(fmt::format("{:<8}{:9.1f} ms\n", step, time.count() * 1000));
  }
}

void ProjectRun::end_progress() {
  if (std::exchange(has_progress_line_, false)) console_.error("\r\x1B[K");
}

bool ProjectRun::read_schema(bool is_optional) {
  const ProjectOptions options{arguments_["PROJECT"], arguments_.all("--pack"), arguments_.all("--layer"),
                               arguments_.all("--set"), is_optional};
  const Result<ProjectRequest> request = locate_project(options, compilation_->files(), console_.working_folder);
  if (!request) {
    refuse(console_, request.failure().message);
    return false;
  }
  request_ = *request;
  if (compilation_->read_schema(request_)) return true;
  print_mistakes();
  return false;
}

void ProjectRun::print_mistakes() {
  FindingsReport mistakes = report(compilation_->findings());
  mistakes.is_quiet = true;
  print(mistakes);
}

bool ProjectRun::check_audience() {
  const std::vector<std::string>& audiences = compilation_->schema().audiences;
  const std::string audience = arguments_["--for"];
  if (audiences.empty() ? !arguments_.has("--for") : std::ranges::count(audiences, audience) > 0) return true;
  if (audiences.empty()) {
    refuse(console_, "the project has no `audiences`, so `--for` has no meaning");
  } else if (audience.empty()) {
    refuse(console_, "the project has audiences, so `--for` must name one: " + quoted_list(audiences));
  } else {
    refuse(console_, "there is no audience " + quote(audience) + "; " + suggest_or_list(audience, audiences).text);
  }
  return false;
}

bool ProjectRun::write_depfile(const std::string& target) {
  return !arguments_.has("--depfile") || write_file(arguments_["--depfile"], compilation_->depfile(target));
}

bool ProjectRun::load_and_check() {
  const std::string baseline =
      arguments_.has("--baseline") ? resolve_path(console_.working_folder, arguments_["--baseline"]) : "";
  if (!arguments_.has("--write-baseline") && !arguments_.has("--no-baseline") &&
      !compilation_->read_baseline(baseline)) {
    print_mistakes();
    return false;
  }
  if (arguments_.has("--coverage")) coverage = Compilation::Coverage::shown_as_notes;
  LoadOptions& options = compilation_->options();
  options.lists_coverage = coverage != Compilation::Coverage::counted;
  for (const char* name : {"--baseline", "--write-baseline", "--output"}) {
    if (arguments_.has(name)) options.own_files.push_back(resolve_path(console_.working_folder, arguments_[name]));
  }
  if (!compilation_->load()) {
    print_mistakes();
    return false;
  }
  compilation_->check(coverage);
  return true;
}

std::string ProjectRun::stand_in_file() const {
  if (!request_.file.empty()) return request_.file;
  if (const Database* database = compilation_->database()) {
    for (const auto& [path, layer] : database->files) {
      if (!path.starts_with(built_in_packs)) return path;
    }
  }
  return request_.folder;
}

FindingsReport ProjectRun::report(const Findings& findings) {
  end_progress();
  const std::string colour = arguments_["--color"];
  const bool is_coloured = colour == "always" || (colour == "auto" && console_.shows_colour && findings_file.empty());
  FindingsReport report{findings,    compilation_->sources(),  console_.working_folder, compilation_->summary(),
                        is_coloured, arguments_.has("--quiet")};
  const std::string least = arguments_["--fail-on"];
  if (least == "never") report.fails_on.reset();
  if (least == "note") report.fails_on = Severity::note;
  if (least == "warning") report.fails_on = Severity::warning;
  report.schema = compilation_->has_schema() ? &compilation_->schema() : nullptr;
  report.stand_in_file = relative_path(console_.working_folder, stand_in_file());
  const bool is_check = arguments_.values.contains("--coverage");
  if (!arguments_.has("--coverage"))
    report.coverage_hint = is_check ? "`--coverage` lists them." : "`tabard check --coverage` lists them.";
  return report;
}

bool ProjectRun::print(const FindingsReport& report) {
  const std::string text = find_named(findings_formats(), format_)->write(report);
  if (format_ == "sarif" && report.findings.size() > most_sarif_results) {
    console_.error(
        fmt::format("warning: the SARIF has {}, and GitHub refuses one with more than {}; narrow it with a "
                    "baseline, `--rule` or `--only`\n",
                    counted(report.findings.size(), "result"), counted(most_sarif_results, "result")));
  }
  if (!findings_file.empty()) {
    // The run failed for a reason that a log should show, wherever the findings go.
    if (!compilation_->has_schema()) console_.error(write_concise(report));
    return write_file(findings_file, text);
  }
  console_.out(text);
  return true;
}

Snapshot ProjectRun::snapshot() {
  Snapshot snapshot =
      take_snapshot(*compilation_->database(), report(compilation_->findings()), compilation_->options().jobs);
  snapshot.charts = take_figures(compilation_->shared_work());
  return snapshot;
}

void ProjectRun::mention_errors() {
  end_progress();
  const std::size_t errors = compilation_->summary().errors;
  if (errors > 0)
    console_.error(fmt::format("warning: the content has {}; `tabard check` lists {}\n", counted(errors, "error"),
                               errors == 1 ? "it" : "them"));
}

bool ProjectRun::write_file(const std::string& argument, std::string_view bytes) {
  return write_output(argument, [&](const std::string& path) { return console_.files.write(path, bytes); });
}

bool ProjectRun::write_file(const std::string& argument, const BlockSource& source) {
  return write_output(argument, [&](const std::string& path) { return console_.files.write_blocks(path, source); });
}

bool ProjectRun::write_output(const std::string& argument,
                              const std::function<std::optional<Failure>(const std::string&)>& write) {
  end_progress();
  const std::string path = resolve_path(console_.working_folder, argument);
  if (compilation_->is_input(path)) {
    refuse(console_, fmt::format("{} is one of the project's own files, and is not overwritten", quote(argument)));
    return false;
  }
  const std::optional<Failure> failure = write(path);
  if (failure) refuse(console_, fmt::format("cannot write {}: {}", quote(argument), failure->message));
  return !failure;
}

}  // namespace tabard
