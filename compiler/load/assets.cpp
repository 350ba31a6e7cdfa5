#include "load/assets.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"
#include "load/field_values.h"

namespace tabard {
namespace {

// The path as the folder has it, in whatever case; empty if there is none. Listings tell the case on every platform.
std::string spelling_in(const std::string& layer, std::string_view path, FileFinder& finder, Suggestion& suggestion) {
  std::string found;
  const std::vector<std::string_view> steps = split(path, "/");
  for (const std::string_view& step : steps) {
    const std::vector<FolderEntry>& entries = finder.entries(resolve_path(layer, found));
    const std::string prefix = found.empty() ? "" : found + "/";
    auto entry =
        std::ranges::lower_bound(entries, step, {}, [](const FolderEntry& one) { return std::string_view(one.name); });
    if (entry == entries.end() || entry->name != step)
      entry =
          std::ranges::find_if(entries, [&](const FolderEntry& one) { return equal_ignoring_case(one.name, step); });
    if (entry == entries.end() || entry->is_folder == (&step == &steps.back())) {
      for (const FolderEntry& other :
           std::span(entries).first(&step == &steps.back() ? std::min<std::size_t>(entries.size(), 2000) : 0))
        suggestion.consider(other.name);
      return "";
    }
    found = prefix + entry->name;
  }
  return found;
}

// Finds the file of an asset, or says what is wrong with its path.
std::optional<std::pair<std::string, std::string>> locate_asset(const std::string& path, Database& database,
                                                                const FileSystem& files, FileFinder& finder) {
  if (is_absolute(path) || path == ".." || path.starts_with("../")) return {{"lies outside the layers", ""}};
  Suggestion suggestion(file_name(path));
  std::string other_case;
  for (auto layer = database.schema.layers.rbegin(); layer != database.schema.layers.rend(); ++layer) {
    const std::string spelling = spelling_in(layer->folder, path, finder, suggestion);
    if (spelling != path || path.empty()) {
      if (other_case.empty()) other_case = spelling;
      continue;
    }
    const std::string file = resolve_path(layer->folder, path);
    const std::string real = files.real_path(file);
    const auto holds_it = [&](const Layer& one) { return is_inside(files.real_path(one.folder), real); };
    if (std::ranges::none_of(database.schema.layers, holds_it)) return {{"is a link to a file outside the layers", ""}};
    if (files.status(file).kind != FileKind::file) break;
    database.assets.emplace(path, file);
    return std::nullopt;
  }
  if (other_case.empty()) return {{"is in no layer", suggestion.help()}};
  return {{"differs in letter case from the file " + quote(other_case),
           "write it as the file has it: only Windows and macOS would find it"}};
}

}  // namespace

void check_assets(Database& database, const FileSystem& files, FileFinder& finder, Findings& findings) {
  const auto is_asset = [](const Field& field) { return field.type->innermost().is(TypeKind::asset); };
  std::map<std::string, std::pair<std::string, std::string>> problems;
  for (const Table& table : database.schema.tables) {
    for_values_of(database, table, is_asset,
                  [&](const Record& record, const Value& value, const Type& /*type*/, const Field& field) {
                    const std::string path = resolve_path(field.root, value.view());
                    if (database.assets.contains(path) || (value.view().empty() && value.has(Value::defaulted))) return;
                    if (!problems.contains(path)) {
                      const auto problem = locate_asset(path, database, files, finder);
                      if (!problem) return;
                      problems.emplace(path, *problem);
                    }
                    report_at(findings, built_in::missing_asset, record, value, field,
                              fmt::format("the asset {} {}", quote(path), problems[path].first))
                        .with_help(problems[path].second);
                  });
  }
}

}  // namespace tabard
