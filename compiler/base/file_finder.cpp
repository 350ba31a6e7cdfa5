#include "base/file_finder.h"

#include <algorithm>

#include "base/glob.h"
#include "base/paths.h"
#include "base/text.h"

namespace tabard {
namespace {

bool is_clutter(std::string_view name) {
  const auto ends_with = [&](std::string_view end) { return name.ends_with(end); };
  return name.starts_with('.') || name.starts_with("~$") || (name.starts_with('#') && name.ends_with('#')) ||
         name == "__MACOSX" || equal_ignoring_case(name, "Thumbs.db") || equal_ignoring_case(name, "desktop.ini") ||
         std::ranges::any_of(std::initializer_list<std::string_view>{"~", ".bak", ".orig", ".rej", ".swp", ".tmp"},
                             ends_with);
}

}  // namespace

struct FileFinder::Search {
  bool ignore_case = false;
  std::vector<std::string> found;
  // Folders that were entered, with the number of steps left, so that links and repeated `**` cannot loop.
  std::set<std::pair<std::string, std::size_t>> visited;
};

const std::vector<FolderEntry>& FileFinder::entries(const std::string& folder) {
  const auto [listing, is_new] = listings_.try_emplace(folder);
  if (!is_new) return listing->second;
  if (const FileKind kind = files_.status(folder).kind; kind == FileKind::folder || kind == FileKind::barred) {
    if (auto listed = files_.list(folder)) {
      listing->second = std::move(*listed);
      std::ranges::sort(listing->second, {}, &FolderEntry::name);
    } else {
      failures_[folder] = listed.failure();
    }
  }
  return listing->second;
}

std::optional<std::string> FileFinder::respelling(const std::string& root, const std::string& path) {
  const std::string way = relative_path(root, path);
  if (is_absolute(way)) return std::nullopt;
  std::string reached = root;
  for (std::string_view step : split(way, "/")) {
    if (step != ".." && step != ".") {
      const std::vector<FolderEntry>& listed = entries(reached);
      if (!std::ranges::binary_search(listed, step, {}, [](const auto& one) { return std::string_view(one.name); })) {
        const std::string wanted = folded(step);
        const auto like = std::ranges::find_if(listed, [&](const auto& one) { return folded(one.name) == wanted; });
        if (like == listed.end()) return std::nullopt;
        step = like->name;
      }
    }
    reached = resolve_path(reached, step);
  }
  return reached == path ? std::nullopt : std::optional(reached);
}

std::vector<std::string> FileFinder::folders() const {
  std::vector<std::string> folders;
  folders.reserve(listings_.size());
  for (const auto& [folder, listing] : listings_) folders.push_back(folder);
  return folders;
}

std::vector<const FolderEntry*> FileFinder::entries_like(const std::string& folder, const std::string& step) {
  constexpr std::size_t least_indexed = 32;
  const std::vector<FolderEntry>& all = entries(folder);
  std::vector<const FolderEntry*> found;
  if (is_glob(step) || all.size() < least_indexed) {
    for (const FolderEntry& entry : all) found.push_back(&entry);
    return found;
  }
  const auto [index, is_new] = by_folded_name_.try_emplace(folder);
  for (const FolderEntry& entry : is_new ? std::span(all) : std::span<const FolderEntry>())
    index->second.emplace(folded(entry.name), &entry);
  for (auto [one, end] = index->second.equal_range(folded(step)); one != end; ++one) found.push_back(one->second);
  return found;
}

void FileFinder::walk(Search& search, const std::string& folder, const std::string& prefix,
                      std::span<const std::string> steps) {
  if (!search.visited.emplace(folder, steps.size()).second) return;
  const std::string& step = steps.front();
  const auto rest = steps.subspan(1);
  if (step == ".." && !rest.empty()) return walk(search, parent_path(folder), prefix + "../", rest);
  const bool any_depth = step == "**";
  if (any_depth) walk(search, folder, prefix, rest);
  for (const FolderEntry* candidate : entries_like(folder, step)) {
    const FolderEntry& entry = *candidate;
    if (entry.is_folder == rest.empty()) continue;
    if (!matches_name(step, search.ignore_case ? folded(entry.name) : entry.name)) continue;
    std::string path = folder + (folder.ends_with('/') ? "" : "/") + entry.name;
    if (is_glob(step) && ((is_clutter(entry.name) && !step.starts_with('.')) || avoided_.contains(path))) continue;
    if (!entry.is_folder) {
      search.found.push_back(prefix + entry.name);
      continue;
    }
    if (entry.is_link) path = files_.real_path(path);
    walk(search, path, prefix + entry.name + "/", any_depth ? steps : rest);
  }
}

const std::vector<std::string>& FileFinder::find(const std::string& root, const std::string& glob, bool ignore_case) {
  const auto [known, is_new] = found_.try_emplace({root, glob, ignore_case});
  if (!is_new) return known->second;
  Search search;
  search.ignore_case = ignore_case;
  for (const std::string& pattern : expand_braces(ignore_case ? folded(glob) : glob)) {
    const std::string tidy = resolve_path("", pattern);
    std::vector<std::string> steps;
    for (const std::string_view step : split(tidy, "/")) steps.emplace_back(step);
    if (steps.back() == "**") steps.emplace_back("*");
    search.visited.clear();
    walk(search, root, "", steps);
  }
  std::ranges::sort(search.found);
  search.found.erase(std::unique(search.found.begin(), search.found.end()), search.found.end());
  return known->second = std::move(search.found);
}

}  // namespace tabard
