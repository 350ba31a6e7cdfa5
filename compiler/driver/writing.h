// Puts the values of assignments in the files.
#pragma once

#include "driver/compilation.h"
#include "edit/edit.h"
#include "print/json_writer.h"

namespace tabard {

class Writing {
 public:
  struct Unwritten {
    // As `--set` is given it.
    std::string setting, reason;
  };

  // The project has loaded without these assignments. Those of a group are all written, or none is.
  Writing(Compilation& project, const std::vector<std::vector<std::size_t>>& groups);

  // So that the project can be checked as it would be.
  void lay_over(FileSystem& files) const;
  bool changes_files() const { return !plan_.files.empty(); }
  void leave_out(std::string setting, std::string reason) {
    unwritten_.push_back({std::move(setting), std::move(reason)});
  }
  // Nothing will be written.
  void give_up(const std::string& reason);
  // Replaces each file that still holds what was read. One that cannot be written does not stop the others.
  void save(FileSystem& files);

  const std::vector<Unwritten>& unwritten() const { return unwritten_; }
  std::string as_text() const;
  std::string as_markdown() const;
  // Into an open object.
  void write(JsonWriter& json, const std::string& working_folder) const;

 private:
  struct Group {
    std::vector<Unwritten> parts;
    // Empty unless it is to be written.
    std::vector<std::string> paths;
  };

  void decline(Group& group, const std::string& reason);
  std::string summary() const;

  std::vector<Group> groups_;
  EditPlan plan_;
  std::vector<Unwritten> unwritten_;
};

}  // namespace tabard
