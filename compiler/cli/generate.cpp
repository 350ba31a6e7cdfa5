#include "base/paths.h"
#include "base/text.h"
#include "cli/project_run.h"
#include "generate/model.h"
#include "print/terminal.h"

namespace tabard {
namespace {

Exit run_generate(const Arguments& arguments, Console& console) {
  ProjectRun project(arguments, console);
  if (!project.read_schema() || !project.check_audience()) return Exit::not_done;
  const BackEnd& back_end = *find_named(back_ends(), arguments["--language"]);
  const std::string name_space = arguments.has("--namespace") ? arguments["--namespace"] : back_end.usual_namespace;
  const Result<GeneratedFiles> files =
      back_end.generate(CodeModel(*project->database(), arguments["--for"]), name_space);
  if (!files) return refuse(console, files.failure().message);
  Exit exit = Exit::clean;
  for (const auto& [name, text] : *files) {
    const std::string path = resolve_path(arguments["--output"], name);
    if (!arguments.has("--check")) {
      if (!project.write_file(path, text)) return Exit::not_done;
    } else if (const Result<std::string> held = console.files.read(resolve_path(console.working_folder, path));
               !held || replace_all(*held, "\r", "") != text) {
      console.out(printable(path) + (held ? " is out of date\n" : " is missing\n"));
      exit = Exit::findings;
    }
  }
  if (arguments.has("--check")) return exit;
  if (!arguments.has("--quiet"))
    console.out("Wrote " + counted(files->size(), "file") + " to " + printable(arguments["--output"]) + ".\n");
  const std::string main_file =
      std::string(file_name(replace_all(replace_all(name_space, "::", "/"), ".", "/"))) + back_end.extension;
  return project.write_depfile(resolve_path(arguments["--output"], main_file)) ? exit : Exit::not_done;
}

}  // namespace

Command generate_command() {
  using Use = Option::Use;
  return {"generate", "Write typed readers of the project's bundles",
          with_project_options({{"--language", "LANGUAGE", "What to write", Use::required, names_of(back_ends())},
                                {"-o,--output", "DIR", "The folder for the code", Use::required},
                                {"--namespace", "NAME",
                                 "The code's namespace, which also names its file; by default game, or Game in C#"},
                                {"--for", "AUDIENCE", "Leave out what this audience may not see"},
                                {"--check", "", "Write nothing, and exit with 1 if the folder's code is out of date"},
                                {"--depfile", "FILE", "List what the code depends on, for Make or Ninja"}}),
          run_generate};
}

}  // namespace tabard
