#include "load/passed_over.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/glob.h"
#include "base/invariant.h"
#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"

namespace tabard {
namespace {

using By = Unselected::By;

std::set<std::string_view> files_with_records(const std::vector<Contribution>& contributions) {
  std::set<std::string_view> paths;
  for (const Contribution& contribution : contributions) {
    if (contribution.has_records) paths.insert(contribution.path);
  }
  return paths;
}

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

Surroundings find_surroundings(const Schema& schema, const std::vector<Contribution>& contributions) {
  Surroundings around;
  bool has_files = false;
  for (const Contribution& contribution : contributions) {
    if (schema.layers[contribution.layer].is_pack_data) continue;
    around.add_kind_of(contribution.path, *contribution.source);
    has_files = true;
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

void report_unselected(const Schema& schema, const std::vector<Contribution>& contributions, Findings& findings) {
  const std::set<std::string_view> fruitful = files_with_records(contributions);
  UnselectedNames in_project;
  for (const Contribution& contribution : contributions) {
    if (schema.layers[contribution.layer].is_pack_data) continue;
    for (const auto& [what, occurrences] : contribution.unselected) {
      if (what.by == By::selector) in_project[what].add(occurrences);
      // A file that gives no record is told of as a whole.
      if (!fruitful.contains(contribution.path) && what.by != By::object) continue;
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

void report_unread_files(const Schema& schema, const std::vector<Contribution>& contributions,
                         const std::vector<std::string>& own_files, FileFinder& finder, SourceSet& sources,
                         Findings& findings) {
  const Surroundings around = find_surroundings(schema, contributions);
  const std::set<std::string_view> fruitful = files_with_records(contributions);
  std::map<std::string_view, const SourceFile*> opened;
  std::set<std::string> hiding;
  for (const Contribution& contribution : contributions) {
    opened.emplace(contribution.path, contribution.file);
    if (contribution.table->patch == Table::Patch::file) hiding.insert(folded(contribution.path_in_layer));
  }
  std::set<std::string> seen(own_files.begin(), own_files.end());
  seen.insert(schema.baseline);
  const auto consider = [&](const Layer& layer, const std::string& path_in_layer) {
    const std::string path = resolve_path(layer.folder, path_in_layer);
    const auto read = opened.find(path);
    if (fruitful.contains(path) ||
        (read == opened.end() && (!around.is_of_its_kinds(path) || hiding.contains(folded(path_in_layer)))) ||
        file_name(path) == "tabard.yaml" || is_ignored(schema, path_in_layer, path) || !seen.insert(path).second)
      return;
    const SourceFile* file = read != opened.end() ? read->second : sources.add({.path = path, .is_unopened = true});
    report(findings, built_in::unread_file, file != nullptr ? file->start : Position::none,
           read != opened.end() ? "this file gives no table a record" : "no table reads this file")
        .with_help("give it to a table, or name it under `ignore_files`");
  };
  for (const Layer& layer : schema.layers) {
    if (layer.is_pack_data) continue;
    for (const auto& [glob, ignores_case] : around.globs) {
      for (const std::string& path : finder.find(layer.folder, glob, ignores_case)) consider(layer, path);
    }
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
