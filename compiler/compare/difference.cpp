#include "compare/difference.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <iterator>
#include <set>
#include <unordered_map>

#include "base/text.h"

namespace tabard {
namespace {

using Cells = Snapshot::Cells;

std::vector<std::string> missing_from(const std::vector<std::string>& names, const std::vector<std::string>& others) {
  std::vector<std::string> missing;
  std::ranges::copy_if(names, std::back_inserter(missing),
                       [&](const std::string& name) { return std::ranges::count(others, name) == 0; });
  return missing;
}

bool is_in_field(std::string_view path, const std::vector<std::string>& fields) {
  return std::ranges::any_of(fields, [&](const std::string& field) {
    return path.starts_with(field) && contains(".[", path.substr(field.size(), 1));
  });
}

// A field that only one version has is told once, not for each record.
std::string name_of(const Cells& record, const std::vector<std::string>& key,
                    const std::vector<std::string>& unshared) {
  std::vector<std::string> parts;
  parts.reserve(key.size());
  for (const std::string& field : key) parts.push_back(record.contains(field) ? record.at(field).text : "");
  if (!key.empty()) return join(parts, ",");
  for (const auto& [path, cell] : record) {
    if (!is_in_field(path, unshared)) parts.push_back(path + ": " + cell.text);
  }
  return "{" + join(parts, ", ") + "}";
}

void compare_records(const std::string& key, const Cells& before, const Cells& after,
                     const std::vector<std::string>& unshared, Difference::Table& table) {
  std::set<std::string> paths;
  for (const Cells* cells : {&before, &after}) {
    for (const auto& [path, cell] : *cells) {
      const Cells& other = cells == &before ? after : before;
      const auto found = other.find(path);
      const bool are_numbers =
          found != other.end() && cell.number && found->second.number && contains(cell.text + found->second.text, ".");
      const bool is_same = found != other.end() && (cell.text == found->second.text ||
                                                    (are_numbers && nearly_equal(*cell.number, *found->second.number)));
      if (!is_same && !is_in_field(path, unshared)) paths.insert(path);
    }
  }
  for (const std::string& path : paths)
    table.changes.push_back({key, path, before.contains(path) ? &before.at(path) : nullptr,
                             after.contains(path) ? &after.at(path) : nullptr});
}

Difference::Table compare_tables(const Snapshot::Table* before, const Snapshot::Table* after) {
  static const Snapshot::Table nothing;
  const Snapshot::Table& latest = after != nullptr ? *after : *before;
  Difference::Table table{latest.name};
  if (before != nullptr && after != nullptr) {
    table.added_fields = missing_from(after->fields, before->fields);
    table.removed_fields = missing_from(before->fields, after->fields);
  }
  std::vector<std::string> unshared = table.added_fields;
  unshared.insert(unshared.end(), table.removed_fields.begin(), table.removed_fields.end());
  std::map<std::string, std::vector<const Cells*>> unmatched;
  for (const Cells& record : (before != nullptr ? *before : nothing).records)
    unmatched[name_of(record, latest.key, unshared)].push_back(&record);
  for (const Cells& record : (after != nullptr ? *after : nothing).records) {
    const std::string name = name_of(record, latest.key, unshared);
    std::vector<const Cells*>& earlier = unmatched[name];
    if (earlier.empty()) {
      table.added.push_back(name);
      continue;
    }
    compare_records(name, *earlier.back(), record, unshared, table);
    earlier.pop_back();
  }
  for (const auto& [name, records] : unmatched) table.removed.insert(table.removed.end(), records.size(), name);
  if (before != nullptr && before->is_incomplete) table.added.clear();
  if (after != nullptr && after->is_incomplete) table.removed.clear();
  return table;
}

// Known as a baseline knows them, so that a moved line or a changed figure is the same finding.
std::vector<const Snapshot::Fault*> only_in(const std::vector<Snapshot::Fault>& these,
                                            const std::vector<Snapshot::Fault>& others) {
  std::unordered_map<std::string_view, int> counts;
  for (const Snapshot::Fault& fault : others) ++counts[fault.identity];
  std::vector<const Snapshot::Fault*> found;
  for (const Snapshot::Fault& fault : these) {
    if (--counts[fault.identity] < 0) found.push_back(&fault);
  }
  return found;
}

}  // namespace

std::optional<double> Difference::Change::percent() const {
  if (before == nullptr || after == nullptr || !before->number || !after->number || *before->number == 0)
    return std::nullopt;
  return (*after->number - *before->number) / std::abs(*before->number) * 100;
}

Difference compare_snapshots(const Snapshot& before, const Snapshot& after) {
  Difference difference;
  for (const Snapshot::Table& table : after.tables)
    difference.tables.push_back(compare_tables(find_named(before.tables, table.name), &table));
  for (const Snapshot::Table& table : before.tables) {
    if (find_named(after.tables, table.name) == nullptr) difference.tables.push_back(compare_tables(&table, nullptr));
  }
  std::erase_if(difference.tables, [](const Difference::Table& table) {
    return table.added.empty() && table.removed.empty() && table.changes.empty() && table.added_fields.empty() &&
           table.removed_fields.empty();
  });
  if (before.findings && after.findings) {
    difference.gained = only_in(*after.findings, *before.findings);
    if (std::ranges::none_of(after.tables, &Snapshot::Table::is_incomplete))
      difference.lost = only_in(*before.findings, *after.findings);
  }
  return difference;
}

}  // namespace tabard
