// All the projects that an editor has met, and the texts that it has open. One thread uses it.
#pragma once

#include "editor/documents.h"
#include "editor/open_project.h"

namespace tabard {

class Projects {
 public:
  Projects(FileSystem& disk, const std::atomic<bool>& called_off)
      : disk_(disk), documents_(disk), called_off_(called_off) {}

  Documents& documents() { return documents_; }
  // The project that holds a folder is checked even while none of its files is open.
  void add_folder(const std::string& folder);
  void remove_folder(const std::string& folder);

  // Finds the projects of the open texts, and loads those that are out of date.
  void load();
  // Then runs their rules.
  void check();
  bool is_checked() const;
  bool has_slow_rules() const;
  // Of those that `load` has still to finish.
  std::size_t count_stale() const;
  // True if a project has come, gone or changed.
  bool look_at_disk();

  // The nearest upward if that reads the file, else any that does, else the nearest; null if there is none.
  OpenProject* project_of(const std::string& path);
  std::vector<OpenProject*> all();
  // A finding that two projects share is there once.
  Diagnostics diagnostics() const;

  // Called as OpenProject's is.
  std::function<void()> on_vocabulary;

 private:
  // Empty if there is none.
  std::string nearest_file(const std::string& path);
  bool find_projects();
  bool add(const std::string& file);

  FileSystem& disk_;
  Documents documents_;
  const std::atomic<bool>& called_off_;
  std::set<std::string> folders_;
  // By their files.
  std::map<std::string, OpenProject> projects_;
  // For each open text, as `nearest_file` last gave it.
  std::map<std::string, std::string> nearest_;
};

}  // namespace tabard
