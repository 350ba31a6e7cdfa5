#include "base/paths.h"

#include <algorithm>
#include <vector>

#include "base/text.h"

namespace tabard {
namespace {

// `/`, `//` of a network share, or a drive such as `C:/` or `pack:/`.
std::string_view root_of(std::string_view path) {
  if (path.starts_with("//")) return path.substr(0, 2);
  const std::size_t slash = path.find('/');
  return slash != npos && (slash == 0 || path[slash - 1] == ':') ? path.substr(0, slash + 1) : std::string_view();
}

std::vector<std::string> steps_of(std::string_view path) {
  const std::string_view root = root_of(path);
  std::vector<std::string> steps;
  for (const std::string_view step : split(path.substr(root.size()), "/")) {
    if (step.empty() || step == ".") continue;
    if (step == ".." && !steps.empty() && steps.back() != "..") {
      steps.pop_back();
    } else if (step != ".." || root.empty()) {
      steps.emplace_back(step);
    }
  }
  return steps;
}

}  // namespace

bool is_absolute(std::string_view path) { return !root_of(replace_all(path, "\\", "/")).empty(); }

std::string resolve_path(std::string_view folder, std::string_view path) {
  std::string whole = replace_all(path, "\\", "/");
  if (root_of(whole).empty() && !folder.empty())
    whole = std::string(folder) + (folder.ends_with('/') ? "" : "/") + whole;
  return std::string(root_of(whole)) + join(steps_of(whole), "/");
}

std::string relative_path(std::string_view folder, std::string_view path) {
  if (root_of(folder) != root_of(path)) return std::string(path);
  const std::vector<std::string> from = steps_of(folder);
  const std::vector<std::string> to = steps_of(path);
  const auto [from_rest, to_rest] = std::ranges::mismatch(from, to);
  std::vector<std::string> steps(static_cast<std::size_t>(from.end() - from_rest), "..");
  steps.insert(steps.end(), to_rest, to.end());
  return steps.empty() ? "." : join(steps, "/");
}

bool is_inside(std::string_view folder, std::string_view path) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string parent_path(std::string_view path) { return resolve_path(path, ".."); }

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view file_stem(std::string_view path) { return file_name(path).substr(0, file_name(path).rfind('.')); }

std::string file_extension(std::string_view path) {
  const std::string_view rest = file_name(path).substr(file_stem(path).size());
  return rest.empty() ? "" : lower(rest.substr(1));
}

}  // namespace tabard
