#include "cli/bundle_run.h"
#include "cli/project_run.h"

namespace tabard {
namespace {

Exit run_dump(const Arguments& arguments, Console& console) {
  return print_bundle(arguments["BUNDLE"], console, [&](const runtime::Bundle& bundle, std::size_t /*size*/) {
    return (arguments["--format"] == "csv" ? dump_csv : dump_json)(bundle, arguments["--table"]);
  });
}

}  // namespace

Command dump_command() {
  return {"dump", "Print a bundle's content",
          with_common_options({{"BUNDLE", "FILE", "The bundle", Option::Use::required},
                               {"--table", "NAME", "Print just this table"},
                               {"--format", "FORMAT", "How to write it", Option::Use::optional, {"json", "csv"}}}),
          run_dump};
}

}  // namespace tabard
