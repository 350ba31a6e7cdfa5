#include "load/passed_over.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/glob.h"
#include "base/invariant.h"
#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"

namespace tabard {
namespace {

using By = Unselected::By;

// A file is read once for each format and encoding that sources give it, and any of these may give a record.
class FruitfulFiles {
 public:
  explicit FruitfulFiles(const FileOrders& wanted) : wanted_(wanted) {}

  bool has(std::size_t order) {
    if (gives_record(order)) return true;
    for (; seen_ < wanted_.orders.size(); ++seen_) {
      if (gives_record(seen_)) paths_.insert(wanted_.orders[seen_].path);
    }
    return paths_.contains(wanted_.orders[order].path);
  }

 private:
  bool gives_record(std::size_t order) const {
    return std::ranges::any_of(wanted_.contributions[order], &Contribution::has_records);
  }

  const FileOrders& wanted_;
  std::size_t seen_ = 0;
  std::unordered_set<std::string_view> paths_;
};

std::string describe(const Unselected& what) {
  switch (what.by) {
    case By::name:
      return what.name.empty() ? "no table takes this item" : fmt::format("no table takes {} here", quote(what.name));
    case By::selector: return fmt::format("no table takes what has {} here", quote(what.selector + "=" + what.name));
    case By::missing_selector: return fmt::format("no table takes what has no {} here", quote(what.name));
    case By::object: return quote(what.name) + " gives no record: it is a base class, or is given no constant value";
    case By::remark: return "this row has nothing in the columns that are read";
  }
  stop_on_bug("what is unselected is so for a known reason");
}

std::string digits_of(std::string text) {
  std::erase_if(text, [](char c) { return !is_digit(c); });
  return text;
}

// The value of a selector that this narrowly misses; nothing if some table takes this one too.
std::string meant_value(const Unselected& what, const Schema& schema) {
  std::string meant;
  for (const Table& table : schema.tables) {
    for (const Source& source : table.sources) {
      for (const Step& step : source.records ? std::span(source.records->steps) : std::span<const Step>()) {
        for (const Selector& selector : step.selectors) {
          if (selector.name != what.selector || !selector.value) continue;
          if (*selector.value == what.name) return "";
          if (meant.empty() && is_near_miss(what.name, *selector.value) &&
              digits_of(what.name) == digits_of(*selector.value))
            meant = *selector.value;
        }
      }
    }
  }
  return meant;
}

// Where content could lie unseen, and what it would look like.
struct Surroundings {
  // Each with whether letter case is ignored.
  std::set<std::pair<std::string, bool>> globs;
  std::set<const Format*> formats;
  std::set<std::string> extensions;

  void add_folder_of(const std::string& glob, bool ignores_case) {
    const std::string path = resolve_path("", glob);
    const std::size_t slash = path.rfind('/', path.find('*'));
    globs.emplace(slash == npos ? "**" : path.substr(0, slash) + "/**", ignores_case);
  }

  void add_kind_of(std::string_view path, const Source& source) {
    const Format* format = source.format != nullptr ? source.format : format_of_file(path);
    if (format != nullptr) formats.insert(format);
    if (source.format != nullptr && !file_extension(path).empty()) extensions.insert(file_extension(path));
  }

  bool is_of_its_kinds(std::string_view path) const {
    return formats.contains(format_of_file(path)) || extensions.contains(file_extension(path));
  }
};

Surroundings find_surroundings(const Schema& schema, const FileOrders& wanted) {
  Surroundings around;
  bool has_files = false;
  for (const std::vector<Contribution*>& of_file : wanted.contributions) {
    for (const Contribution* contribution : of_file) {
      if (schema.layers[contribution->layer].is_pack_data) continue;
      around.add_kind_of(contribution->path, *contribution->source);
      has_files = true;
    }
  }
  for (const Table& table : schema.tables) {
    for (const Source& source : table.sources) {
      for (const std::string& pattern : source.files) {
        for (const std::string& glob : expand_braces(pattern)) {
          around.add_folder_of(glob, table.ignore_case.files);
          // Of the formats that braces offer, a project reads those that it has.
          if (!has_files || !contains(pattern, "{")) around.add_kind_of(glob, source);
        }
      }
    }
  }
  return around;
}

bool is_ignored(const Schema& schema, const std::string& path_in_layer, const std::string& path) {
  return std::ranges::any_of(schema.ignore_files, [&](const std::string& written) {
    const std::string glob = resolve_path("", written);
    const auto matches = [&](const std::string& one) {
      return matches_path(glob, one) || matches_path(glob + "/**", one);
    };
    return matches(path_in_layer) || matches(relative_path(schema.folder, path));
  });
}

}  // namespace

void report_unselected(const Schema& schema, const FileOrders& wanted, Findings& findings) {
  FruitfulFiles fruitful(wanted);
  UnselectedNames in_project;
  for (std::size_t order = 0; order < wanted.orders.size(); ++order) {
    const Contribution& contribution = *wanted.contributions[order][0];
    if (schema.layers[contribution.layer].is_pack_data) continue;
    for (const auto& [what, occurrences] : contribution.unselected) {
      if (what.by == By::selector) in_project[what].add(occurrences);
      // A file that gives no record is told of as a whole.
      if (!fruitful.has(order) && what.by != By::object) continue;
      Finding& finding = report(findings, built_in::unselected, occurrences.first, describe(what));
      finding.item = what.by == By::selector ? what.selector + "=" + what.name : what.name;
      if (occurrences.count > 1)
        finding.with_note(Position::none, fmt::format("this file has {} such", occurrences.count));
    }
  }
  for (const auto& [what, occurrences] : in_project) {
    const std::string meant = occurrences.count == 1 ? meant_value(what, schema) : "";
    if (meant.empty()) continue;
    report(findings, built_in::unknown_field, occurrences.first,
           fmt::format("no table reads what has {}", quote(what.selector + "=" + what.name)))
        .with_help("did you mean " + quote(meant) + "?")
        .severity = Severity::warning;
  }
}

std::vector<Bystander> find_bystanders(const Schema& schema, const FileOrders& wanted,
                                       const std::vector<std::string>& own_files, FileFinder& finder) {
  const Surroundings around = find_surroundings(schema, wanted);
  std::map<std::string_view, std::size_t> opened;
  std::set<std::string> hiding;
  for (std::size_t order = 0; order < wanted.orders.size(); ++order) {
    opened.emplace(wanted.orders[order].path, order);
    for (const Reading& reading : wanted.orders[order].readings) {
      if (reading.table->patch == Table::Patch::file) hiding.insert(folded(reading.path_in_layer));
    }
  }
  std::vector<Bystander> bystanders;
  std::unordered_set<std::string> seen(own_files.begin(), own_files.end());
  seen.insert(schema.baseline);
  const auto consider = [&](const Layer& layer, const std::string& path_in_layer) {
    std::string path = resolve_path(layer.folder, path_in_layer);
    const auto read = opened.find(path);
    if ((read == opened.end() && (!around.is_of_its_kinds(path) || hiding.contains(folded(path_in_layer)))) ||
        file_name(path) == "tabard.yaml" || is_ignored(schema, path_in_layer, path) || !seen.insert(path).second)
      return;
    bystanders.push_back({std::move(path), read != opened.end() ? std::optional(read->second) : std::nullopt});
  };
  for (const Layer& layer : schema.layers) {
    if (layer.is_pack_data) continue;
    for (const auto& [glob, ignores_case] : around.globs) {
      for (const std::string& path : finder.find(layer.folder, glob, ignores_case)) consider(layer, path);
    }
  }
  return bystanders;
}

void report_unread_files(const Inventory& inventory, SourceSet& sources, Findings& findings) {
  FruitfulFiles fruitful(inventory.wanted);
  for (const auto& [path, order] : inventory.bystanders) {
    if (order && fruitful.has(*order)) continue;
    const SourceFile* file =
        order ? inventory.wanted.contributions[*order][0]->file : sources.add({.path = path, .is_unopened = true});
    report(findings, built_in::unread_file, file != nullptr ? file->start : Position::none,
           order ? "this file gives no table a record" : "no table reads this file")
        .with_help("give it to a table, or name it under `ignore_files`");
  }
}

void drop_followed_includes(const Database& database, const SourceSet& sources, Findings& findings) {
  std::erase_if(findings, [&](Finding& finding) {
    if (finding.rule != built_in::include.id || finding.item.empty()) return false;
    const std::string folder = parent_path(sources.file_at(finding.position)->path);
    return database.files.contains(resolve_path(folder, std::exchange(finding.item, "")));
  });
}

}  // namespace tabard
