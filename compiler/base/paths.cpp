#include "base/paths.h"

#include <fmt/format.h>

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

bool starts_with_drive(std::string_view path) {
  return path.size() >= 2 && is_letter(path[0]) && path[1] == ':' &&
         (path.size() == 2 || path[2] == '/' || path[2] == '\\');
}

bool is_absolute(std::string_view path) { return !root_of(replace_all(path, "\\", "/")).empty(); }

std::string resolve_path(std::string_view folder, std::string_view path) {
  std::string whole = replace_all(path, "\\", "/");
  // Windows' marks for a long path.
  if (whole.starts_with("//?/UNC/")) whole.erase(2, 6);
  if (whole.starts_with("//?/")) whole.erase(0, 4);
  if (root_of(whole) == "/" && starts_with_drive(folder)) whole.insert(0, folder.substr(0, 2));
  if (root_of(whole).empty() && !folder.empty())
    whole = std::string(folder) + (folder.ends_with('/') ? "" : "/") + whole;
  if (starts_with_drive(whole) && whole.size() > 2) whole.replace(0, 1, upper(whole.substr(0, 1)));
  return std::string(root_of(whole)) + join(steps_of(whole), "/");
}

std::string relative_path(std::string_view folder, std::string_view path) {
  if (root_of(folder) != root_of(path)) return std::string(path);
  const std::vector<std::string> from = steps_of(folder);
  const std::vector<std::string> to = steps_of(path);
  const auto [from_rest, to_rest] = std::ranges::mismatch(from, to);
  // No way leads from one network share to another.
  if (root_of(path) == "//" && from_rest - from.begin() < 2) return std::string(path);
  std::vector<std::string> steps(static_cast<std::size_t>(from.end() - from_rest), "..");
  steps.insert(steps.end(), to_rest, to.end());
  return steps.empty() ? "." : join(steps, "/");
}

bool is_inside(std::string_view folder, std::string_view path) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string uri_of_path(std::string_view path) {
  std::string uri;
  if (is_absolute(path)) uri = path.starts_with("//") ? "file:" : "file://";
  if (starts_with_drive(path)) {
    uri.append("/").append(path.substr(0, 2));
    path.remove_prefix(2);
  }
  for (const char c : path) {
    if (is_word_character(c) || contains("-./~", {&c, 1})) {
      uri += c;
    } else {
      uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return uri;
}

std::string parent_path(std::string_view path) { return resolve_path(path, ".."); }

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view file_stem(std::string_view path) { return file_name(path).substr(0, file_name(path).rfind('.')); }

std::string file_extension(std::string_view path) {
  const std::string_view rest = file_name(path).substr(file_stem(path).size());
  return rest.empty() ? "" : lower(rest.substr(1));
}

}  // namespace tabard
