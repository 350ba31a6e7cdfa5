// What the commands that load a project have in common: their options, and how they report.
#pragma once

#include "cli/command.h"
#include "compare/snapshot.h"
#include "driver/compilation.h"

namespace tabard {

class ProjectRun;

// `own`, then PROJECT and the options of every such command.
std::vector<Option> with_project_options(std::vector<Option> own);
std::vector<Option> with_common_options(std::vector<Option> own);
Option findings_format_option();
Option changes_format_option();

// Calls `run` with the project, and again after each change to it, for as long as there is a project to watch.
Exit watch_project(const Arguments& arguments, Console& console, const std::function<void(ProjectRun&)>& run);

class ProjectRun {
 public:
  // `findings_format` is also that of mistakes in the project file.
  ProjectRun(const Arguments& arguments, Console& console, std::string findings_format = "text",
             Workspace* workspace = nullptr);
  ~ProjectRun();

  // False, having said why, if the job cannot be done.
  bool read_schema(bool is_optional = false);
  bool check_audience();
  bool load_and_check();
  // If `--depfile` asks for one.
  bool write_depfile(const std::string& target);
  Compilation* operator->() { return compilation_.get(); }
  Compilation& operator*() { return *compilation_; }

  FindingsReport report(const Findings& findings);
  // To `--output` if the command writes its findings there, else to standard output.
  bool print(const FindingsReport& report);
  Snapshot snapshot();
  // For commands that work on content with errors.
  void mention_errors();
  // Says why, if it fails.
  bool write_file(const std::string& argument, std::string_view bytes);
  bool write_file(const std::string& argument, const BlockSource& source);

  // Before anything else is written to the terminal.
  void end_progress();

  std::string findings_file;
  Compilation::Coverage coverage = Compilation::Coverage::counted;

 private:
  void print_mistakes();
  std::string stand_in_file() const;
  bool write_output(const std::string& argument,
                    const std::function<std::optional<Failure>(const std::string&)>& write);

  const Arguments& arguments_;
  Console& console_;

  std::string format_;
  ProjectRequest request_;
  std::unique_ptr<Compilation> compilation_;
  bool has_progress_line_ = false;
};

}  // namespace tabard
