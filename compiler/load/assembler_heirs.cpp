// The part of the assembler that gives records their parents' values and those of `--set`, in one order, so that a
// child inherits what is set.
#include <fmt/format.h>

#include "base/numbers.h"
#include "base/suggest.h"
#include "base/text.h"
#include "database/value_text.h"
#include "load/assembler.h"

namespace tabard {

Heir Assembler::find_parents(std::uint32_t index) {
  const Entry& entry = entries_[index];
  Heir heir{entry.record};
  if (entry.record == nullptr || entry.parents == nullptr) return heir;
  for (const Value& name : entry.parents->items()) {
    std::uint32_t parent =
        entry.earlier != none && heir.parents.size() == entry.earlier_at ? entry.earlier : find_parent(name);
    // In an open table, a record that names itself builds on its definition elsewhere.
    if (parent == index && database_.look_elsewhere(table_, name.view()) != Elsewhere::nowhere) parent = none;
    heir.parents.push_back({parent != none ? parent : Heir::missing, name.range()});
    if (parent != none) continue;
    Lack lack = Lack::lost_record;
    if (name.is_present()) {
      lack = report_missing(name, name.view(), entry.record, table_.parent_name ? names_ : content_.index,
                            fmt::format("{} has no {} to inherit from", quote(table_.name), quote(name.view())));
    }
    entry.record->lack = worse(entry.record->lack, lack);
  }
  return heir;
}

std::uint32_t Assembler::find_assigned(const Assignment& assignment) {
  std::uint32_t found = table_.key.empty() ? none : find(assignment.key);
  if (found == none && table_.parent_name) found = find_parent(Value::of_text(arena_.text(assignment.key)));
  if (found != none) return found;
  const std::optional<std::int64_t> wanted_row = table_.key.empty() ? parse_integer(assignment.key) : std::nullopt;
  Suggestion suggestion(assignment.key);
  std::int64_t row = 0;
  for (std::uint32_t i = 0; i < entries_.size(); ++i) {
    const Record* record = entries_[i].record;
    if (record == nullptr || entries_[i].is_hidden) continue;
    const std::optional<std::string> key = key_text(*record);
    if (key == assignment.key || (!record->is_abstract && row++ == wanted_row)) return i;
    if (key) suggestion.consider(*key);
  }
  std::string help = suggestion.help().text;
  if (table_.key.empty()) help = "the table has no key, so its records go by their numbers, from 0";
  if (help.empty() && content_.is_incomplete) help = "some of its records could not be read; `tabard check` says why";
  report(findings_, built_in::unknown_name, assignment.key_position,
         fmt::format("{} has no record {}", quote(table_.name), quote(assignment.key)))
      .with_help(help);
  return none;
}

void Assembler::inherit_and_assign(std::span<const Assignment> assignments, unsigned jobs) {
  std::multimap<std::uint32_t, const Assignment*> by_entry;
  for (const Assignment& assignment : assignments) {
    const std::uint32_t entry = assignment.table == &table_ ? find_assigned(assignment) : none;
    if (entry != none) by_entry.emplace(entry, &assignment);
  }
  if (!table_.inherit) {
    for (const auto& [entry, assignment] : by_entry) assigner_.assign(*entries_[entry].record, *assignment);
    return;
  }
  std::vector<Heir> heirs;
  heirs.reserve(entries_.size());
  for (std::uint32_t i = 0; i < entries_.size(); ++i) {
    if (i + 8 < entries_.size()) prefetch(entries_[i + 8].parents);
    heirs.push_back(find_parents(i));
  }
  const std::vector<std::uint32_t> order = order_heirs(heirs, content_, findings_);
  if (jobs > 1 && by_entry.empty()) {
    std::deque<RecordReader> readers;
    for (unsigned i = 0; i < jobs; ++i) readers.emplace_back(database_.schema);
    inherit_in_parallel(order, heirs, table_, readers, late_findings_);
    for (RecordReader& reader : readers) arena_.adopt(reader.arena());
    return;
  }
  for (const std::uint32_t entry : order) {
    inherit(heirs[entry], heirs, table_, merger_);
    for (auto [one, end] = by_entry.equal_range(entry); one != end; ++one)
      assigner_.assign(*entries_[entry].record, *one->second);
  }
}

}  // namespace tabard
