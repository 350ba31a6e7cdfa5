// The pipeline as a library: from options to a checked database, and from that to a bundle.
#pragma once

#include <chrono>
#include <memory>
#include <set>

#include "bundle/writer.h"
#include "driver/packs.h"
#include "evaluate/shared_work.h"
#include "load/assets.h"
#include "load/load.h"
#include "project/project_files.h"
#include "report/findings.h"
#include "rules/baseline.h"
#include "rules/run_rules.h"
#include "rules/waivers.h"

namespace tabard {

// As the command line gives them: paths are relative to the working folder.
struct ProjectOptions {
  // A folder or a project file; empty for the nearest one upward.
  std::string path;
  std::vector<std::string> packs, layers, params;
  // With no project in sight, go on with an empty one.
  bool is_optional = false;
};

Result<ProjectRequest> locate_project(const ProjectOptions& options, const FileSystem& files,
                                      const std::string& working_folder);

// The `tabard.yaml` in this folder or the nearest above; empty if there is none.
std::string nearest_project_file(std::string folder, const FileSystem& files);

class Workspace;

// Call the steps in order.
class Compilation {
 public:
  // What becomes of the coverage findings that are off.
  enum class Coverage : std::uint8_t { counted, listed_apart, shown_as_notes };

  // For a single run, which keeps nothing twice.
  Compilation(FileSystem& files, LoadOptions options) : files_(files), options_(std::move(options)) {}
  // It reads only what has changed since the workspace's last, which must have ended.
  Compilation(Workspace& workspace, LoadOptions options);
  ~Compilation();

  // False if the project file is at fault.
  bool read_schema(const ProjectRequest& request);
  // Any further expression must be checked before this. False if `--set` names a record or gives a value that cannot
  // be; the findings then say just that.
  bool load();
  // Before `check`. An empty path means the project's own, if it has one. False if it is missing or damaged.
  bool read_baseline(const std::string& path);
  // Runs the rules, and leaves the findings as they are to be reported: at their severities, in order, and without
  // those that are waived or in the baseline.
  void check(Coverage coverage = Coverage::counted);
  // Fails for one that matches no rule.
  std::optional<Failure> check_rule_globs(const std::vector<std::string>& rules) const;
  // Keeps the findings of these rules, in these files or folders; an empty list keeps all.
  std::optional<Failure> narrow(const std::vector<std::string>& rules, const std::vector<std::string>& paths);
  // Moves the findings into a baseline's text.
  std::string take_baseline();
  // False, with findings that say why, if the content has errors or unknown values.
  bool can_be_bundled();
  // Only if it can be. Unless a workspace keeps it, the content's text is freed, so no finding can be shown afterwards.
  Result<PackedBundle> build(BundleOptions options);

  // What has been read, and the folders where a new file would be.
  std::set<std::string> inputs() const;
  // Whether writing to this path would overwrite one of those, through a link too.
  bool is_input(const std::string& path) const;
  // A Make rule by which `target` depends on those.
  std::string depfile(const std::string& target) const;

  Summary summary() const;
  // A file could not be read, so the job was not done.
  bool has_io_failure() const { return has_io_failure_; }

  LoadOptions& options() { return options_; }
  FileSystem& files() { return files_; }
  SourceSet& sources() { return sources_; }
  Schema& schema() { return *schema_; }
  bool has_schema() const { return schema_ != nullptr; }
  const Database* database() const { return database_.get(); }
  Database* database() { return database_.get(); }
  SharedWork& shared_work() { return *shared_; }
  Findings& findings() { return findings_; }
  // The coverage findings that are off, if they were listed apart.
  const Findings& passed_over() const { return passed_over_; }
  // As it was read.
  const std::vector<BaselineEntry>& baseline() const { return baseline_; }
  const std::vector<AppliedWaiver>& waivers() const { return waivers_; }

  // Another thread may set it, to cut the evaluation short. The findings and computed values are then worthless.
  const std::atomic<bool>* called_off = nullptr;
  // Called as each step starts.
  std::function<void(std::string_view)> on_step;
  const std::vector<std::pair<std::string_view, std::chrono::duration<double>>>& timings() const { return timings_; }

 private:
  template <class Work>
  void step(std::string_view name, Work work);
  // Gives the findings their severities, and puts them in order. Of those that are off, only coverage stays.
  void settle(Coverage coverage);
  void apply_baseline(Coverage coverage, const Unjudged& unjudged);

  PackFileSystem files_;
  LoadOptions options_;
  // Null in a single run.
  Workspace* workspace_ = nullptr;
  SourceSet own_sources_;
  SourceSet& sources_ = own_sources_;
  Findings findings_, passed_over_;
  // Those that another stands for, which a new baseline must still hold.
  Findings grouped_;
  std::shared_ptr<Schema> schema_;
  std::unique_ptr<Database> database_;
  std::unique_ptr<ComputedAssets> assets_;
  std::unique_ptr<SharedWork> shared_;
  std::vector<AppliedWaiver> waivers_;
  std::vector<BaselineEntry> baseline_;
  Summary counts_;
  bool has_io_failure_ = false;

  std::vector<std::pair<std::string_view, std::chrono::duration<double>>> timings_;
};

}  // namespace tabard
