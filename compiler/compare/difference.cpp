#include "compare/difference.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <iterator>
#include <set>
#include <unordered_map>

#include "base/hash_index.h"
#include "base/text.h"

namespace tabard {
namespace {

using Kind = Datum::Kind;
using Names = std::vector<std::string>;
using Records = std::vector<Snapshot::Record>;

std::vector<std::string> missing_from(const std::vector<std::string>& names, const std::vector<std::string>& others) {
  const std::set<std::string_view> known(others.begin(), others.end());
  std::vector<std::string> missing;
  std::ranges::copy_if(names, std::back_inserter(missing),
                       [&](const std::string& name) { return !known.contains(name); });
  return missing;
}

bool is_absent(const Datum* datum) { return datum == nullptr || datum->kind == Kind::null; }

// A list of plain values is told as one.
bool is_told_by_parts(const Datum* datum) {
  return datum != nullptr && (datum->kind == Kind::map || std::ranges::any_of(datum->parts, &Datum::has_parts));
}

std::optional<Difference::Cell> cell_of(const Datum* datum) {
  if (is_absent(datum)) return std::nullopt;
  return Difference::Cell{datum->has_parts() ? datum->shown() : datum->text, datum->number()};
}

// Lists how two records differ. Whatever is not the same gives at least one change.
class RecordComparer {
 public:
  RecordComparer(const std::string& key, std::vector<Difference::Change>& changes) : key_(key), changes_(changes) {}

  void compare(const std::string& path, const Datum* before, const Datum* after) {
    if (before == nullptr && after == nullptr) return;
    const bool are_both = before != nullptr && after != nullptr;
    if (are_both && before->kind == after->kind && !before->has_parts() && before->text == after->text) return;
    if (are_both && before->identity() == after->identity()) return;
    const std::size_t count = changes_.size();
    const bool are_alike = is_absent(before) || is_absent(after) || before->kind == after->kind;
    if (are_alike && (is_told_by_parts(before) || is_told_by_parts(after))) compare_parts(path, before, after);
    if (changes_.size() == count) add(path, before, after);
  }

  void compare_details(const Snapshot::Record& before, const Snapshot::Record& after) {
    for (const Snapshot::Detail& old : before.details) {
      const auto now = std::ranges::find(after.details, old.path, &Snapshot::Detail::path);
      if (now != after.details.end() && now->identity != old.identity)
        changes_.push_back({key_, old.path, Difference::Cell{old.shown},
                            Difference::Cell{now->shown + (now->shown == old.shown ? ", with other odds" : "")}});
    }
  }

 private:
  void compare_parts(const std::string& path, const Datum* before, const Datum* after) {
    std::map<std::pair<std::size_t, std::string_view>, std::array<const Datum*, 2>> pairs;
    const std::array sides{before, after};
    const bool is_list = (is_absent(before) ? after : before)->kind == Kind::list;
    for (std::size_t side = 0; side < 2; ++side) {
      for (std::size_t i = 0; sides[side] != nullptr && i < sides[side]->parts.size(); ++i) {
        const Datum& part = sides[side]->parts[i];
        // Of something that came or went whole, what is empty is not worth a line.
        const bool is_empty = part.kind == Kind::null || (part.has_parts() && part.parts.empty());
        if (is_list || !is_empty || !is_absent(sides[1 - side])) pairs[{is_list ? i : 0, part.name}][side] = &part;
      }
    }
    for (const auto& [place, pair] : pairs)
      compare(path + (is_list ? "[" + std::to_string(place.first) + "]" : "." + std::string(place.second)), pair[0],
              pair[1]);
  }

  void add(const std::string& path, const Datum* before, const Datum* after) {
    Difference::Change change{key_, path, cell_of(before), cell_of(after)};
    // These would read as no change.
    if (!change.before && !change.after) (before != nullptr ? change.before : change.after) = Difference::Cell{"null"};
    if (change.before && change.after && change.before->text == change.after->text) {
      std::string& text = (before->kind == Kind::text ? change.before : change.after)->text;
      text = '"' + text + '"';
    }
    changes_.push_back(std::move(change));
  }

  const std::string& key_;
  std::vector<Difference::Change>& changes_;
};

// What a record is known by: its key, or else all its values.
struct Name {
  std::string shown, identity;
  auto operator<=>(const Name&) const = default;
};

Name name_of(const Datum& record, const Names& key, const Names& shared) {
  Names parts;
  std::string identity;
  for (const std::string& field : key.empty() ? shared : key) {
    const Datum* value = record.find(field);
    if (key.empty()) identity += (value != nullptr ? value->identity() : "") + ",";
    if (!key.empty()) parts.push_back(is_absent(value) ? "" : value->text);
    if (key.empty() && !is_absent(value) && (!value->has_parts() || !value->parts.empty()))
      parts.push_back(field + ": " + value->shown());
  }
  return {key.empty() ? "{" + join(parts, ", ") + "}" : join(parts, ","), identity};
}

// Of each version, in order: the records that are left once those that are just the same in both have been paired off.
std::array<std::vector<std::uint32_t>, 2> rows_without_twin(const Records& before, const Records& after) {
  const auto is_same = [](const Snapshot::Record& a, const Snapshot::Record& b) {
    return a.json == b.json && a.details == b.details;
  };
  // Like records form a chain from the first of them, which also holds how far it has been used up.
  HashIndex firsts;
  std::vector<std::uint32_t> next(before.size(), HashIndex::none);
  std::vector<std::uint32_t> unused(before.size(), HashIndex::none);
  firsts.reserve(before.size());
  for (std::uint32_t row = 0; row < before.size(); ++row) {
    const std::uint32_t first = firsts.find_or_add(
        hash_text(before[row].json), row, [&](std::uint32_t other) { return is_same(before[other], before[row]); });
    next[row] = std::exchange(unused[first], row);
  }
  std::array<std::vector<std::uint32_t>, 2> rows;
  for (std::uint32_t row = 0; row < after.size(); ++row) {
    const std::uint32_t first = firsts.find(hash_text(after[row].json),
                                            [&](std::uint32_t other) { return is_same(before[other], after[row]); });
    if (first == HashIndex::none || unused[first] == HashIndex::none) {
      rows[1].push_back(row);
    } else {
      unused[first] = next[unused[first]];
    }
  }
  for (const std::uint32_t last : unused) {
    for (std::uint32_t row = last; row != HashIndex::none; row = next[row]) rows[0].push_back(row);
  }
  std::ranges::sort(rows[0]);
  return rows;
}

Difference::Table compare_tables(const Snapshot::Table* before, const Snapshot::Table* after, bool are_of_a_kind) {
  static const Snapshot::Table nothing;
  const Snapshot::Table& latest = after != nullptr ? *after : *before;
  Difference::Table table{latest.name};
  // A field that only one version has is told once, not for each record.
  if (before != nullptr && after != nullptr) {
    const auto fields_of = [&](const Snapshot::Table& one) {
      Names fields = one.fields;
      if (are_of_a_kind) fields.insert(fields.end(), one.chance_fields.begin(), one.chance_fields.end());
      return fields;
    };
    table.added_fields = missing_from(fields_of(*after), fields_of(*before));
    table.removed_fields = missing_from(fields_of(*before), fields_of(*after));
    // One that became a computed distribution, or ceased to be one, has no values to compare.
    for (const std::string& field : missing_from(missing_from(after->fields, before->fields), table.added_fields))
      table.added_fields.push_back(field);
    for (const std::string& field : missing_from(missing_from(before->fields, after->fields), table.removed_fields))
      table.removed_fields.push_back(field);
  }
  Names shared = missing_from(latest.fields, table.added_fields);
  std::ranges::sort(shared);
  const Records& old_records = (before != nullptr ? *before : nothing).records;
  const Records& records = (after != nullptr ? *after : nothing).records;
  const auto [old_rows, rows] = rows_without_twin(old_records, records);
  std::map<Name, std::vector<const Snapshot::Record*>> unmatched;
  for (const std::uint32_t row : old_rows)
    unmatched[name_of(parse_datum(old_records[row].json), latest.key, shared)].push_back(&old_records[row]);
  for (const std::uint32_t row : rows) {
    const Datum fields = parse_datum(records[row].json);
    const Name name = name_of(fields, latest.key, shared);
    std::vector<const Snapshot::Record*>& earlier = unmatched[name];
    if (earlier.empty()) {
      table.added.push_back(name.shown);
      table.added_rows.push_back(row);
      continue;
    }
    const std::size_t first_change = table.changes.size();
    const Datum old_fields = parse_datum(earlier.back()->json);
    RecordComparer comparer(name.shown, table.changes);
    for (const std::string& field : shared) comparer.compare(field, old_fields.find(field), fields.find(field));
    if (are_of_a_kind) comparer.compare_details(*earlier.back(), records[row]);
    for (Difference::Change& change : std::span(table.changes).subspan(first_change)) change.row = row;
    earlier.pop_back();
  }
  for (const auto& [name, left] : unmatched) table.removed.insert(table.removed.end(), left.size(), name.shown);
  if (before != nullptr && before->is_incomplete) {
    table.added.clear();
    table.added_rows.clear();
  }
  if (after != nullptr && after->is_incomplete) table.removed.clear();
  return table;
}

bool is_same_figure(const Snapshot::Figure& a, const Snapshot::Figure& b) {
  if (!a.number || !b.number) return a.text == b.text;
  // A sum over records has other noise when those come in another order.
  return std::abs(*a.number - *b.number) <= 1e-10 * std::max(std::abs(*a.number), std::abs(*b.number)) + 1e-15 &&
         a.odds == b.odds;
}

// The points of a record that came or went are not told: the record is.
Difference::Chart compare_charts(const Snapshot::Chart& before, const Snapshot::Chart& after) {
  Difference::Chart chart{&after};
  const auto add = [&](const Snapshot::Figure* old, const Snapshot::Figure* now) {
    const Snapshot::Figure& figure = now != nullptr ? *now : *old;
    Difference::Change change{figure.point, figure.name};
    if (old != nullptr) change.before = {old->text, old->number};
    if (now != nullptr) change.after = {now->text, now->number};
    if (old != nullptr && now != nullptr && old->text == now->text) change.after = {now->text + ", with other odds"};
    chart.changes.push_back(std::move(change));
    chart.figures.push_back(&figure);
  };
  std::unordered_map<std::string_view, const Snapshot::Figure*> unmatched;
  for (const Snapshot::Figure& figure : before.figures) unmatched.emplace(figure.identity, &figure);
  for (const Snapshot::Figure& figure : after.figures) {
    const auto old = unmatched.extract(figure.identity);
    if (old.empty() ? before.records.contains(figure.record) : !is_same_figure(*old.mapped(), figure))
      add(old.empty() ? nullptr : old.mapped(), &figure);
  }
  for (const Snapshot::Figure& figure : before.figures) {
    if (unmatched.contains(figure.identity) && after.records.contains(figure.record)) add(&figure, nullptr);
  }
  return chart;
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
  if (!before || !after || !before->number || !after->number || *before->number == 0) return std::nullopt;
  return (*after->number - *before->number) / std::abs(*before->number) * 100;
}

Difference compare_snapshots(const Snapshot& before, const Snapshot& after) {
  Difference difference;
  const bool are_of_a_kind = before.details == after.details;
  for (const Snapshot::Table& table : after.tables)
    difference.tables.push_back(compare_tables(find_named(before.tables, table.name), &table, are_of_a_kind));
  for (const Snapshot::Table& table : before.tables) {
    if (find_named(after.tables, table.name) == nullptr)
      difference.tables.push_back(compare_tables(&table, nullptr, are_of_a_kind));
  }
  std::erase_if(difference.tables, [](const Difference::Table& table) {
    return table.added.empty() && table.removed.empty() && table.changes.empty() && table.added_fields.empty() &&
           table.removed_fields.empty();
  });
  for (const Snapshot::Chart& chart : after.charts) {
    if (const Snapshot::Chart* old = find_named(before.charts, chart.name))
      difference.charts.push_back(compare_charts(*old, chart));
  }
  std::erase_if(difference.charts, [](const Difference::Chart& chart) { return chart.changes.empty(); });
  if (before.findings && after.findings) {
    difference.gained = only_in(*after.findings, *before.findings);
    if (std::ranges::none_of(after.tables, &Snapshot::Table::is_incomplete))
      difference.lost = only_in(*before.findings, *after.findings);
  }
  return difference;
}

}  // namespace tabard
