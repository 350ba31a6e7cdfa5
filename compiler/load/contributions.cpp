#include "load/contributions.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "base/glob.h"
#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"

namespace tabard {
namespace {

std::string comparable_path(const Table& table, const std::string& path) {
  return table.ignore_case.files ? folded(path) : path;
}

bool is_excluded(const Table& table, const Source& source, const std::string& path) {
  return std::ranges::any_of(source.exclude, [&](const std::string& glob) {
    const std::string pattern = comparable_path(table, resolve_path("", glob));
    return matches_path(pattern, comparable_path(table, path)) ||
           matches_path(pattern + "/**", comparable_path(table, path));
  });
}

// Many tables often have the same globs.
class SourceFiles {
 public:
  struct Found {
    std::string path, path_in_layer;
  };

  explicit SourceFiles(FileFinder& finder) : finder_(finder) {}

  const std::vector<Found>& of(const Table& table, const Source& source, const std::string& folder) {
    const auto [known, is_new] = found_.try_emplace({folder, source.files, source.exclude, table.ignore_case.files});
    if (!is_new) return known->second;
    std::vector<std::string> paths;
    for (const std::string& glob : source.files)
      std::ranges::copy(finder_.find(folder, glob, table.ignore_case.files), std::back_inserter(paths));
    std::ranges::sort(paths);
    for (std::string& path : paths) {
      if (!is_excluded(table, source, path)) known->second.push_back({resolve_path(folder, path), std::move(path)});
    }
    return known->second;
  }

 private:
  FileFinder& finder_;
  std::map<std::tuple<std::string, std::vector<std::string>, std::vector<std::string>, bool>, std::vector<Found>>
      found_;
};

// The files that `glob` misses by letter case, or by `.yml` for `.yaml`. If it `names_nothing`, also those by a slip.
std::vector<std::string> find_near_misses(const std::string& folder, const std::string& glob, bool names_nothing,
                                          FileFinder& finder) {
  const bool is_yaml = glob.ends_with(".yaml") || glob.ends_with(".yml");
  std::vector<std::string> near =
      finder.find(folder, is_yaml ? glob.substr(0, glob.rfind('.')) + ".{yaml,yml}" : glob, true);
  if (names_nothing) {
    const std::string beside =
        glob.substr(0, glob.size() - file_name(glob).size()) + "*." + std::string(file_extension(glob));
    for (const std::string& path : finder.find(folder, beside)) {
      if (is_near_miss(file_stem(path), file_stem(glob))) near.push_back(path);
    }
  }
  return near;
}

}  // namespace

std::vector<Contribution> find_content_files(const Schema& schema, bool pack_data_only, FileFinder& finder) {
  for (const std::string& file : schema.files) finder.avoid(file);
  for (const Layer& layer : schema.layers) finder.avoid(layer.folder);
  SourceFiles source_files(finder);
  std::vector<Contribution> contributions;
  for (const Table& table : schema.tables) {
    const std::size_t first = contributions.size();
    std::map<std::string, std::size_t> top_layer;
    std::map<std::pair<std::string, std::string>, std::unordered_set<std::string_view>> taken;
    for (std::size_t layer = 0; layer < schema.layers.size() && (schema.layers[layer].is_pack_data || !pack_data_only);
         ++layer) {
      for (const Source& source : table.sources) {
        const auto& files = source_files.of(table, source, schema.layers[layer].folder);
        auto& read = taken[{source.records ? source.records->text : "", source.sheet.sheet}];
        for (const auto& [path, path_in_layer] : files) {
          // Two globs that reach the same records read them once.
          if (!read.insert(path).second) continue;
          if (table.patch == Table::Patch::file) top_layer[comparable_path(table, path_in_layer)] = layer;
          contributions.push_back({&table, &source, layer, path, path_in_layer});
        }
      }
    }
    const auto is_hidden = [&](const Contribution& one) {
      return !top_layer.empty() && top_layer[comparable_path(table, one.path_in_layer)] != one.layer;
    };
    contributions.erase(
        std::remove_if(contributions.begin() + static_cast<std::ptrdiff_t>(first), contributions.end(), is_hidden),
        contributions.end());
  }
  return contributions;
}

FileOrders order_files(std::vector<Contribution>& contributions) {
  FileOrders result;
  // A file has several orders only where its sources differ in format or encoding.
  std::unordered_map<std::string_view, std::vector<std::size_t>> by_path;
  for (Contribution& contribution : contributions) {
    const Source& source = *contribution.source;
    std::vector<std::size_t>& numbers = by_path[contribution.path];
    auto number = std::ranges::find_if(numbers, [&](std::size_t one) {
      const FileOrder& order = result.orders[one];
      const Source& first = *order.readings[0].source;
      const bool is_alike = first.format == source.format && first.is_relaxed == source.is_relaxed;
      return first.encoding == source.encoding && (is_alike || order.format == source.format_of(contribution.path));
    });
    if (number == numbers.end()) {
      number = numbers.insert(number, result.orders.size());
      result.orders.push_back({contribution.path, source.format_of(contribution.path)});
      result.contributions.emplace_back();
    }
    result.orders[*number].readings.push_back({contribution.table, &source, contribution.path_in_layer});
    result.contributions[*number].push_back(&contribution);
  }
  return result;
}

std::optional<FileOrder> order_for(const std::string& path, const Schema& schema) {
  FileOrder order{path};
  for (const Table& table : schema.tables) {
    for (const Source& source : table.sources) {
      const auto wants_it = [&](const Layer& layer) {
        const std::string in_layer = relative_path(layer.folder, path);
        const auto names_it = [&](const std::string& glob) {
          return (is_inside(layer.folder, path) || glob.starts_with("..")) &&
                 matches_path(comparable_path(table, resolve_path("", glob)), comparable_path(table, in_layer));
        };
        return std::ranges::any_of(source.files, names_it) && !is_excluded(table, source, in_layer);
      };
      const auto layer = std::find_if(schema.layers.rbegin(), schema.layers.rend(), wants_it);
      if (layer == schema.layers.rend() || source.format_of(path) == nullptr) continue;
      if (order.format == nullptr) order.format = source.format_of(path);
      if (order.format == source.format_of(path))
        order.readings.push_back({&table, &source, relative_path(layer->folder, path)});
    }
  }
  if (order.readings.empty() || std::ranges::count(schema.files, path) > 0) return std::nullopt;
  return order;
}

void report_missed_files(const Schema& schema, const FileOrders& wanted, FileFinder& finder, const SourceSet& sources,
                         Findings& findings) {
  std::unordered_set<std::string_view> read;
  for (const FileOrder& order : wanted.orders) read.insert(order.path);
  std::set<std::string> reported;
  std::set<std::tuple<std::string, std::vector<std::string>, bool>> checked;
  const auto check = [&](const Table& table, const Source& source, const std::string& glob) {
    if (!checked.emplace(glob, source.exclude, table.ignore_case.files).second) return;
    const auto has_it = [&](const Layer& layer) { return !finder.find(layer.folder, glob).empty(); };
    const bool names_nothing = !is_glob(glob) && std::ranges::none_of(schema.layers, has_it);
    for (const Layer& layer : schema.layers) {
      for (const std::string& path : find_near_misses(layer.folder, glob, names_nothing, finder)) {
        const std::string whole = resolve_path(layer.folder, path);
        // One that the glob does match is hidden by a higher layer's.
        if (read.contains(whole) || is_excluded(table, source, path) ||
            matches_path(comparable_path(table, resolve_path("", glob)), comparable_path(table, path)) ||
            !reported.insert(whole).second)
          continue;
        report(findings, built_in::missed_file, source.position,
               fmt::format("{} is not read, since {} narrowly misses it", quote(relative_path(schema.folder, whole)),
                           quote(glob)))
            .with_help("mend one of the two names, or list the file under the source's `exclude`")
            .table = table.name;
      }
    }
  };
  for (const Table& table : schema.tables) {
    for (const Source& source : table.sources) {
      // A built-in pack's globs cast wide, over folders that hold much else.
      if (sources.file_at(source.position)->is_built_in()) continue;
      for (const std::string& glob : source.files) check(table, source, glob);
    }
  }
}

}  // namespace tabard
