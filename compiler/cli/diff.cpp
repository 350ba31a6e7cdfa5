#include "base/paths.h"
#include "cli/bundle_run.h"
#include "cli/project_run.h"
#include "compare/difference.h"
#include "tabard/format.h"

namespace tabard {
namespace {

// Engines have their own extensions for such files, as `.asset` and `.res`.
bool starts_as_bundle(const std::string& path, const FileSystem& files) {
  const Result<std::string> bytes = files.read(path);
  return bytes && (bytes->starts_with(runtime::format::magic) || bytes->starts_with(runtime::format::zstd_magic));
}

// A file that is no project file, and no content, is a bundle.
Exit take(const std::string& path, Arguments arguments, Console& console, Snapshot& snapshot) {
  const Format* format = format_of_file(path);
  if (console.files.status(resolve_path(console.working_folder, path)).kind == FileKind::file &&
      (format == nullptr || starts_as_bundle(resolve_path(console.working_folder, path), console.files))) {
    return print_bundle(path, console, [&](const runtime::Bundle& bundle, std::size_t /*size*/) -> Result<std::string> {
      snapshot = take_snapshot(bundle);
      return std::string();
    });
  }
  arguments.values["PROJECT"] = {path};
  // Each version has the layers under its own folder.
  for (std::string& layer : arguments.values["--layer"]) {
    const std::string own = resolve_path(resolve_path(console.working_folder, path), layer);
    if (console.files.status(own).kind == FileKind::folder) layer = own;
  }
  ProjectRun project(arguments, console);
  if (!project.read_schema() || !project.load_and_check()) return Exit::not_done;
  project.mention_errors();
  snapshot = project.snapshot();
  return Exit::clean;
}

Exit run_diff(const Arguments& arguments, Console& console) {
  Snapshot before;
  Snapshot after;
  Exit exit = take(arguments["OLD"], arguments, console, before);
  if (exit == Exit::clean) exit = take(arguments["NEW"], arguments, console, after);
  const std::string format = arguments["--format"];
  if (exit == Exit::clean)
    console.out((format == "json"       ? difference_as_json
                 : format == "markdown" ? difference_as_markdown
                                        : difference_as_text)(compare_snapshots(before, after)));
  return exit;
}

}  // namespace

Command diff_command() {
  using Use = Option::Use;
  std::vector<Option> options = with_project_options({{"OLD", "PATH", "A project or a bundle", Use::required},
                                                      {"NEW", "PATH", "Its later version", Use::required},
                                                      changes_format_option()});
  std::erase_if(options, [](const Option& option) { return option.names == "PROJECT"; });
  return {"diff", "Show what changed between two projects or bundles", options, run_diff};
}

}  // namespace tabard
