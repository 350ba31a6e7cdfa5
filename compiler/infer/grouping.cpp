#include "infer/grouping.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "base/numbers.h"
#include "base/paths.h"
#include "base/text.h"
#include "infer/sorts.h"
#include "infer/words.h"

namespace tabard {
namespace {

using Form = Place::Form;
using Sets = std::vector<RecordSet>;
using Names = std::set<std::string_view>;

std::size_t count_shared(const Names& one, const Names& other) {
  if (one.size() > other.size()) return count_shared(other, one);
  return static_cast<std::size_t>(
      std::ranges::count_if(one, [&](std::string_view name) { return other.contains(name); }));
}

// Sorts are tables of their own, and not variants, where each has its own keys, or where they have little in common and
// lie in many files.
bool are_tables(const Sorts& sorts, const std::unordered_map<const Node*, const RecordSet*>& homes) {
  Counts sorts_with_name;
  Counts sorts_with_id;
  bool is_spread = false;
  for (const Sort& sort : sorts.sorts) {
    if (sort.name.find_first_of("]\"'\n") != npos || trim(sort.name) != sort.name) return false;
    for (const auto& [name, count] : count_names(sort.records)) ++sorts_with_name[name];
    Names ids;
    for (const Node* record : sort.records) {
      const std::string_view id = id_of(*record, Form::items);
      if (!id.empty() && ids.insert(id).second) ++sorts_with_id[id];
      is_spread = is_spread || homes.at(record)->file != homes.at(sort.records[0])->file;
    }
  }
  const auto is_common = [&](const auto& entry) {
    return entry.second * 5 >= sorts.sorts.size() * 4 && entry.first != sorts.by && !is_id_name(entry.first);
  };
  const auto clashes = std::ranges::count_if(sorts_with_id, [](const auto& entry) { return entry.second > 1; });
  return are_telling(sorts) && (clashes > 1 || (is_spread && std::ranges::none_of(sorts_with_name, is_common)));
}

// Gives each set whose records tell their table by a value as one set for each value.
Sets split_by_sort(const Sets& sets) {
  std::map<std::pair<Place, std::string_view>, std::vector<const RecordSet*>> families;
  Sets result;
  for (const RecordSet& set : sets) {
    const auto told = std::ranges::find_if(set.records, [](const Node* one) { return !name_of_sort(*one).empty(); });
    const bool may_split = set.place.form == Form::items && !set.place.is_decisive && !set.place.format->is_sheet();
    families[{set.place, may_split && told != set.records.end() ? name_of_sort(**told) : ""}].push_back(&set);
  }
  for (const auto& [kind, members] : families) {
    const auto& [place, by] = kind;
    Nodes records;
    std::unordered_map<const Node*, const RecordSet*> homes;
    for (const RecordSet* set : members) {
      for (const Node* record : by.empty() ? Nodes() : set->records) homes[records.emplace_back(record)] = set;
    }
    const Sorts sorts = sort_by(records, by, NameMatch::exact);
    if (sorts.untold.size() * 20 > records.size() || !are_tables(sorts, homes)) {
      for (const RecordSet* set : members) result.push_back(*set);
      continue;
    }
    for (const Sort& sort : sorts.sorts) {
      const std::string path =
          (place.records.empty() ? "*" : place.records) + "[" + std::string(by) + "=" + std::string(sort.name) + "]";
      for (const Node* record : sort.records)
        result.push_back(
            {homes.at(record)->file, {place.format, path, "", Form::items, true}, plural(sort.name), {record}});
    }
  }
  std::ranges::stable_sort(result, {}, [](const RecordSet& set) { return std::string_view(set.file->path); });
  return result;
}

// The word that a file's name starts with, as `itemlist_caves.json` does. Empty if it is short, or names one record.
std::string_view series_of(const RecordSet& set) {
  const std::string_view stem = file_stem(set.file->path);
  const std::string_view word(stem.begin(), std::ranges::find_if_not(stem, is_letter));
  return word.size() >= 4 && set.place.form != Form::file && !set.place.is_decisive ? word : "";
}

// Sets that are taken for one table.
struct Cluster {
  std::vector<const RecordSet*> sets;
  std::set<std::string> folders;
  // That of all its files, if they agree.
  std::string_view series;
  std::size_t records = 0;
  Counts names;
  Names ids, sorts;
  std::string_view by;

  explicit Cluster(const RecordSet& set)
      : sets{&set},
        folders{parent_path(set.file->path)},
        series(series_of(set)),
        records(set.records.size()),
        names(count_names(set.records)),
        by(name_of_sort(*set.records[0])) {
    for (const Node* record : set.records) {
      ids.insert(id_of(*record, set.place.form));
      sorts.insert(text_under(*record, by));
    }
    ids.erase("");
    // A sheet's columns count though they are empty.
    for (const Node& cell : *set.records[0]) {
      if (set.place.format->is_sheet()) names[cell.name] = records;
    }
  }

  void absorb(Cluster& other) {
    sets.insert(sets.end(), other.sets.begin(), other.sets.end());
    folders.merge(other.folders);
    if (series != other.series) series = {};
    records += other.records;
    for (const auto& [name, count] : other.names) names[name] += count;
    ids.merge(other.ids);
    sorts.merge(other.sorts);
  }

  const RecordSet& first() const { return *sets[0]; }
  bool is_long_series() const { return !series.empty() && sets.size() >= 3; }

  // The share of its usual names that the other has too.
  double share_in(const Cluster& other) const {
    double usual = 0;
    double shared = 0;
    for (const auto& [name, count] : names) {
      if (count * 2 < records) continue;
      ++usual;
      shared += other.names.contains(name) ? 1 : 0;
    }
    return usual > 0 ? shared / usual : 1;
  }
};

bool is_under(const Cluster& inner, const Cluster& outer) {
  return std::ranges::any_of(outer.folders, [&](const std::string& folder) {
    return !is_general_folder(folder) && (*inner.folders.begin() + "/").starts_with(folder + "/");
  });
}

// Their names or folders suggest that they hold the same thing.
bool are_kin(const Cluster& old, const Cluster& fresh) {
  const std::vector files{old.first().file, fresh.first().file};
  if (old.first().name == fresh.first().name || shared_stem(files).size() >= 4 || is_under(fresh, old)) return true;
  if (old.folders.contains(*fresh.folders.begin())) return old.first().place.form == Form::file;
  // Under one folder there may be much else, so only neighbours count, and those in folders of the same name.
  const std::string_view name = shared_folder_name(files);
  if (is_general_folder(name)) return false;
  const auto lies_close = [&](const SurveyedFile* file) {
    const std::string own = parent_path(file->path);
    return file_name(own) == name || file_name(parent_path(own)) == name;
  };
  return std::ranges::any_of(files, lies_close);
}

bool belongs(const Cluster& fresh, const Cluster& old) {
  const Place& place = old.first().place;
  if (place.is_decisive || old.sets.back()->file == fresh.first().file) return true;
  // A copy for another language, or a mod's changes.
  const std::size_t clashes = count_shared(fresh.ids, old.ids);
  if (clashes >= 3 && clashes * 4 > std::min(fresh.ids.size(), old.ids.size())) return false;

  const double inward = fresh.share_in(old);
  const double outward = old.share_in(fresh);
  // XML names its records, which is half the proof.
  if (place.format->layout == Format::Layout::markup)
    return std::max(inward, outward) >= 0.5 && std::min(inward, outward) > 0.1;
  if (place.format->is_sheet()) return are_kin(old, fresh) && std::min(inward, outward) >= 0.8;
  if (!are_kin(old, fresh)) return false;
  if (fresh.is_long_series() && old.is_long_series() && fresh.series != old.series)
    return std::min(inward, outward) >= 0.8;
  if (std::min(inward, outward) >= 0.6 || (is_under(fresh, old) && std::max(inward, outward) >= 0.75)) return true;
  const bool tell_sorts = place.form == Form::file && !fresh.by.empty() && fresh.by == old.by;
  if (place.form == Form::file && !tell_sorts && std::max(inward, outward) == 1 && fresh.ids.empty()) return true;
  const bool are_namesakes = file_name(*fresh.folders.begin()) == file_name(*old.folders.begin()) &&
                             !old.folders.contains(*fresh.folders.begin());
  return tell_sorts && (is_under(fresh, old) || are_namesakes || count_shared(fresh.sorts, old.sorts) > 0);
}

// A name that most files have, as each sprite has a `walk`, tells records apart only within a file. Its recurring does
// not make one file a copy of another.
void forget_local_ids(std::vector<Cluster>& clusters) {
  constexpr std::size_t most_copies = 20;
  std::map<Place, Counts> files_with_id;
  for (const Cluster& cluster : clusters) {
    Counts& counts = files_with_id[cluster.first().place];
    for (const std::string_view id : cluster.ids) ++counts[id];
  }
  std::set<Place> local;
  for (const auto& [place, counts] : files_with_id) {
    std::size_t all = 0;
    std::size_t recurring = 0;
    for (const auto& [id, count] : counts) {
      all += count;
      if (count > most_copies && !parse_integer(id)) recurring += count;
    }
    if (recurring * 2 > all && place.form != Form::file) local.insert(place);
  }
  for (Cluster& cluster : clusters) {
    if (local.contains(cluster.first().place)) cluster.ids.clear();
  }
}

// Each joins the first before it that it belongs to, among those that `key_of` does not tell apart.
template <class KeyOf>
std::vector<Cluster> merged(std::vector<Cluster> clusters, KeyOf key_of) {
  std::vector<Cluster> result;
  std::map<decltype(key_of(clusters[0])), std::vector<std::size_t>> numbers;
  for (Cluster& fresh : clusters) {
    std::vector<std::size_t>& same = numbers[key_of(fresh)];
    // A folder of files that are all unlike must not take quadratic time.
    const auto latest = same.end() - std::min<std::ptrdiff_t>(std::ssize(same), 200);
    const auto home = std::find_if(latest, same.end(), [&](std::size_t old) { return belongs(fresh, result[old]); });
    if (home != same.end()) {
      result[*home].absorb(fresh);
    } else {
      same.push_back(result.size());
      result.push_back(std::move(fresh));
    }
  }
  return result;
}

std::string name_of(const Cluster& cluster, const std::vector<const SurveyedFile*>& files, bool is_ambiguous) {
  const RecordSet& first = cluster.first();
  const bool is_named_by_file = !first.place.is_decisive && first.name == file_stem(first.file->path);
  if (!is_named_by_file && !is_ambiguous) return first.name;
  const std::string_view folder = shared_folder_name(files);
  const bool is_one_file = files.front() == files.back();
  const bool goes_by_folder = first.place.form == Form::file || (is_one_file && is_general_folder(first.name));
  if (goes_by_folder && !is_general_folder(folder) && (!is_one_file || !is_ambiguous)) return std::string(folder);
  if (is_one_file || shared_stem(files).size() >= 3) return shared_stem(files);
  // One file's name does not speak for the others, but their folder's may.
  return is_named_by_file && !folder.empty() ? std::string(folder) : first.name;
}

// A lone file of a few settings is no table.
bool is_worth_a_table(const Cluster& cluster) {
  const Place& place = cluster.first().place;
  return place.form != Form::file || place.format->name == "godot" || cluster.records > 1 || !cluster.ids.empty() ||
         cluster.names.size() >= 3;
}

}  // namespace

std::string_view shared_folder_name(const std::vector<const SurveyedFile*>& files) {
  std::vector<std::string_view> steps = split(files[0]->path, "/");
  for (steps.pop_back(); !steps.empty(); steps.pop_back()) {
    const std::string step = "/" + std::string(steps.back()) + "/";
    if (std::ranges::all_of(files, [&](const SurveyedFile* file) { return contains("/" + file->path, step); }))
      return steps.back();
  }
  return {};
}

std::string shared_stem(const std::vector<const SurveyedFile*>& files) {
  std::string_view stem = file_stem(files[0]->path);
  for (const SurveyedFile* file : files)
    stem =
        stem.substr(0, static_cast<std::size_t>(std::ranges::mismatch(stem, file_stem(file->path)).in1 - stem.begin()));
  return std::string(stem.substr(0, find_invalid_utf8(stem)));
}

std::deque<DraftTable> group_into_tables(std::vector<RecordSet> sets, std::set<std::string> taken_names) {
  sets = split_by_sort(sets);
  std::vector<Cluster> clusters(sets.begin(), sets.end());
  forget_local_ids(clusters);
  clusters = merged(std::move(clusters),
                    [](const Cluster& one) { return std::tuple(one.first().place, *one.folders.begin(), one.series); });
  clusters = merged(std::move(clusters),
                    [](const Cluster& one) { return std::pair(one.first().place, *one.folders.begin()); });
  // A folder comes before those inside it.
  std::ranges::stable_sort(clusters, {}, [](const Cluster& one) { return std::string_view(*one.folders.begin()); });
  const auto place_of = [](const Cluster& one) { return one.first().place; };
  // Two may turn out alike only once each has grown.
  clusters = merged(merged(std::move(clusters), place_of), place_of);
  if (std::ranges::any_of(clusters, is_worth_a_table))
    std::erase_if(clusters, [](const Cluster& one) { return !is_worth_a_table(one); });
  // The larger get the better names.
  std::ranges::stable_sort(clusters, std::greater(), &Cluster::records);

  std::deque<DraftTable> tables;
  for (Cluster& cluster : clusters) {
    std::ranges::stable_sort(cluster.sets, {}, [](const RecordSet* set) { return std::string_view(set->file->path); });
    DraftTable& table = tables.emplace_back(DraftTable{.place = cluster.first().place});
    for (const RecordSet* set : cluster.sets) {
      table.records.insert(table.records.end(), set->records.begin(), set->records.end());
      table.files.resize(table.records.size(), set->file);
    }
    std::string name = snake_case(name_of(cluster, table.files, false));
    if (taken_names.contains(name)) name = snake_case(name_of(cluster, table.files, true));
    table.name = unique_name(name, taken_names);
  }
  return tables;
}

}  // namespace tabard
