#include "infer/numbered.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"

namespace tabard {
namespace {

// A number in a name, and the name with `#` in its place.
struct Counter {
  std::string pattern;
  int number;
};

std::vector<Counter> counters_in(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  std::vector<Counter> counters;
  for (std::size_t begin = name.find_first_of(digits); begin != npos;) {
    const std::size_t end = std::min(name.find_first_not_of(digits, begin), name.size());
    const std::int64_t number = parse_integer(name.substr(begin, std::min<std::size_t>(end - begin, 6))).value_or(0);
    counters.push_back(
        {std::string(name.substr(0, begin)) + "#" + std::string(name.substr(end)), static_cast<int>(number)});
    begin = name.find_first_of(digits, end);
  }
  return counters;
}

// It counts from 0 or 1, as `Item1` does and `ArmourPiercing50` does not. `x1` and `x2` are corners.
bool is_list(const Series& series) {
  const int first = series.columns.begin()->first;
  const auto count = static_cast<int>(series.columns.size());
  return count >= 2 && first <= 1 && series.columns.rbegin()->first < first + (count * 2) && series.pattern.size() > 2;
}

bool go_together(const Series& one, const Series& other) {
  const auto is_shared = [&](const auto& entry) { return one.columns.contains(entry.first); };
  if (!std::ranges::all_of(other.columns, is_shared) || other.columns.size() + 1 < one.columns.size()) return false;
  // The columns of two lists that are equally long are not filled in the same records.
  std::size_t both = 0;
  std::size_t all = 0;
  for (const auto& [number, column] : other.columns) {
    const std::vector<std::uint32_t>& holders = one.columns.at(number)->holders;
    all += column->holders.size();
    both += static_cast<std::size_t>(std::ranges::count_if(
        column->holders, [&](std::uint32_t i) { return std::ranges::binary_search(holders, i); }));
  }
  return both * 10 >= all * 9;
}

}  // namespace

std::vector<std::vector<Series>> find_numbered(const std::vector<const Column*>& columns,
                                               const std::vector<Column>& siblings) {
  std::map<std::string, std::size_t> uses;
  for (const Column* column : columns) {
    for (const Counter& counter : counters_in(column->name)) ++uses[counter.pattern];
  }
  std::vector<Series> all;
  std::map<std::string, std::size_t> numbers;
  // `numbered` would take every name of a pattern, so one that does not fit spoils it.
  std::set<std::string> spoilt;
  const std::set<const Column*> offered(columns.begin(), columns.end());
  for (const Column& sibling : siblings) {
    if (offered.contains(&sibling)) continue;
    for (const Counter& counter : counters_in(sibling.name)) spoilt.insert(counter.pattern);
  }
  for (const Column* column : columns) {
    const std::string_view name = column->name;
    const std::vector<Counter> counters = counters_in(name);
    if (counters.empty() || path_step(name) != name || contains(name, "#")) continue;
    // Of several numbers, the first that varies counts the items, as in `power2.value1`.
    const auto varying = std::ranges::find_if(counters, [&](const Counter& one) { return uses[one.pattern] > 1; });
    const auto& [pattern, number] = varying != counters.end() ? *varying : counters.back();
    const std::string alike = comparable_name(pattern, NameMatch::header);
    const auto [place, is_new] = numbers.try_emplace(alike, all.size());
    if (is_new) all.push_back({pattern});
    Series& series = all[place->second];

    if (!column->is_plain() || series.pattern != pattern || !series.columns.emplace(number, column).second)
      spoilt.insert(series.pattern);
  }

  std::vector<std::vector<Series>> lists;
  for (Series& series : all) {
    if (spoilt.contains(series.pattern) || !is_list(series)) continue;
    const auto home = std::ranges::find_if(lists, [&](const auto& list) { return go_together(list[0], series); });
    std::vector<Series>& list = home != lists.end() ? *home : lists.emplace_back();
    list.push_back(std::move(series));
  }
  return lists;
}

}  // namespace tabard
