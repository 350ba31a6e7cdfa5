#include "driver/compilation.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/file_finder.h"
#include "base/glob.h"
#include "base/paths.h"
#include "base/text.h"
#include "bundle/completeness.h"
#include "database/value_text.h"
#include "declare/schema_reader.h"
#include "driver/workspace.h"
#include "evaluate/computed_fields.h"
#include "load/assigner.h"
#include "read/text_file.h"
#include "rules/coverage.h"
#include "rules/grouping.h"
#include "rules/waivers.h"

namespace tabard {
namespace {

std::string project_file_in(const std::string& folder, const FileSystem& files) {
  const std::string file = resolve_path(folder, "tabard.yaml");
  return files.status(file).kind == FileKind::file ? file : "";
}

}  // namespace

std::string nearest_project_file(std::string folder, const FileSystem& files) {
  while (project_file_in(folder, files).empty() && parent_path(folder) != folder) folder = parent_path(folder);
  return project_file_in(folder, files);
}

Result<ProjectRequest> locate_project(const ProjectOptions& options, const FileSystem& files,
                                      const std::string& working_folder) {
  ProjectRequest request{resolve_path(working_folder, options.path), "", {}, {}, options.params};
  const FileKind kind = files.status(request.folder).kind;
  if (kind == FileKind::missing) return Failure{"there is no file or folder " + quote(options.path)};
  if (kind == FileKind::file) {
    if (format_of_file(request.folder) != &format_named("yaml") ||
        (!options.packs.empty() && file_name(request.folder) != "tabard.yaml")) {
      return Failure{quote(options.path) + " is not a project: name its folder, or a `tabard.yaml`"};
    }
    request.file = request.folder;
  } else {
    request.file = options.path.empty() && options.packs.empty() ? nearest_project_file(request.folder, files)
                                                                 : project_file_in(request.folder, files);
  }
  if (!request.file.empty()) request.folder = parent_path(request.file);
  if (request.file.empty() && options.packs.empty() && !(options.is_optional && options.path.empty())) {
    return Failure{
        fmt::format("there is no `tabard.yaml` {}; write one with `tabard init`, or name a pack with `--pack`",
                    options.path.empty() ? "here or in a folder above" : "in " + quote(options.path))};
  }
  for (const std::string& pack : options.packs) {
    const bool is_built_in =
        files.status(std::string(built_in_packs) + pack + "/pack.yaml").kind == FileKind::file && !contains(pack, "/");
    const std::string path = resolve_path(working_folder, pack);
    request.packs.push_back(!is_built_in && files.status(path).kind != FileKind::missing ? path : pack);
  }
  for (const std::string& layer : options.layers) {
    const auto lies_in = [&](const std::string& root) {
      const std::string path = resolve_path(root, layer);
      return files.status(path).kind == FileKind::folder &&
             (is_absolute(layer) || !FileFinder(files).respelling(root, path));
    };
    const std::string& root = lies_in(working_folder) ? working_folder : request.folder;
    if (!lies_in(root)) return Failure{"there is no folder " + quote(layer) + " to be a layer"};
    const std::string folder = resolve_path(root, layer);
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

Compilation::Compilation(Workspace& workspace, LoadOptions options)
    : files_(workspace.journal_), options_(std::move(options)), workspace_(&workspace), sources_(workspace.sources_) {
  workspace.begin_check();
}

Compilation::~Compilation() {
  if (workspace_ != nullptr) workspace_->end_check();
}

bool Compilation::read_schema(const ProjectRequest& request) {
  if (workspace_ != nullptr) schema_ = workspace_->recall_schema(request, findings_);
  const bool is_new = schema_ == nullptr;
  if (is_new) step("schema", [&] { schema_ = tabard::read_schema(request, files_, sources_, findings_); });
  if (schema_ != nullptr) {
    database_ = std::make_unique<Database>(*schema_);
    if (!load_literals(*database_, options_, findings_)) {
      database_.reset();
      schema_.reset();
    }
  }
  if (workspace_ != nullptr && is_new && schema_ != nullptr) workspace_->keep_schema(request, schema_, findings_);
  put_in_order(findings_, sources_);
  return schema_ != nullptr;
}

bool Compilation::load() {
  KeptFiles* kept = workspace_ != nullptr ? &workspace_->kept_ : nullptr;
  step("load", [&] { load_content(*database_, options_, files_, sources_, findings_, kept); });
  drop_replaced_faults(findings_, *database_);
  const auto is_refusal = [&](const Finding& finding) { return refuses_assignment(finding, *schema_); };
  if (std::ranges::any_of(findings_, is_refusal)) {
    std::erase_if(findings_, std::not_fn(is_refusal));
    put_in_order(findings_, sources_);
    return false;
  }
  shared_ = std::make_unique<SharedWork>(*database_);
  shared_->called_off = called_off;
  assets_ = std::make_unique<ComputedAssets>(*database_, files_, kept != nullptr ? &kept->inventory->assets : nullptr);
  database_->has_path = [this](std::string_view path) { return assets_->has_path(path); };
  step("compute", [&] {
    compute_fields(*database_, *shared_, findings_, options_.jobs);
    assets_->check(findings_);
  });
  return true;
}

void Compilation::settle(Coverage coverage) {
  for (Finding& finding : findings_) {
    if (const auto set = schema_->severities.find(finding.rule); set != schema_->severities.end())
      finding.severity = set->second;
    if (coverage == Coverage::shown_as_notes && finding.severity == Severity::off && is_coverage(finding.rule))
      finding.severity = Severity::note;
  }
  std::erase_if(findings_,
                [](const Finding& finding) { return finding.severity == Severity::off && !is_coverage(finding.rule); });
  put_in_order(findings_, sources_);
}

void Compilation::apply_baseline(Coverage coverage, const Unjudged& unjudged) {
  std::erase_if(baseline_, [&](const BaselineEntry& entry) {
    return coverage != Coverage::shown_as_notes && is_coverage(entry.rule) &&
           schema_->severity_of(*find_built_in(entry.rule)) == Severity::off;
  });
  if (baseline_.empty()) return;
  const bool is_whole = std::ranges::none_of(database_->tables, &TableContent::is_incomplete);
  std::set<std::pair<std::string, std::optional<std::string>>> skipped;
  const auto was_judged = [&](const BaselineEntry& entry) {
    // Most runs have no entry left over, and never need this.
    for (const Unjudged::Skip& skip : std::span(unjudged.skips).first(skipped.empty() ? unjudged.skips.size() : 0))
      skipped.emplace(skip.rule->id, skip.record != nullptr ? key_text(*skip.record) : std::nullopt);
    return is_whole && !skipped.contains({entry.rule, entry.key});
  };
  counts_.baselined = tabard::apply_baseline(baseline_, was_judged, findings_, sources_, schema_->folder);
}

void Compilation::check(Coverage coverage) {
  std::vector<const Rule*> rules;
  for (const Rule& rule : schema_->rules) {
    if (rule.severity != Severity::off) rules.push_back(&rule);
  }
  Unjudged unjudged;
  step("rules", [&] { unjudged = run_rules(rules, *shared_, options_.jobs, findings_); });
  counts_.skipped = unjudged.skipped;
  step("findings", [&] {
    place_in_files(findings_, *database_);
    Waivers waivers(*database_, sources_);
    waivers.lists_waived = coverage == Coverage::listed_apart;
    const bool needs_skips = coverage != Coverage::counted ||
                             schema_->severity_of(built_in::skipped) != Severity::off ||
                             waivers.may_cover(built_in::skipped.id);
    if (needs_skips) report_skips(unjudged, findings_);
    report_idle_rules(unjudged, *database_, findings_);
    settle(coverage);
    counts_.waived = waivers.apply(findings_, unjudged, waivers_);
    counts_.coverage = count_coverage(findings_);
    if (!needs_skips) count_of(counts_.coverage, built_in::skipped.id) = unjudged.skips.size();
    const auto is_off = [](const Finding& finding) { return finding.severity == Severity::off; };
    if (coverage == Coverage::listed_apart) std::ranges::copy_if(findings_, std::back_inserter(passed_over_), is_off);
    std::erase_if(findings_, is_off);
    has_io_failure_ = std::ranges::any_of(findings_, [](const Finding& finding) {
      return finding.rule == built_in::unreadable.id && finding.severity == Severity::error;
    });
    apply_baseline(coverage, unjudged);
    settle(coverage);
    grouped_ = group_unknown_names(findings_, *schema_, sources_);
  });
}

bool Compilation::read_baseline(const std::string& path) {
  if (path.empty() && schema_->baseline.empty()) return true;
  if (const auto spelt =
          path.empty() ? FileFinder(files_).respelling(schema_->folder, schema_->baseline) : std::nullopt) {
    report_file(findings_, built_in::bad_baseline, schema_->baseline, sources_,
                "this baseline does not exist in that letter case")
        .with_help("it is spelt " + quote(relative_path(schema_->folder, *spelt)));
    return false;
  }
  auto entries = tabard::read_baseline(path.empty() ? schema_->baseline : path, files_, sources_, findings_);
  if (entries) baseline_ = std::move(*entries);
  return entries.has_value();
}

std::optional<Failure> Compilation::check_rule_globs(const std::vector<std::string>& rules) const {
  for (const std::string& rule : rules) {
    const std::string help = schema_->suggest_rule(rule).text;
    if (!schema_->has_rule_like(rule))
      return Failure{"no rule matches " + quote(rule) + (help.empty() ? "" : "; " + help)};
  }
  return std::nullopt;
}

std::optional<Failure> Compilation::narrow(const std::vector<std::string>& rules,
                                           const std::vector<std::string>& paths) {
  if (std::optional<Failure> failure = check_rule_globs(rules)) return failure;
  for (const std::string& path : paths) {
    if (!is_glob(path) && files_.status(path).kind == FileKind::missing)
      return Failure{"there is no file or folder " + quote(path)};
  }
  const auto is_named = [&](Position position) {
    const SourceFile* file = sources_.file_at(position);
    return file != nullptr && std::ranges::any_of(paths, [&](const std::string& path) {
             return is_inside(path, file->path) || (is_glob(path) && matches_path(path, file->path));
           });
  };
  std::erase_if(findings_, [&](const Finding& finding) {
    return (!rules.empty() &&
            std::ranges::none_of(rules, [&](const std::string& rule) { return matches_name(rule, finding.rule); })) ||
           (!paths.empty() && !is_named(finding.position) && !is_named(finding.record));
  });
  return std::nullopt;
}

std::string Compilation::take_baseline() {
  std::erase_if(findings_, [&](const Finding& finding) { return finding.occurrences > 1; });
  append(findings_, std::move(grouped_));
  // A malformed waiver is mended, not accepted.
  const auto accepted = std::ranges::stable_partition(
      findings_, [](const Finding& finding) { return finding.rule == built_in::bad_waiver.id; });
  const std::string text = write_baseline({accepted.begin(), accepted.end()}, sources_, schema_->folder);
  counts_.baselined = accepted.size();
  findings_.erase(accepted.begin(), accepted.end());
  return text;
}

bool Compilation::can_be_bundled() {
  if (!has_errors(findings_)) check_completeness(*database_, findings_);
  if (has_errors(findings_)) put_in_order(findings_, sources_);
  return !has_errors(findings_);
}

Result<PackedBundle> Compilation::build(BundleOptions options) {
  for (const SourceFile* file : sources_.files()) {
    if (workspace_ == nullptr && database_->files.contains(file->path)) sources_.drop_text(*file);
  }
  options.jobs = options_.jobs;
  Result<PackedBundle> bundle = PackedBundle();
  step("bundle", [&] { bundle = pack_bundle(*database_, options, files_); });
  return bundle;
}

std::set<std::string> Compilation::inputs() const {
  std::set<std::string> paths;
  for (const SourceFile* file : sources_.files()) {
    if (!file->is_unopened) paths.insert(file->path);
  }
  if (database_ != nullptr) {
    paths.insert(database_->folders.begin(), database_->folders.end());
    paths.insert(database_->included.begin(), database_->included.end());
    paths.insert(schema_->folders.begin(), schema_->folders.end());
    for (const auto& [path, file] : database_->assets) paths.insert(file);
  }
  for (const std::string& folder : assets_ != nullptr ? assets_->folders() : std::vector<std::string>())
    paths.insert(folder);
  std::erase_if(paths, [](const std::string& path) { return !is_absolute(path) || path.starts_with(built_in_packs); });
  return paths;
}

bool Compilation::is_input(const std::string& path) const {
  const FileStatus target = files_.status(path);
  if (target.kind != FileKind::file) return false;
  const std::string real = files_.real_path(path);
  // Following links is slow, so the size goes first.
  for (const SourceFile* file : sources_.files()) {
    if (file->is_unopened) continue;
    if ((file->bytes == target.size || file->format == nullptr) && files_.real_path(file->path) == real) return true;
    if (file->path == path) return true;
  }
  if (database_ != nullptr && database_->included.contains(path)) return true;
  const auto is_it = [&](const auto& asset) {
    return files_.status(asset.second).size == target.size && files_.real_path(asset.second) == real;
  };
  return database_ != nullptr && std::ranges::any_of(database_->assets, is_it);
}

std::string Compilation::depfile(const std::string& target) const {
  const auto escaped = [](const std::string& path) {
    std::string text = starts_with_drive(path) ? path.substr(0, 2) : "";
    for (const char c : path.substr(text.size())) {
      if (contains("#: ", {&c, 1})) text += '\\';
      if (c == '$') text += '$';
      // No escape of these suits both. Make takes `?` for any character, and Ninja builds again to be safe.
      text += contains(";|\t\r\n", {&c, 1}) ? '?' : c;
    }
    return text;
  };

  std::string rule = escaped(target) + ":";
  // An empty rule for each input lets Make go on when that has been deleted.
  std::string empty_rules;
  for (const std::string& input : inputs()) {
    if (files_.status(input).kind == FileKind::missing) continue;
    rule += " \\\n  " + escaped(input);
    empty_rules += escaped(input) + ":\n";
  }
  return rule + "\n" + empty_rules;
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

}  // namespace tabard
