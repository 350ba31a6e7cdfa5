#include "driver/workspace.h"

#include <chrono>
#include <thread>
#include <utility>

#include "base/invariant.h"

namespace tabard {

void Workspace::set_unsaved(const std::string& path, std::string_view bytes) {
  unsaved_.write(path, bytes);
  look_for_change(path);
}

void Workspace::drop_unsaved(const std::string& path) {
  unsaved_.erase(path);
  look_for_change(path);
}

bool Workspace::look_for_change() {
  FileQuestions changes;
  journal_.refresh(changes);
  return note(changes);
}

bool Workspace::look_for_change(const std::string& path) {
  FileQuestions changes;
  journal_.refresh(path, changes);
  return note(changes);
}

bool Workspace::note(const FileQuestions& changes) {
  // The journal has forgotten these. Asking again lets it see whether they are still being written.
  for (const std::string& path : changes.paths) journal_.status(path);
  changes_.paths.insert(changes.paths.begin(), changes.paths.end());
  changes_.listings.insert(changes.listings.begin(), changes.listings.end());
  return !changes.is_empty();
}

void Workspace::wait_for_change() {
  const auto has_changed = [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(150));
    return look_for_change();
  };
  while (!has_changed()) continue;
  while (has_changed()) continue;
}

std::vector<const SourceFile*> Workspace::kept_sources() const {
  std::vector<const SourceFile*> kept(schema_sources_.begin(), schema_sources_.end());
  for (const auto& [order, file] : kept_.files) kept.push_back(file.source);
  return kept;
}

void Workspace::begin_check() {
  ensure(!std::exchange(is_in_use_, true), "a workspace serves one compilation at a time");
  if (looks_ == Looks::before_each_check) journal_.refresh(changes_);
  const FileQuestions changes = std::exchange(changes_, {});
  if (changes.overlaps(schema_questions_)) schema_request_.reset();
  const auto has_changed = [&](const std::string& path) { return changes.paths.contains(path); };
  std::set<std::string_view> changed_content;
  for (auto& [order, file] : kept_.files) {
    if (has_changed(order.path)) changed_content.insert(order.path);
    const std::string_view companion = order.format != nullptr ? order.format->companion : "";
    // A header that comes or goes may change which one a name means.
    file.is_stale = file.is_stale || has_changed(order.path) ||
                    (!companion.empty() && has_changed(order.path + std::string(companion))) ||
                    (file.included && (!changes.listings.empty() || std::ranges::any_of(*file.included, has_changed)));
  }

  if (!changes.listings.empty() || changed_content.size() < changes.paths.size()) kept_.inventory.reset();

  std::vector<const SourceFile*> kept = kept_sources();
  std::ranges::sort(kept);
  for (const SourceFile* file : sources_.files()) {
    if (!std::ranges::binary_search(kept, file)) sources_.remove(*file);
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
  kept_.inventory.reset();
  kept_.files.clear();
  const std::vector<const SourceFile*> sources = sources_.files();
  schema_sources_ = {sources.begin(), sources.end()};
  schema_ = std::move(schema);
  schema_request_ = request;
  schema_questions_ = journal_.take_questions();
  schema_findings_ = findings;
}

}  // namespace tabard
