#include "driver/init.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "infer/inference.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

// A format goes by a file's extension, and a game may well keep INI in `.txt`.
std::string what_to_do(const Survey& survey) {
  std::map<std::string, std::size_t> unknown;
  for (const std::string& path : survey.paths) {
    if (format_of_file(path) == nullptr && !file_extension(path).empty()) ++unknown[path.substr(path.rfind('.'))];
  }
  if (unknown.empty()) return "add some, or name a pack with `--pack`";
  const auto usual = std::ranges::max_element(unknown, {}, [](const auto& entry) { return entry.second; });
  return fmt::format("if the {0} files are in one, give a table a source such as `{{files: \"**/*{1}\", format: ini}}`",
                     quote(usual->first), usual->first);
}

}  // namespace

Result<PrintedProject> draft_project(const std::string& folder, const std::vector<std::string>& packs,
                                     const FileSystem& files, SourceSet& sources, Findings& findings) {
  if (!packs.empty()) {
    std::vector<std::string> names;
    names.reserve(packs.size());
    for (const std::string& pack : packs) names.push_back(yaml_text(pack));
    return PrintedProject{"tabard: 1\nuse: [" + join(names, ", ") + "]\n"};
  }
  Survey survey = survey_folder(folder, files, sources, findings);
  std::erase_if(findings, [](const Finding& finding) { return finding.severity == Severity::warning; });
  put_in_order(findings, sources);
  if (std::optional<PrintedProject> project = infer_project(survey)) return std::move(*project);
  return Failure{"no records are found here, in any format that tabard reads; " + what_to_do(survey)};
}

}  // namespace tabard
