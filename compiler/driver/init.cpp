#include "driver/init.h"

#include "base/text.h"
#include "infer/inference.h"
#include "read/yaml/yaml_text.h"

namespace tabard {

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
  return Failure{"no records are found here, in any format that tabard reads; add some, or name a pack with `--pack`"};
}

}  // namespace tabard
