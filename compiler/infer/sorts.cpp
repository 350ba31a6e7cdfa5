#include "infer/sorts.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "infer/words.h"

namespace tabard {
namespace {

constexpr std::string_view usual_names = "type kind class $type xsi:type";

bool could_tell(std::string_view name) {
  return is_one_of(name, "script function condition trigger action effect op category") ||
         lower(name).ends_with("type");
}

bool is_name_of_variant(std::string_view text) {
  return trim(text) == text && text.size() < 100 && !parse_real(text) && !contains(text, "\n");
}

void set_slips_aside(Sorts& result) {
  const auto is_slip = [&](const Sort& rare) {
    return rare.records.size() == 1 && std::ranges::any_of(result.sorts, [&](const Sort& usual) {
             if (usual.records.size() < 4 || !is_slip_for(rare.name, usual.name)) return false;
             const Counts known = count_names(usual.records);
             return std::ranges::all_of(count_names(rare.records),
                                        [&](const auto& one) { return known.contains(one.first); });
           });
  };
  std::vector<Sort> kept;
  for (const Sort& sort : result.sorts) {
    if (is_slip(sort)) {
      result.misspelt.push_back(sort.records[0]);
    } else {
      kept.push_back(sort);
    }
  }
  result.sorts = std::move(kept);
}

}  // namespace

Counts count_names(const Nodes& records) {
  Counts counts;
  std::set<std::string_view> names;
  for (const Node* record : records) {
    names.clear();
    for (const Node& child : *record) {
      if (!child.is_implied_attribute() && !is_blank(child) && names.insert(child.name).second) ++counts[child.name];
    }
  }
  return counts;
}

std::string_view name_of_sort(const Node& record) {
  for (const Node& child : record) {
    if (is_one_of(child.name, usual_names) && !text_under(record, child.name).empty()) return child.name;
  }
  return {};
}

Sorts sort_by(const Nodes& records, std::string_view by, NameMatch match) {
  Sorts result{by};
  std::map<std::string, std::size_t> numbers;
  for (const Node* record : records) {
    const std::string_view name = text_under(*record, by);
    if (name.empty()) {
      result.untold.push_back(record);
      continue;
    }
    const auto [number, is_new] = numbers.try_emplace(comparable_name(name, match), result.sorts.size());
    if (is_new) result.sorts.push_back({name});
    result.sorts[number->second].records.push_back(record);
  }
  set_slips_aside(result);
  return result;
}

bool are_telling(const Sorts& sorts) {
  std::vector<Counts> names;
  // By name, how many records are of sorts that ever have it.
  Counts reach;
  std::size_t all = 0;
  for (const Sort& sort : sorts.sorts) {
    all += sort.records.size();
    for (const auto& [name, count] : names.emplace_back(count_names(sort.records))) reach[name] += sort.records.size();
  }
  if (sorts.sorts.size() < 2 || all == sorts.sorts.size()) return false;

  // How many records have a name that is usual in their sort, and that a good part of the others never have.
  std::size_t told = 0;
  std::size_t telling_sorts = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::size_t size = sorts.sorts[i].records.size();
    const auto tells = [&](const auto& entry) {
      return entry.second * 5 >= size * 4 && (all - reach[entry.first]) * 2 >= all - size;
    };
    if (std::ranges::none_of(names[i], tells)) continue;
    told += size > 1 ? size : 0;
    ++telling_sorts;
  }
  return told * 4 >= all && (telling_sorts > 1 || told >= 3);
}

std::optional<Sorts> find_sorts(const Nodes& records) {
  std::vector<std::string_view> candidates{tag_name};
  Counts names = count_names(records);
  if (!records.empty() && records[0]->child("script") != nullptr) names.emplace("script", records.size());
  for (const bool is_usual : {true, false}) {
    for (const auto& [name, count] : names) {
      // A member of a list may have a class only where it is not the usual one.
      const bool is_common = count * (is_one_of(name, "class") ? 4 : 2) >= records.size();
      if (is_common && (is_usual ? is_one_of(name, usual_names) : could_tell(name))) candidates.push_back(name);
    }
  }

  for (const std::string_view by : candidates) {
    const auto has_other_form = [&](const Node* record) {
      const auto is_it = [&](const Node& child) { return child.name == by && !is_blank(child); };
      std::size_t count = 0;
      for (const Node& child : *record) count += is_it(child) ? 1 : 0;
      return count > (text_under(*record, by).empty() ? 0U : 1U);
    };
    if (std::ranges::any_of(records, has_other_form)) continue;
    Sorts sorts = sort_by(records, by, NameMatch::any_case);
    if (!std::ranges::all_of(sorts.sorts, is_name_of_variant, &Sort::name)) continue;
    if (by == tag_name ? sorts.sorts.size() > 1 : are_telling(sorts)) return sorts;
  }
  return std::nullopt;
}

}  // namespace tabard
