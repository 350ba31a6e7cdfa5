// A file system that remembers its answers, so that it can tell later which of them no longer hold. It asks by path,
// which needs no platform code and is not fooled by an editor that saves by renaming.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "base/file_system.h"

namespace tabard {

// What something that was worked out rests on, or what has changed.
struct FileQuestions {
  // A file's bytes, or whether a folder is there.
  std::set<std::string> paths;
  // What a folder holds.
  std::set<std::string> listings;

  bool is_empty() const { return paths.empty() && listings.empty(); }
  bool overlaps(const FileQuestions& other) const;
};

class FileJournal final : public FileSystem {
 public:
  explicit FileJournal(FileSystem& outer) : outer_(outer) {}

  FileStatus status(const std::string& path) const override;
  Result<std::string> read(const std::string& path) const override;
  // A folder is listed once, and then again only by `refresh`.
  Result<std::vector<FolderEntry>> list(const std::string& folder) const override;
  std::string real_path(const std::string& path) const override { return outer_.real_path(path); }
  std::optional<Failure> write(const std::string& path, std::string_view bytes) override {
    return outer_.write(path, bytes);
  }

  // Adds the questions that now have another answer than they were given, and forgets those answers.
  void refresh(FileQuestions& changes);
  // The same, of the questions about this path and the folders above it.
  void refresh(const std::string& path, FileQuestions& changes);
  // The questions since the last call.
  FileQuestions take_questions();

 private:
  // Each answer goes with a status that was taken before it, so that a change in between is seen.
  struct File {
    FileStatus status;
    // Of its bytes, kept while the status alone cannot be trusted.
    std::optional<std::uint64_t> hash;
    bool is_unreadable = false;
    // Two readings gave different bytes, so some of what was made of them is out of date, whatever it holds now.
    bool is_torn = false;
  };
  struct Listing {
    FileStatus status;
    Result<std::vector<FolderEntry>> entries;
  };

  Listing make_listing(const std::string& folder) const;
  bool has_changed(const std::string& path, File& file) const;
  bool has_changed(const std::string& folder, Listing& listing) const;

  FileSystem& outer_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, File> files_;
  mutable std::map<std::string, Listing> listings_;
  mutable FileQuestions asked_;
};

}  // namespace tabard
