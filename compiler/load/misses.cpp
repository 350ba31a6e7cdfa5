#include "load/misses.h"

#include <fmt/format.h>

#include "base/invariant.h"
#include "base/suggest.h"
#include "base/text.h"

namespace tabard {
namespace {

std::string_view excuse(Elsewhere where) {
  switch (where) {
    case Elsewhere::lost: return "it may be one that could not be read";
    case Elsewhere::open: return "it is taken to exist elsewhere";
    case Elsewhere::external: return "it is `external`";
    case Elsewhere::nowhere: return "only an abstract record names it, and no child inherits that";
  }
  stop_on_bug("an enum holds one of its members");
}

}  // namespace

Finding* Misses::let_pass(Findings& findings, const Table& table, const std::string& key, Range position,
                          Elsewhere where) {
  std::string item = table.ignore_case.keys ? folded(key) : key;
  if (!passed_.emplace(sources_.file_at(position), &table, item).second) return nullptr;
  Finding& finding = report(findings, built_in::unresolved, position,
                            fmt::format("{} has no {} here; {}", quote(table.name), quote(key), excuse(where)));
  finding.item = table.name + "/" + item;
  finding.table = table.name;
  return &finding;
}

void Misses::suggest_later(const Findings& findings, const RecordIndex& index, const Value& key) {
  if (key.is(ValueKind::text)) misses_.push_back({findings.size() - 1, &index, key.text});
}

void Misses::suggest(Findings& findings, const BuiltIn& kind, std::size_t& comparisons_left) const {
  for (const Miss& miss : misses_) {
    const RecordIndex& index = *miss.index;
    if (findings[miss.finding].rule != kind.id || !findings[miss.finding].help.empty()) continue;
    if (comparisons_left < index.records.size()) return;
    comparisons_left -= index.records.size();
    Suggestion suggestion(miss.key->view());
    for (std::uint32_t i = 0; i < index.records.size(); ++i) {
      if (i + 16 < index.records.size() && index.keys.key(i + 16)[0].is(ValueKind::text))
        prefetch(index.keys.key(i + 16)[0].text);
      const Key key = index.keys.key(i);
      if (key.size() == 1 && key[0].is(ValueKind::text) && index.records[i] != nullptr)
        suggestion.consider(key[0].view());
    }
    findings[miss.finding].with_help(suggestion.help());
  }
}

}  // namespace tabard
