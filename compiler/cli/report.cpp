#include "base/paths.h"
#include "cli/rerun.h"
#include "cli/version.h"
#include "database/value_text.h"
#include "driver/cures.h"
#include "page/page.h"
#include "print/terminal.h"

namespace tabard {
namespace {

// So that the page does not depend on where the command is run.
FindingsReport report_from_own_folder(ProjectRun& project) {
  FindingsReport report = project.report(project->findings());
  report.working_folder = project->schema().folder;
  return report;
}

Exit read_earlier(const Arguments& arguments, Console& console, EarlierVersion& earlier) {
  earlier.name = file_name(resolve_path(console.working_folder, arguments["--against"]));
  return read_version(arguments["--against"], arguments, console, earlier.snapshot, [&](ProjectRun& project) {
    earlier.snapshot = take_snapshot(*project->database(), report_from_own_folder(project));
    for (const Chart& chart : project->schema().charts) {
      PlottedPoints& points = earlier.points[chart.name] = plot_points(chart.plot, chart.kind, project->shared_work());
      for (PlottedPoint& point : points.all) {
        const Record* record = std::exchange(point.record, nullptr);
        if (point.label.empty() && record != nullptr) point.label = key_text(*record).value_or("");
      }
      points.missing.clear();
    }
  });
}

Cures search_cures(ProjectRun& project, const Arguments& arguments, const Console& console) {
  if (project->on_step) project->on_step("tuning");
  std::optional<Rerun> changed;
  return find_cures(*project, [&](const std::vector<std::string>& more) {
    std::vector<std::string> settings = arguments.all("--set");
    settings.insert(settings.end(), more.begin(), more.end());
    Rerun& rerun = changed.emplace(arguments, settings, console);
    return rerun.check() ? &*rerun.project() : nullptr;
  });
}

Exit run_report(const Arguments& arguments, Console& console) {
  std::optional<EarlierVersion> earlier;
  if (arguments.has("--against") && read_earlier(arguments, console, earlier.emplace()) != Exit::clean)
    return Exit::not_done;
  ProjectRun project(arguments, console);
  project.coverage = Compilation::Coverage::listed_apart;
  if (!project.read_schema() || !project.load_and_check()) return Exit::not_done;
  project.mention_errors();
  Cures cures = search_cures(project, arguments, console);
  const PageContent content{
      report_from_own_folder(project), project->passed_over(), project->waivers(), project->shared_work(),
      std::move(cures.by_finding),     cures.unsearched,       std::move(earlier)};
  if (!project.write_file(arguments["--output"], write_page(content))) return Exit::not_done;
  if (!arguments.has("--quiet")) console.out("Wrote " + printable(arguments["--output"]) + ".\n");
  return Exit::clean;
}

}  // namespace

Command report_command() {
  return {"report", "Write the balance report, as one HTML file",
          with_project_options({{"-o,--output", "FILE", "Where to write it", Option::Use::required},
                                {"--against", "PATH", "Mark what has changed since this project or bundle"}}),
          run_report};
}

}  // namespace tabard
