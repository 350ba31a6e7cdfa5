// Finds the files that a glob names, listing each folder once and no folder that the glob cannot reach.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "base/file_system.h"

namespace tabard {

class FileFinder {
 public:
  explicit FileFinder(const FileSystem& files) : files_(files) {}

  // Paths relative to `root`, in byte order. Wildcards pass over hidden files and folders, editors' backups and
  // lock files.
  const std::vector<std::string>& find(const std::string& root, const std::string& glob, bool ignore_case = false);
  // Keeps wildcards out of a folder or off a file. It must come before any search.
  void avoid(const std::string& path) { avoided_.insert(path); }

  // Windows and macOS open a path in any letter case, and Linux does not. Gives `path` as the folders spell it if that
  // differs in case on the way from `root`, and else nothing.
  std::optional<std::string> respelling(const std::string& root, const std::string& path);

  const std::vector<FolderEntry>& entries(const std::string& folder);
  // Every folder that was looked into: a new file there can change what is found.
  std::vector<std::string> folders() const;
  // The folders that could not be listed, each with the reason.
  const std::map<std::string, Failure>& failures() const { return failures_; }

 private:
  struct Search;
  // At least those that the step matches, in any case.
  std::vector<const FolderEntry*> entries_like(const std::string& folder, const std::string& step);
  void walk(Search& search, const std::string& folder, const std::string& prefix, std::span<const std::string> steps);

  const FileSystem& files_;
  std::map<std::string, std::vector<FolderEntry>> listings_;
  std::map<std::string, std::multimap<std::string, const FolderEntry*>> by_folded_name_;
  std::map<std::string, Failure> failures_;
  std::set<std::string> avoided_;
  // Many tables often have one glob.
  std::map<std::tuple<std::string, std::string, bool>, std::vector<std::string>> found_;
};

}  // namespace tabard
