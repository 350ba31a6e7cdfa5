#include "editor/projects.h"

#include <algorithm>

#include "base/paths.h"

namespace tabard {

void Projects::add_folder(const std::string& folder) {
  folders_.insert(folder);
  add(nearest_project_file(folder, documents_.files()));
}

void Projects::remove_folder(const std::string& folder) {
  folders_.erase(folder);
  std::erase_if(projects_, [&](const auto& project) { return is_inside(folder, project.first); });
  find_projects();
}

std::string Projects::nearest_file(const std::string& path) {
  if (file_name(path) == "pack.yaml") return path;
  return nearest_project_file(parent_path(path), documents_.files());
}

bool Projects::add(const std::string& file) {
  if (file.empty()) return false;
  const auto [project, is_new] = projects_.try_emplace(file, file, documents_.files(), disk_, called_off_);
  if (is_new) project->second.on_vocabulary = on_vocabulary;
  return is_new;
}

bool Projects::find_projects() {
  const auto is_gone = [&](const auto& project) {
    const std::string& file = project.first;
    if (file_name(file) == "pack.yaml") return documents_.text_of(file) == nullptr;
    return documents_.files().status(file).kind != FileKind::file;
  };
  bool has_changed = std::erase_if(projects_, is_gone) > 0;
  nearest_.clear();
  for (const std::string& path : documents_.paths())
    has_changed = add(nearest_[path] = nearest_file(path)) || has_changed;
  for (const std::string& folder : folders_)
    has_changed = add(nearest_project_file(folder, documents_.files())) || has_changed;
  return has_changed;
}

void Projects::load() {
  bool has_other_texts = false;
  for (const std::string& path : documents_.take_changed()) {
    has_other_texts = has_other_texts || !nearest_.contains(path) || documents_.text_of(path) == nullptr;
    for (auto& [file, project] : projects_) project.touch(path);
  }
  if (has_other_texts) find_projects();
  // One that has never been loaded cannot even complete a name, so it goes first.
  for (auto& [file, project] : projects_) {
    if (project.vocabulary() == nullptr) project.load();
  }
  for (auto& [file, project] : projects_) project.load();
}

void Projects::check() {
  for (auto& [file, project] : projects_) project.check();
}

bool Projects::is_checked() const {
  return std::ranges::all_of(projects_, [](const auto& project) { return project.second.is_checked(); });
}

bool Projects::has_slow_rules() const {
  return std::ranges::any_of(projects_, [](const auto& project) { return project.second.has_slow_rules(); });
}

std::size_t Projects::count_stale() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(projects_, [](const auto& project) { return project.second.is_stale(); }));
}

std::vector<OpenProject*> Projects::all() {
  std::vector<OpenProject*> all;
  all.reserve(projects_.size());
  for (auto& [file, project] : projects_) all.push_back(&project);
  return all;
}

bool Projects::look_at_disk() {
  bool has_changed = find_projects();
  for (auto& [file, project] : projects_) has_changed = project.look_for_change() || has_changed;
  return has_changed;
}

OpenProject* Projects::project_of(const std::string& path) {
  const auto known = nearest_.find(path);
  const auto nearest = projects_.find(known != nearest_.end() ? known->second : nearest_file(path));
  if (nearest != projects_.end() && nearest->second.reads(path)) return &nearest->second;
  for (auto& [file, project] : projects_) {
    if (project.reads(path)) return &project;
  }
  return nearest != projects_.end() ? &nearest->second : nullptr;
}

Diagnostics Projects::diagnostics() const {
  Diagnostics all;
  for (const auto& [file, project] : projects_) {
    for (const auto& [path, diagnostics] : project.diagnostics()) {
      std::vector<Diagnostic>& shown = all[path];
      std::set<std::tuple<TextSpan, std::string, std::string>> known;
      for (const Diagnostic& one : shown) known.emplace(one.span, one.rule, one.message);
      std::ranges::copy_if(diagnostics, std::back_inserter(shown), [&](const Diagnostic& one) {
        return known.empty() || !known.contains({one.span, one.rule, one.message});
      });
    }
  }
  return all;
}

}  // namespace tabard
