// Reads every file of a folder that could be content, with no schema, and keeps its trees.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/file_system.h"
#include "read/reader.h"

namespace tabard {

using Nodes = std::vector<const Node*>;

struct SurveyedSheet {
  // Empty if the file has no other.
  std::string name;
  // The rows under the header that are no records.
  std::size_t skip = 0;
  Nodes rows;
};

struct SurveyedFile {
  enum class State : std::uint8_t { read, malformed, binary };

  // In the folder.
  std::string path;
  const Format* format = nullptr;
  State state = State::read;
  // It is JSON only with `relaxed`.
  bool is_relaxed = false;
  // Rows that start with `#`, which are left out.
  bool has_comment_rows = false;
  // Its documents, or its visible sheets.
  Nodes roots;
  std::vector<SurveyedSheet> sheets;
};

struct Survey {
  std::deque<SurveyedFile> files;
  // Of all files, content or not.
  std::set<std::string, std::less<>> paths;
  // The folders that were passed over, since an engine or a tool fills them.
  std::vector<std::string> caches;
  // The file that each of Unity's guids stands for.
  std::map<std::string, std::string, std::less<>> guids;
  // Two files have one guid, as in two copies of a project.
  bool has_copied_guids = false;
  // The names that C# scripts declare as `float`, which Unity writes without a point where it can.
  std::set<std::string, std::less<>> real_names;
  // The item type of each that they declare as an array or a list.
  std::map<std::string, std::string, std::less<>> list_names;
  // Values such as `mod:tools/axe`.
  std::set<std::string_view> qualified_texts;
  // How often each name occurs, at any depth.
  std::unordered_map<std::string_view, std::size_t> name_counts;
  // Where Godot's `res://` is, with a `/` after it unless it is the folder itself.
  std::string resource_root;
  Arena arena;
};

// `findings` gets the fault of each file that cannot be read, and a note for each that is binary.
Survey survey_folder(const std::string& folder, const FileSystem& files, SourceSet& sources, Findings& findings);

}  // namespace tabard
