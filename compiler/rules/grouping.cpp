#include "rules/grouping.h"

#include <fmt/format.h>

#include <map>
#include <tuple>

#include "base/text.h"

namespace tabard {
Findings group_unknown_names(Findings& findings, const Schema& schema, const SourceSet& sources) {
  Findings kept;
  Findings grouped;
  std::map<std::tuple<const SourceFile*, std::string, std::string>, std::size_t> firsts;
  for (Finding& finding : findings) {
    const Table* table =
        finding.rule == built_in::unknown_field.id ? find_named(schema.tables, finding.table) : nullptr;
    const std::size_t first =
        table == nullptr || !table->groups_unknown
            ? kept.size()
            : firsts.try_emplace({sources.file_at(finding.position), finding.table, finding.message}, kept.size())
                  .first->second;
    if (first == kept.size()) {
      kept.push_back(std::move(finding));
      continue;
    }
    if (kept[first].occurrences == 1) grouped.push_back(kept[first]);
    ++kept[first].occurrences;
    grouped.push_back(std::move(finding));
  }
  for (Finding& finding : kept) {
    if (finding.occurrences > 1)
      finding.message += fmt::format(" ({} in this file)", counted(finding.occurrences, "time"));
  }
  findings = std::move(kept);
  return grouped;
}

}  // namespace tabard
