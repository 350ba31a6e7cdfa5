#include "load/assets.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/near_names.h"
#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"
#include "load/field_values.h"

namespace tabard {
namespace {

// Listings tell a name's case on every platform.
class Spellings {
 public:
  explicit Spellings(FileFinder& finder) : finder_(finder) {}

  // The path as the folder has it, in whatever case; empty if there is none. `suggestion` may be null.
  std::string of(const std::string& layer, std::string_view path, Suggestion* suggestion) {
    std::string found;
    const std::vector<std::string_view> steps = split(path, "/");
    for (const std::string_view& step : steps) {
      const std::vector<FolderEntry>& entries = finder_.entries(resolve_path(layer, found));
      const FolderEntry* entry = find(entries, step);
      const bool is_last = &step == &steps.back();
      if (entry == nullptr || entry->is_folder == is_last) {
        if (is_last && suggestion != nullptr) names_in(entries).near_names.offer(step, *suggestion);
        return "";
      }
      found += (found.empty() ? "" : "/") + entry->name;
    }
    return found;
  }

 private:
  struct Names {
    std::unordered_map<std::string, const FolderEntry*> by_folded_name;
    NearNames near_names;
  };

  const Names& names_in(const std::vector<FolderEntry>& entries) {
    const auto [known, is_new] = names_.try_emplace(&entries);
    if (!is_new) return known->second;
    for (const FolderEntry& entry : entries) known->second.by_folded_name.emplace(folded(entry.name), &entry);
    known->second.near_names = NearNames(names_of(entries));
    return known->second;
  }

  const FolderEntry* find(const std::vector<FolderEntry>& entries, std::string_view name) {
    const auto exact =
        std::ranges::lower_bound(entries, name, {}, [](const FolderEntry& one) { return std::string_view(one.name); });
    if (exact != entries.end() && exact->name == name) return &*exact;
    const auto& others = names_in(entries).by_folded_name;
    const auto like = others.find(folded(name));
    return like != others.end() ? like->second : nullptr;
  }

  FileFinder& finder_;
  std::map<const std::vector<FolderEntry>*, Names> names_;
};

// Finds the file of an asset, or says what is wrong with its path.
std::optional<std::pair<std::string, Help>> locate_asset(const std::string& path, NameMatch match, Database& database,
                                                         const FileSystem& files, Spellings& spellings) {
  if (is_absolute(path) || path == ".." || path.starts_with("../")) return {{"lies outside the layers", ""}};
  std::string other_case;
  for (auto layer = database.schema.layers.rbegin(); layer != database.schema.layers.rend(); ++layer) {
    const std::string spelling = spellings.of(layer->folder, path, nullptr);
    if (spelling.empty() || !same_name(spelling, path, match)) {
      if (other_case.empty()) other_case = spelling;
      continue;
    }
    const std::string file = resolve_path(layer->folder, spelling);
    const std::string real = files.real_path(file);
    const auto holds_it = [&](const Layer& one) { return is_inside(files.real_path(one.folder), real); };
    if (!holds_it(*layer) && std::ranges::none_of(database.schema.layers, holds_it))
      return {{"is a link to a file outside the layers", ""}};
    if (files.status(file).kind != FileKind::file) break;
    database.assets.emplace(path, file);
    return std::nullopt;
  }
  if (other_case.empty()) {
    Suggestion suggestion(file_name(path));
    for (auto layer = database.schema.layers.rbegin(); layer != database.schema.layers.rend(); ++layer)
      spellings.of(layer->folder, path, &suggestion);
    return {{"is in no layer", suggestion.help()}};
  }
  // The part from the first step that differs is the same whatever the field's `root`.
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(path, other_case).in1 - path.begin());
  const std::size_t step = path.substr(0, same).rfind('/') + 1;
  Help help = Help::respelling(path.substr(step), other_case.substr(step));
  help.text = "write it as the file has it: only Windows and macOS would find it";
  return {{"differs in letter case from the file " + quote(other_case), help}};
}

// The bundle holds a path as it is written.
void report_backslashes(const Record& root, const Record& holder, const Field& field, const Value& value,
                        Findings& findings) {
  if (value.is_collection()) {
    const std::size_t step = value.is(ValueKind::map) ? 2 : 1;
    for (std::size_t i = step - 1; i < value.list->size; i += step)
      report_backslashes(root, holder, field, value.items()[i], findings);
  } else if (value.is(ValueKind::record) && field.type->innermost().is_nested_record()) {
    for (const Field& inner : FieldsOf(*value.record)) {
      if (!inner.is_computed()) report_backslashes(root, *value.record, inner, (*value.record)[inner.index], findings);
    }
  } else if (value.is(ValueKind::text) && field.type->innermost().is(TypeKind::asset) && contains(value.view(), "\\")) {
    const std::string mended = replace_all(value.view(), "\\", "/");
    report_at(findings, built_in::asset_backslash, root, value, field,
              fmt::format("the asset {} has a backslash, so only Windows would find it", quote(value.view())))
        .with_help("write " + quote(mended))
        .fix.push_back({&holder, &field, mended, field.type->is_collection() ? &value : nullptr});
  }
}

// Looks for each path once.
class AssetChecker {
 public:
  AssetChecker(Database& database, const FileSystem& files, FileFinder& finder, FoundAssets& found, Findings& findings)
      : database_(database), files_(files), spellings_(finder), found_(found), findings_(findings) {}

  void check(const Record& record, const Value& value, const Field& field, NameMatch match) {
    const std::string path = resolve_path(field.root, value.view());
    if (database_.assets.contains(path) || (value.view().empty() && value.has(Value::defaulted))) return;
    if (const auto known = found_.find(path); known != found_.end()) {
      database_.assets.insert(*known);
      return;
    }
    if (!problems_.contains(path)) {
      const auto problem = locate_asset(path, match, database_, files_, spellings_);
      if (!problem) {
        found_.emplace(path, database_.assets.at(path));
        return;
      }
      problems_.emplace(path, *problem);
    }
    report_at(findings_, built_in::missing_asset, record, value, field,
              fmt::format("the asset {} {}", quote(path), problems_[path].first))
        .with_help(problems_[path].second);
  }

  // `holder` is the innermost field that holds the value.
  void check_computed(const Record& record, const Value& value, const Field& holder) {
    if (value.is_collection()) {
      const std::size_t step = value.is(ValueKind::map) ? 2 : 1;
      for (std::size_t i = step - 1; i < value.list->size; i += step) check_computed(record, value.items()[i], holder);
    } else if (value.is(ValueKind::record) && value.record->shape->table == nullptr && !holder.is_computed()) {
      for (const Field& inner : FieldsOf(*value.record)) check_computed(record, (*value.record)[inner.index], inner);
    } else if (value.is(ValueKind::text) && holder.is_computed_path) {
      check(record, value, holder, record.shape->table->ignore_case.files ? NameMatch::any_case : NameMatch::exact);
    }
  }

 private:
  Database& database_;
  const FileSystem& files_;
  Spellings spellings_;
  FoundAssets& found_;
  Findings& findings_;
  std::map<std::string, std::pair<std::string, Help>> problems_;
};

}  // namespace

void check_assets(Database& database, const FileSystem& files, FileFinder& finder, FoundAssets& found,
                  Findings& findings) {
  const auto is_asset = [](const Field& field) { return field.type->innermost().is(TypeKind::asset); };
  AssetChecker checker(database, files, finder, found, findings);
  for (const Table& table : database.schema.tables) {
    const Record* reported = nullptr;
    for_values_of(database, table, is_asset,
                  [&](const Record& record, const Value& value, const Type& /*type*/, const Field& field) {
                    if (contains(value.view(), "\\") && std::exchange(reported, &record) != &record) {
                      for (const Field& own : FieldsOf(record)) {
                        if (!own.is_computed()) report_backslashes(record, record, own, record[own.index], findings);
                      }
                    }
                    checker.check(record, value, field, NameMatch::exact);
                  });
  }
}

void ComputedAssets::check(Findings& findings) {
  FoundAssets own;
  AssetChecker checker(database_, files_, finder_, found_ != nullptr ? *found_ : own, findings);
  for (const Table& table : database_.schema.tables) {
    for (const Field* field : table.shape->all_fields()) {
      if (!holds_field(*field, &Field::is_computed_path)) continue;
      for (const Record* record : database_[table].records)
        checker.check_computed(*record, cell_of(*record, *field), *field);
    }
  }
}

const std::set<std::string>& ComputedAssets::names_in(const std::string& folder) {
  const auto [names, is_new] = names_.try_emplace(folder);
  for (const FolderEntry& entry : is_new ? std::span(finder_.entries(folder)) : std::span<const FolderEntry>())
    names->second.insert(folded(entry.name));
  return names->second;
}

bool ComputedAssets::has_path_in(const std::string& folder, std::span<const std::string_view> steps) {
  if (!names_in(folder).contains(folded(steps[0]))) return false;
  return steps.size() == 1 || std::ranges::any_of(finder_.entries(folder), [&](const FolderEntry& entry) {
           return entry.is_folder && equal_ignoring_case(entry.name, steps[0]) &&
                  has_path_in(resolve_path(folder, entry.name), steps.subspan(1));
         });
}

bool ComputedAssets::has_path(std::string_view path) {
  const std::lock_guard lock(mutex_);
  const std::string tidy = resolve_path("", path);
  return std::ranges::any_of(database_.schema.layers,
                             [&](const Layer& layer) { return has_path_in(layer.folder, split(tidy, "/")); });
}

}  // namespace tabard
