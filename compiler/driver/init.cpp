#include "driver/init.h"

#include "base/file_finder.h"
#include "base/text.h"
#include "infer/project_writer.h"
#include "read/yaml/yaml_text.h"

namespace tabard {

Result<std::string> draft_project(const std::string& folder, const std::vector<std::string>& packs,
                                  const FileSystem& files, SourceSet& sources, Findings& findings) {
  if (!packs.empty()) {
    std::vector<std::string> names;
    names.reserve(packs.size());
    for (const std::string& pack : packs) names.push_back(yaml_text(pack));
    return "tabard: 1\nuse: [" + join(names, ", ") + "]\n";
  }
  std::vector<SurveyedTable> tables = survey_folder(folder, files, sources, findings);
  std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::error; });
  put_in_order(findings, sources);
  if (tables.empty())
    return Failure{
        "no records are found in XML, YAML, JSON, CSV or xlsx files here; add some, or name a pack with `--pack`"};
  return write_project(std::move(tables), FileFinder(files).find(folder, "**/*"));
}

}  // namespace tabard
