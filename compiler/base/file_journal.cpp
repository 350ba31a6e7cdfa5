#include "base/file_journal.h"

#include <algorithm>
#include <utility>

#include "base/hash_index.h"
#include "base/paths.h"

namespace tabard {

bool FileQuestions::overlaps(const FileQuestions& other) const {
  return std::ranges::any_of(paths, [&](const std::string& path) { return other.paths.contains(path); }) ||
         std::ranges::any_of(listings, [&](const std::string& folder) { return other.listings.contains(folder); });
}

FileStatus FileJournal::status(const std::string& path) const {
  const FileStatus status = outer_.status(path);
  const std::lock_guard lock(mutex_);
  files_.try_emplace(path, File{status});
  asked_.paths.insert(path);
  return status;
}

Result<std::string> FileJournal::read(const std::string& path) const {
  const bool is_recent = status(path).is_recent;
  Result<std::string> bytes = outer_.read(path);
  const std::optional<std::uint64_t> hash = bytes && is_recent ? std::optional(hash_text(*bytes)) : std::nullopt;
  const std::lock_guard lock(mutex_);
  File& file = files_.at(path);
  file.is_unreadable = file.is_unreadable || !bytes;
  file.is_torn = file.is_torn || (file.hash && hash && file.hash != hash);
  if (hash) file.hash = hash;
  return bytes;
}

FileJournal::Listing FileJournal::make_listing(const std::string& folder) const {
  Listing listing{outer_.status(folder), outer_.list(folder)};
  if (listing.entries) std::ranges::sort(*listing.entries, {}, &FolderEntry::name);
  return listing;
}

Result<std::vector<FolderEntry>> FileJournal::list(const std::string& folder) const {
  const std::lock_guard lock(mutex_);
  asked_.listings.insert(folder);
  auto found = listings_.find(folder);
  if (found == listings_.end()) found = listings_.emplace(folder, make_listing(folder)).first;
  return found->second.entries;
}

bool FileJournal::has_changed(const std::string& path, File& file) const {
  const FileStatus before = std::exchange(file.status, outer_.status(path));
  if (before.kind != FileKind::file) return before.kind != file.status.kind;
  if (file.is_torn || !before.is_same_as(file.status)) return true;
  if (!file.is_unreadable && !file.hash) return false;

  const Result<std::string> bytes = outer_.read(path);
  if (file.is_unreadable) return static_cast<bool>(bytes);
  const bool is_same = bytes && hash_text(*bytes) == file.hash;
  if (!file.status.is_recent) file.hash.reset();
  return !is_same;
}

bool FileJournal::has_changed(const std::string& folder, Listing& listing) const {
  // What a link leads to can change without its folder.
  const bool is_trusted =
      listing.entries && !listing.status.is_recent && std::ranges::none_of(*listing.entries, &FolderEntry::is_link);
  if (is_trusted && listing.status.is_same_as(outer_.status(folder))) return false;

  const Listing before = std::exchange(listing, make_listing(folder));
  if (before.entries && listing.entries) return *before.entries != *listing.entries;
  return before.entries || listing.entries;
}

void FileJournal::refresh(FileQuestions& changes) {
  const std::lock_guard lock(mutex_);
  const auto sweep = [this](auto& answers, std::set<std::string>& changed) {
    for (auto answer = answers.begin(); answer != answers.end();) {
      if (has_changed(answer->first, answer->second)) {
        changed.insert(answer->first);
        answer = answers.erase(answer);
      } else {
        ++answer;
      }
    }
  };
  sweep(files_, changes.paths);
  sweep(listings_, changes.listings);
}

void FileJournal::refresh(const std::string& path, FileQuestions& changes) {
  const std::lock_guard lock(mutex_);
  const auto look_at = [this](const std::string& place, auto& answers, std::set<std::string>& changed) {
    const auto answer = answers.find(place);
    if (answer == answers.end() || !has_changed(place, answer->second)) return;
    changed.insert(place);
    answers.erase(answer);
  };
  for (std::string place = path, below; place != below; below = std::exchange(place, parent_path(place))) {
    look_at(place, files_, changes.paths);
    look_at(place, listings_, changes.listings);
  }
}

FileQuestions FileJournal::take_questions() {
  const std::lock_guard lock(mutex_);
  return std::exchange(asked_, {});
}

}  // namespace tabard
