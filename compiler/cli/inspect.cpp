#include "cli/bundle_run.h"
#include "cli/project_run.h"

namespace tabard {
namespace {

Exit run_inspect(const Arguments& arguments, Console& console) {
  return print_bundle(arguments["BUNDLE"], console, describe_bundle);
}

}  // namespace

Command inspect_command() {
  return {"inspect", "Verify a bundle; show its schema and where its bytes go",
          with_common_options({{"BUNDLE", "FILE", "The bundle", Option::Use::required}}), run_inspect};
}

}  // namespace tabard
