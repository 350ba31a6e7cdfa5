// Reads a project file and all that it uses, and lays them over each other.
#pragma once

#include <map>

#include "base/file_system.h"
#include "project/settings.h"
#include "schema/schema.h"

namespace tabard {

// Where the file system holds the built-in packs, a folder each.
inline constexpr std::string_view built_in_packs = "pack:/";

struct ProjectRequest {
  std::string folder;
  // Empty if there is none.
  std::string file;
  // From the command line. Packs are names or absolute paths, and `params` is all that `--set` is given.
  std::vector<std::string> packs, layers, params;

  bool operator==(const ProjectRequest&) const = default;
};

struct ProjectFiles {
  // Null if they could not be merged.
  Node* merged = nullptr;
  // Each param's lowest default, which tells its type where none is stated.
  std::map<std::string, const Node*, std::less<>> first_defaults;
};

// Also fills in the schema's folder, files and layers.
ProjectFiles read_project_files(const ProjectRequest& request, const FileSystem& files, SourceSet& sources,
                                Schema& schema, Findings& findings);

// Text from the command line as a file, so that findings can point into it.
const Node& command_line_text(std::string_view name, std::string_view text, SourceSet& sources, Arena& arena);

}  // namespace tabard
