#include <fmt/format.h>

#include "base/text.h"
#include "cli/project_run.h"
#include "print/terminal.h"

namespace tabard {
namespace {

// Its size; nothing if it could not be written.
std::optional<std::size_t> save(const PackedBundle& bundle, ProjectRun& project, const std::string& path) {
  if (bundle.assets.empty() && !bundle.compresses)
    return project.write_file(path, bundle.head) ? std::optional(bundle.head.size()) : std::nullopt;
  std::size_t size = 0;
  const BlockSource source = [&](const BlockSink& sink) {
    return bundle.write(project->files(), [&](std::string_view block) {
      size += block.size();
      sink(block);
    });
  };
  return project.write_file(path, source) ? std::optional(size) : std::nullopt;
}

Exit build_once(ProjectRun& project, const Arguments& arguments, Console& console) {
  if (!project.read_schema() || !project.check_audience() || !project.load_and_check()) return Exit::not_done;
  const bool can_be_bundled = project->can_be_bundled();
  project.print(project.report(project->findings()));
  if (!can_be_bundled)
    return refuse(console, "the content has errors, so nothing was written",
                  project->has_io_failure() ? Exit::not_done : Exit::findings);
  const Result<PackedBundle> bundle =
      project->build({arguments["--for"], arguments.has("--embed-assets"), arguments.has("--compress")});
  project.end_progress();
  if (!bundle) return refuse(console, bundle.failure().message);
  const std::optional<std::size_t> size = save(*bundle, project, arguments["--output"]);
  if (!size || !project.write_depfile(arguments["--output"])) return Exit::not_done;
  if (arguments["--format"] == "text" && !arguments.has("--quiet"))
    console.out(fmt::format("Wrote {} ({}).\n", printable(arguments["--output"]), counted(*size, "byte")));
  return Exit::clean;
}

Exit run_build(const Arguments& arguments, Console& console) {
  if (arguments.has("--watch"))
    return watch_project(arguments, console, [&](ProjectRun& project) { build_once(project, arguments, console); });
  ProjectRun project(arguments, console, arguments["--format"]);
  return build_once(project, arguments, console);
}

}  // namespace

Command build_command() {
  return {"build", "Check the content, then write its bundle",
          with_project_options({{"-o,--output", "FILE", "Where to write the bundle", Option::Use::required},
                                {"--for", "AUDIENCE", "Leave out what this audience may not see"},
                                {"--compress", "", "Wrap the bundle in a zstd frame"},
                                {"--embed-assets", "", "Store the assets' files in the bundle"},
                                {"--depfile", "FILE", "List what the bundle depends on, for Make or Ninja"},
                                {"--watch", "", "Build again after each change"},
                                findings_format_option()}),
          run_build};
}

}  // namespace tabard
