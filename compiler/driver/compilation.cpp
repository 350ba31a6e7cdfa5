#include "driver/compilation.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "evaluate/computed_fields.h"
#include "rules/run_rules.h"
#include "schema/schema_reader.h"

namespace tabard {
namespace {

std::string project_file_in(const std::string& folder, const FileSystem& files) {
  const std::string file = resolve_path(folder, "tabard.yaml");
  return files.status(file).kind == FileKind::file ? file : "";
}

std::string nearest_project_file(std::string folder, const FileSystem& files) {
  while (project_file_in(folder, files).empty() && parent_path(folder) != folder) folder = parent_path(folder);
  return project_file_in(folder, files);
}

}  // namespace

Result<ProjectRequest> locate_project(const ProjectOptions& options, const FileSystem& files, const std::string& working_folder) {
  ProjectRequest request{resolve_path(working_folder, options.path), "", {}, {}, options.params};
  const FileKind kind = files.status(request.folder).kind;
  if (kind == FileKind::missing) return Failure{"there is no file or folder " + quote(options.path)};
  if (kind == FileKind::file) {
    if (format_of_file(request.folder) != Format::yaml || (!options.packs.empty() && file_name(request.folder) != "tabard.yaml")) {
      return Failure{quote(options.path) + " is not a project: name its folder, or a `tabard.yaml`"};
    }
    request.file = request.folder;
  } else {
    request.file = options.path.empty() && options.packs.empty() ? nearest_project_file(request.folder, files) : project_file_in(request.folder, files);
  }
  if (!request.file.empty()) request.folder = parent_path(request.file);
  if (request.file.empty() && options.packs.empty() && !(options.is_optional && options.path.empty())) {
    return Failure{fmt::format("there is no `tabard.yaml` {}; write one with `tabard init`, or name a pack with `--pack`",
                               options.path.empty() ? "here or in a folder above" : "in " + quote(options.path))};
  }
  for (const std::string& pack : options.packs) {
    const bool is_built_in = files.status(std::string(built_in_packs) + pack + "/pack.yaml").kind == FileKind::file && !contains(pack, "/");
    const std::string path = resolve_path(working_folder, pack);
    request.packs.push_back(!is_built_in && files.status(path).kind != FileKind::missing ? path : pack);
  }
  for (const std::string& layer : options.layers) {
    std::string folder = resolve_path(working_folder, layer);
    if (files.status(folder).kind != FileKind::folder) folder = resolve_path(request.folder, layer);
    if (files.status(folder).kind != FileKind::folder) return Failure{"there is no folder " + quote(layer) + " to be a layer"};
    if (std::ranges::count(request.layers, folder) > 0) return Failure{"the layer " + quote(layer) + " is named twice"};
    request.layers.push_back(folder);
  }
  return request;
}

template <class Work>
void Compilation::step(std::string_view name, Work work) {
  if (on_step) on_step(name);
  const auto start = std::chrono::steady_clock::now();
  work();
  timings_.emplace_back(name, std::chrono::steady_clock::now() - start);
}

bool Compilation::read_schema(const ProjectRequest& request) {
  step("schema", [&] { schema_ = tabard::read_schema(request, files_, sources_, findings_); });
  if (schema_ != nullptr) {
    database_ = std::make_unique<Database>(*schema_);
    if (!load_literals(*database_, options_, findings_)) {
      database_.reset();
      schema_.reset();
    }
  }
  put_in_order(findings_, sources_);
  return schema_ != nullptr;
}

void Compilation::load() {
  step("load", [&] { load_content(*database_, options_, files_, sources_, findings_); });
  shared_ = std::make_unique<SharedWork>(*database_);
  step("compute", [&] { compute_fields(*database_, *shared_, findings_); });
}

void Compilation::check() {
  std::vector<const Rule*> rules;
  for (const Rule& rule : schema_->rules) {
    if (rule.severity != Severity::off) rules.push_back(&rule);
  }
  step("rules", [&] { counts_.skipped = run_rules(rules, *shared_, options_.jobs, findings_); });
  for (Finding& finding : findings_) {
    if (const auto set = schema_->severities.find(finding.rule); set != schema_->severities.end()) finding.severity = set->second;
  }
  std::erase_if(findings_, [](const Finding& finding) { return finding.severity == Severity::off; });
  put_in_order(findings_, sources_);
}

Result<std::string> Compilation::build(BundleOptions options) {
  if (!has_errors(findings_)) check_completeness(*database_, findings_);
  if (has_errors(findings_)) {
    put_in_order(findings_, sources_);
    return std::string();
  }
  options.jobs = options_.jobs;
  Result<std::string> bundle = std::string();
  step("bundle", [&] { bundle = write_bundle(*database_, options, files_); });
  return bundle;
}

Summary Compilation::summary() const {
  Summary summary = counts_;
  summary.errors = count_severity(findings_, Severity::error);
  summary.warnings = count_severity(findings_, Severity::warning);
  summary.notes = count_severity(findings_, Severity::note);
  summary.files = database_ != nullptr ? database_->files.size() : 0;
  summary.records = database_ != nullptr ? database_->count_records() : 0;
  return summary;
}

bool Compilation::has_io_failure() const {
  return std::ranges::any_of(findings_, [](const Finding& finding) { return finding.rule == built_in::unreadable.id && finding.severity == Severity::error; });
}

}  // namespace tabard
