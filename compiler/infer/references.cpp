#include "infer/references.h"

#include <algorithm>
#include <bit>

#include "base/numbers.h"
#include "base/text.h"
#include "infer/globs.h"
#include "infer/words.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

// How well a field's name fits a table's; a greater number is better.
constexpr int unnamed = 0;
constexpr int named_at_end = 1;
constexpr int named_whole = 2;

// `weapon_id` and `items` name a table whole, and so does `target_id` of the `moves` the `move_targets`. `dropItem`
// ends in the name of one.
int fit_of_name(std::string_view field, const std::string& table, const std::string& own_table) {
  const std::string written = snake_case(field);
  std::string name = written;
  for (const std::string_view ending : {"ids", "id", "_"}) {
    if (name.ends_with(ending) && name.size() > ending.size() + 2) name.resize(name.size() - ending.size());
  }
  if (plural(name) == plural(table)) return named_whole;
  const auto subject_of = [](const std::string& words) { return plural(words.substr(0, words.find('_'))); };
  if (name != written && subject_of(table) == subject_of(own_table) &&
      table.substr(table.find('_') + 1) == plural(name))
    return named_whole;
  // An `amount` is no mount, but a `dropitemid` is an item.
  return ("_" + plural(name)).ends_with((name == written ? "_" : "") + plural(table)) ? named_at_end : unnamed;
}

// As `item` and `drop_item_id` do. A skill such as `bExplosive` may only happen to fit the `explosives`.
bool says_it_refers(std::string_view field, const std::string& table) {
  const std::string name = snake_case(field);
  return plural(name) == plural(table) || name.ends_with("id") || name.ends_with("ids");
}

bool means_nothing(std::string_view text) {
  return text == "0" || text == "-1" || text == "-" || is_one_of(text, "none null nil");
}

// As a label does that is spelt like its own record's key.
bool repeats_key(std::string_view name, const DraftTable& table) {
  std::size_t same = 0;
  for (std::size_t i = 0; i < table.records.size(); ++i)
    same += !table.keys[i].empty() && text_under(*table.records[i], name) == table.keys[i] ? 1 : 0;
  return same > 1;
}

// A column may then hold sums of them.
bool are_flags(const std::set<std::string_view>& keys) {
  const auto bits = static_cast<std::size_t>(std::ranges::count_if(
      keys, [](std::string_view key) { return std::has_single_bit(static_cast<std::uint64_t>(*parse_integer(key))); }));
  return bits > 4 && bits * 3 > keys.size() * 2;
}

std::string_view first_word(std::string_view id) { return id.substr(0, id.find_first_of("-_.")); }

}  // namespace

References::References(Draft& draft, Survey& survey, Messages messages)
    : draft_(draft), survey_(survey), messages_(std::move(messages)) {
  for (DraftTable& table : draft.tables) {
    if (table.key.empty()) continue;
    Target target{&table};
    for (std::size_t i = 0; i < table.keys.size(); ++i) {
      std::string_view key = table.keys[i];
      if (table.place.format->name == "godot" && key.starts_with(survey.resource_root))
        key.remove_prefix(survey.resource_root.size());
      if (!table.is_abstract[i] && !key.empty()) target.values.insert(key);
    }
    target.is_numeric =
        std::ranges::all_of(target.values, [](std::string_view key) { return parse_integer(key).has_value(); });
    if (!target.is_numeric || !are_flags(target.values)) add_target(std::move(target));
  }
  for (DraftTable& table : draft.tables) {
    std::erase_if(table.unique, [&](const std::string& name) {
      Counts values;
      for (const Node* record : table.records) ++values[text_under(*record, name)];
      const auto is_mostly_there = [&](const auto& hit) { return hit.second * 2 > values.size(); };
      const auto is_message = [&](const auto& value) { return messages_.ids.contains(value.first); };
      if (std::ranges::any_of(count_hits(values), is_mostly_there) || std::ranges::any_of(values, is_message) ||
          (table.place.format->name == "godot" && !is_id_name(name)))
        return true;
      Target target{&table, name};
      for (const auto& [value, count] : values) target.values.insert(value);
      add_target(std::move(target));
      return false;
    });
  }
}

void References::add_target(Target target) {
  for (const std::string_view value : target.values) targets_by_value_[value].push_back(targets_.size());
  targets_.push_back(std::move(target));
}

References::Hits References::count_hits(const Counts& values) const {
  Hits hits;
  for (const auto& [value, count] : values) {
    const auto found = targets_by_value_.find(value);
    if (found == targets_by_value_.end()) continue;
    for (const std::size_t target : found->second) ++hits[target];
  }
  return hits;
}

DraftReference References::cover(Counts values) const {
  constexpr std::size_t most_tables = 4;
  DraftReference reference;
  while (!values.empty()) {
    Hits hits = count_hits(values);
    std::erase_if(hits, [&](const auto& hit) {
      const Target& target = targets_[hit.first];
      return !target.field.empty() || target.is_numeric || !target.table->key_options.empty();
    });
    if (hits.empty() || reference.tables.size() == most_tables) return {};
    const Target& best = targets_[std::ranges::max_element(hits, {}, &Hits::value_type::second)->first];
    reference.tables.push_back(best.table);
    std::erase_if(values, [&](const auto& value) { return best.values.contains(value.first); });
  }
  return reference;
}

DraftReference References::find_for_keys(const Counts& names) const {
  const DraftReference reference = names.size() >= 3 ? cover(names) : DraftReference();
  return reference.tables.size() == 1 ? reference : DraftReference();
}

bool References::find_key(const Counts& values, std::string_view name, const DraftTable& own, DraftType& type,
                          std::vector<std::string>& faults) {
  const bool are_numbers = type.plain == "int";
  const Target* best = nullptr;
  std::pair<std::size_t, int> best_rank;
  for (const auto& [number, hits] : count_hits(values)) {
    const Target& target = targets_[number];
    const bool is_link = target.table == &own && is_one_of(name, "parent parentid next");
    const std::pair rank{hits, is_link ? named_whole : fit_of_name(name, target.table->name, own.name)};
    // Numbers fit any table's keys, and a file is often named for what it makes, so those refer only where the name
    // says so.
    const bool needs_name = are_numbers || !target.table->key_options.empty();
    if (target.table == &own && repeats_key(name, own)) continue;
    if (target.is_numeric != are_numbers || (needs_name && rank.second == unnamed) || rank <= best_rank) continue;
    best = &target;
    best_rank = rank;
  }
  const std::size_t hits = best_rank.first;
  const bool is_named = best_rank.second != unnamed;
  const bool are_letters = std::ranges::all_of(values, [](const auto& value) { return value.first.size() < 2; });
  if (best == nullptr || (!is_named && (hits < 2 || are_letters))) return false;

  std::vector<std::string> nothings;
  std::vector<std::string> misses;
  std::set<std::string> foreign;
  for (const auto& [value, count] : values) {
    if (best->values.contains(value)) continue;
    const std::string_view space = value.substr(0, value.find(':') + 1);
    const auto is_hit_in_it = [&](const auto& one) {
      return one.first.starts_with(space) && best->values.contains(one.first);
    };
    if (!best->table->key_options.empty() && !space.empty() && std::ranges::none_of(values, is_hit_in_it)) {
      foreign.insert(std::string(space) + "*");
    } else if (means_nothing(value)) {
      nothings.emplace_back(value);
    } else {
      misses.emplace_back(value);
    }
  }
  const auto is_fault = [&](const std::string& miss) {
    if (are_numbers ? !says_it_refers(name, best->table->name) : targets_by_value_.contains(miss)) return false;
    if (std::ranges::count(best->table->keys, miss) > 0) return false;
    const bool is_slip = std::ranges::any_of(
        best->values, [&](std::string_view key) { return is_slip_for(miss, key) && !equal_ignoring_case(miss, key); });
    return hits >= misses.size() * (is_slip ? 2 : 8) && (is_slip || is_named || values.at(miss) == 1);
  };
  if (misses.size() > 3 || !std::ranges::all_of(misses, is_fault)) {
    if (!are_numbers && values.size() >= 4) type.reference = cover(values);
    if (type.reference.tables.size() > 2) type.reference = {};
    return !type.reference.tables.empty();
  }

  type.reference = {{best->table}, best->field};
  faults = std::move(misses);
  if (!foreign.empty()) draft_.foreign_spaces[best->table].merge(foreign);
  if (!nothings.empty()) {
    type.wrappers.emplace_back("optional");
    type.options.emplace_back("none", yaml_texts(nothings));
  }
  return true;
}

// A miss is a fault if it starts as the others do, or is alone. Otherwise the game shows such texts as they are.
bool References::find_message(const Counts& values, DraftType& type, std::vector<std::string>& faults) const {
  std::set<std::string_view> starts;
  std::vector<std::string> misses;
  for (const auto& [value, count] : values) {
    if (messages_.ids.contains(value)) {
      starts.insert(first_word(value));
    } else {
      misses.emplace_back(value);
    }
  }
  const auto is_like_an_id = [&](std::string_view text) {
    return !contains(text, " ") && first_word(text) != text && starts.contains(first_word(text));
  };
  std::size_t texts = 0;
  for (const std::string& miss : misses) texts += is_like_an_id(miss) ? 0 : values.at(miss);
  if (values.size() - misses.size() < std::max<std::size_t>(3, misses.size() * 4) ||
      (texts > 0 && !is_lone(texts, values.size())) ||
      std::ranges::any_of(values, [](const auto& value) { return contains(value.first, ","); }))
    return false;
  type.plain = "ref<messages>";
  type.options = {{"extract", "(.*)"}, {"rewrite", "'" + messages_.language + ",,\\1'"}};
  faults = std::move(misses);
  return true;
}

// Where most of the files are not here, as without a project's art, that is no fault of any reference.
void References::find_godot_resource(const Counts& values, DraftType& type, std::vector<std::string>& faults) const {
  type.reference = cover(values);
  std::vector<std::string> misses;
  for (const auto& [path, count] : values) {
    if (!survey_.paths.contains(survey_.resource_root + std::string(path))) misses.emplace_back(path);
  }
  if (misses.size() > 3 || misses.size() * 3 > values.size()) return;
  type.plain = "asset";
  if (!survey_.resource_root.empty()) type.plain_options.emplace_back("root", yaml_text(survey_.resource_root));
  faults = std::move(misses);
}

void References::find_unity_object(const Counts& values, DraftType& type) {
  type.reference = cover(values);
  const auto is_here = [&](const auto& value) { return survey_.guids.contains(value.first); };
  if (std::ranges::none_of(values, is_here)) return;
  type.plain = "ref<files>";
  for (const auto& value : values) {
    if (!is_here(value)) draft_.foreign_guids.emplace(value.first);
  }
}

bool References::find(const Nodes& nodes, std::string_view name, const DraftTable& table, DraftType& type,
                      std::vector<std::string>& faults) {
  const Counts values = count_texts(nodes);
  const std::string_view format = table.place.format->name;
  if (format == "unity" && std::ranges::all_of(nodes, [](const Node* node) { return node->is_bracketed; })) {
    type.plain = "string";
    // One that is too short to hold its guid is to another object of its own file, which no key names.
    const auto is_local = [](const Node* node) { return node->position.length < node->text.size(); };
    if (std::ranges::none_of(nodes, is_local)) find_unity_object(values, type);
    return true;
  }
  const auto is_path = [](const Node* node) {
    return !node->quoted && contains(node->text, ".") && !parse_real(node->text);
  };
  if (format == "godot" && std::ranges::all_of(nodes, is_path)) {
    find_godot_resource(values, type, faults);
    return true;
  }
  if (type.plain != "string" && type.plain != "int") return false;
  return find_key(values, name, table, type, faults) || (type.plain == "string" && find_message(values, type, faults));
}

}  // namespace tabard
