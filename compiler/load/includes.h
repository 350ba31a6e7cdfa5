// Finds the files that code includes, in the layers. It may be used from several threads.
#pragma once

#include <mutex>

#include "base/file_finder.h"
#include "read/reader.h"
#include "schema/schema.h"

namespace tabard {

class Includes {
 public:
  Includes(const Schema& schema, const FileSystem& files) : schema_(schema), files_(files), finder_(files) {}

  // A name in quotes is first looked for beside `from`. The driver's list of folders is not known, so any other is
  // that header of the name which lies in a folder for headers, and else the one nearest to `from`.
  const IncludedFile* find(std::string_view name, bool is_quoted, std::string_view from);

 private:
  const IncludedFile* read(const std::string& path);
  const std::vector<std::string>& headers_named(std::string_view name);

  const Schema& schema_;
  const FileSystem& files_;
  FileFinder finder_;
  std::mutex mutex_;
  std::map<std::string, std::optional<IncludedFile>> read_;
  // By their last step.
  std::optional<std::map<std::string, std::vector<std::string>, std::less<>>> headers_;
};

}  // namespace tabard
