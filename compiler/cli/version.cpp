#include "cli/version.h"

#include "base/paths.h"
#include "cli/bundle_run.h"
#include "tabard/format.h"

namespace tabard {
namespace {

// Engines have their own extensions for such files, as `.asset` and `.res`.
bool starts_as_bundle(const std::string& path, const FileSystem& files) {
  const Result<std::string> bytes = files.read(path);
  return bytes && (bytes->starts_with(runtime::format::magic) || bytes->starts_with(runtime::format::zstd_magic));
}

}  // namespace

// A file that is no project file, and no content, is a bundle.
Exit read_version(const std::string& path, Arguments arguments, Console& console, Snapshot& snapshot,
                  const std::function<void(ProjectRun&)>& take_project) {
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
  take_project(project);
  return Exit::clean;
}

}  // namespace tabard
