#include "editor/open_project.h"

#include <algorithm>
#include <utility>

#include "base/parallel.h"
#include "base/paths.h"
#include "declare/schema_reader.h"
#include "editor/documents.h"

namespace tabard {
namespace {

constexpr std::chrono::milliseconds slow_rules{200};

ProjectRequest request_for(const std::string& file) {
  if (file_name(file) != "pack.yaml") return {parent_path(file), file};
  return {.folder = parent_path(file), .packs = {parent_path(file)}};
}

}  // namespace

OpenProject::OpenProject(std::string file, FileSystem& files, FileSystem& disk, const std::atomic<bool>& called_off)
    : file_(std::move(file)),
      request_(request_for(file_)),
      disk_(disk),
      called_off_(called_off),
      workspace_(files, Workspace::Looks::when_asked) {}

bool OpenProject::reads(const std::string& path) const {
  if (path == file_ || (vocabulary_ != nullptr && std::ranges::count(vocabulary_->schema().files, path) > 0))
    return true;
  return has_content() && compilation_->database()->files.contains(path);
}

void OpenProject::touch(const std::string& path) {
  if (workspace_.look_for_change(path)) stage_ = Stage::stale;
}

bool OpenProject::look_for_change() {
  const bool has_changed = workspace_.look_for_change();
  if (has_changed) stage_ = Stage::stale;
  return has_changed;
}

void OpenProject::start(const std::function<void()>& when_read) {
  compilation_.reset();
  Compilation& compilation = compilation_.emplace(workspace_, LoadOptions{default_jobs()});
  compilation.called_off = &called_off_;
  compilation.on_step = [&](std::string_view step) {
    if (step == "compute") when_read();
  };
  has_content_ = compilation.read_schema(request_) && !request_.file.empty();
  if (has_content_) {
    // A damaged baseline is one more finding.
    compilation.read_baseline("");
    compilation.load();
  }
  compilation.on_step = nullptr;
}

void OpenProject::set_vocabulary(std::shared_ptr<const Vocabulary> vocabulary) {
  vocabulary_ = std::move(vocabulary);
  if (on_vocabulary) on_vocabulary();
}

// While the project file is being typed: the most that can be made of it, or else what it last was.
void OpenProject::take_schema() {
  std::shared_ptr<const Schema> schema =
      compilation_->has_schema() ? workspace_.last_good_schema() : read_draft_schema(request_, compilation_->files());
  if (schema == nullptr && vocabulary_ == nullptr) schema = read_draft_schema(request_, PackFileSystem(disk_));
  if (schema != nullptr) set_vocabulary(std::make_shared<Vocabulary>(std::move(schema), vocabulary_.get()));
}

void OpenProject::load() {
  if (stage_ != Stage::stale && (stage_ != Stage::cut_short || called_off_)) return;
  start([&] {
    auto vocabulary = std::make_shared<Vocabulary>(workspace_.last_good_schema(), vocabulary_.get());
    vocabulary->take_names(*compilation_->database(), workspace_.read_files());
    set_vocabulary(std::move(vocabulary));
  });
  if (!has_content_) take_schema();
  stage_ = called_off_ ? Stage::cut_short : Stage::loaded;
}

void OpenProject::check() {
  load();
  if (stage_ != Stage::loaded || called_off_) return;
  const auto started = std::chrono::steady_clock::now();
  if (has_content_) compilation_->check();
  const bool is_slow = std::chrono::steady_clock::now() - started > slow_rules;
  if (called_off_) {
    has_slow_rules_ = has_slow_rules_ || is_slow;
    stage_ = Stage::cut_short;
    return;
  }
  has_slow_rules_ = is_slow;
  stage_ = Stage::checked;
  diagnostics_.clear();
  DiagnosticMaker maker(*compilation_, file_);
  for (const Finding& finding : compilation_->findings()) {
    auto [path, diagnostic] = maker.make(finding);
    diagnostics_[path].push_back(std::move(diagnostic));
  }
}

const SourceFile* OpenProject::source_of(const std::string& path) {
  if (!has_content()) return nullptr;
  const std::vector<const SourceFile*> files = compilation_->sources().files();
  const auto found = std::ranges::find_if(
      files, [&](const SourceFile* file) { return file->format != nullptr && file->path == path; });
  return found != files.end() ? *found : nullptr;
}

std::map<std::string, std::string> OpenProject::texts_of(std::span<const TextEdit> edits) {
  std::map<std::string, std::string> texts;
  for (const TextEdit& edit : edits) {
    if (!texts.contains(edit.path)) texts.emplace(edit.path, source_of(edit.path)->text);
  }
  return texts;
}

bool OpenProject::try_edits(std::span<const TextEdit> edits, const std::map<std::string, std::string>& texts,
                            const std::function<bool(Compilation&)>& judge) {
  std::map<std::string, std::vector<Splice>> by_path;
  for (const TextEdit& edit : edits) by_path[edit.path].push_back(edit.splice);
  bool is_good = true;
  for (const auto& [path, splices] : by_path) {
    const std::optional<std::string> text = spliced(texts.at(path), splices);
    is_good = is_good && text;
    if (text) workspace_.set_unsaved(path, as_bytes(*text));
  }
  start([] {});
  if (has_content_) compilation_->check();
  is_good = is_good && has_content_ && !called_off_ && judge(*compilation_);
  for (const auto& [path, splices] : by_path) workspace_.drop_unsaved(path);
  stage_ = Stage::stale;
  return is_good;
}

}  // namespace tabard
