// The texts that an editor has open, laid over the disk.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "base/file_system.h"
#include "read/speller.h"

namespace tabard {

// An editor has decoded its text, so a byte order mark must overrule whatever encoding the project or the file names.
std::string as_bytes(std::string_view text);

class Documents {
 public:
  explicit Documents(const FileSystem& disk) : disk_(disk), files_(&disk) {}

  void open(const std::string& path, std::string text);
  void edit(const std::string& path, const Splice& splice);
  void note_saved(const std::string& path);
  void close(const std::string& path);

  // Null if it is not open.
  const std::string* text_of(const std::string& path) const;
  std::vector<std::string> paths() const;
  // The paths whose texts have come, gone or changed since this was last called.
  std::set<std::string> take_changed() { return std::exchange(changed_, {}); }
  FileSystem& files() { return files_; }

 private:
  struct Document {
    std::string text;
    // `files_` has its saved bytes, and not the text after a mark.
    bool is_as_saved = false;
  };

  const FileSystem& disk_;
  MemoryFileSystem files_;
  std::map<std::string, Document> documents_;
  std::set<std::string> changed_;
};

}  // namespace tabard
