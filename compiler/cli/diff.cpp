#include "cli/version.h"
#include "compare/difference.h"

namespace tabard {
namespace {

Exit take(const std::string& path, const Arguments& arguments, Console& console, Snapshot& snapshot) {
  return read_version(path, arguments, console, snapshot, [&](ProjectRun& project) { snapshot = project.snapshot(); });
}

Exit run_diff(const Arguments& arguments, Console& console) {
  Snapshot before;
  Snapshot after;
  Exit exit = take(arguments["OLD"], arguments, console, before);
  if (exit == Exit::clean) exit = take(arguments["NEW"], arguments, console, after);
  const std::string format = arguments["--format"];
  auto* write = difference_as_text;
  if (format == "json") write = difference_as_json;
  if (format == "markdown") write = difference_as_markdown;
  if (exit == Exit::clean) console.out(write(compare_snapshots(before, after)));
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
