#include "driver/workspace.h"

#include <chrono>
#include <thread>
#include <utility>

#include "base/invariant.h"

namespace tabard {

void Workspace::wait_for_change() {
  const auto has_changed = [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(150));
    FileQuestions changes;
    journal_.refresh(changes);
    // The journal has forgotten these. Asking again lets it see whether they are still being written.
    for (const std::string& path : changes.paths) journal_.status(path);
    changes_.paths.insert(changes.paths.begin(), changes.paths.end());
    changes_.listings.insert(changes.listings.begin(), changes.listings.end());
    return !changes.is_empty();
  };
  while (!has_changed()) continue;
  while (has_changed()) continue;
}

std::set<const SourceFile*> Workspace::kept_sources() const {
  std::set<const SourceFile*> kept = schema_sources_;
  for (const auto& [order, file] : read_files_) kept.insert(file.source);
  return kept;
}

void Workspace::begin_check() {
  ensure(!std::exchange(is_in_use_, true), "a workspace serves one compilation at a time");
  journal_.refresh(changes_);
  const FileQuestions changes = std::exchange(changes_, {});
  if (changes.overlaps(schema_questions_)) schema_request_.reset();
  std::erase_if(read_files_, [&](const auto& file) {
    const auto has_changed = [&](const std::string& path) { return changes.paths.contains(path); };
    const auto& included = file.second.included;
    const Format* format = file.first.format;
    // A header that comes or goes may change which one a name means.
    return has_changed(file.first.path) ||
           (format != nullptr && has_changed(file.first.path + std::string(format->companion))) ||
           (included && (!changes.listings.empty() || std::ranges::any_of(*included, has_changed)));
  });

  const std::set<const SourceFile*> kept = kept_sources();
  for (const SourceFile* file : sources_.files()) {
    if (!kept.contains(file)) sources_.remove(*file);
  }
}

std::shared_ptr<Schema> Workspace::recall_schema(const ProjectRequest& request, Findings& findings) {
  journal_.take_questions();
  if (schema_request_ != request) return nullptr;
  findings = schema_findings_;
  return schema_;
}

void Workspace::keep_schema(const ProjectRequest& request, std::shared_ptr<Schema> schema, const Findings& findings) {
  for (const SourceFile* file : kept_sources()) sources_.remove(*file);
  read_files_.clear();
  const std::vector<const SourceFile*> sources = sources_.files();
  schema_sources_ = {sources.begin(), sources.end()};
  schema_ = std::move(schema);
  schema_request_ = request;
  schema_questions_ = journal_.take_questions();
  schema_findings_ = findings;
}

}  // namespace tabard
