#include "load/table_checks.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"
#include "database/value_text.h"

namespace tabard {
namespace {

// Calls `visit(record, value, type, field)` for the present values of the fields, at any depth, that pass `test`.
template <class Visit>
void for_values_of(const Database& database, const Table& table, const std::function<bool(const Field&)>& test,
                   Visit visit) {
  std::vector<const Field*> fields;
  for (const Field& field : table.shape->fields) {
    if (!field.is_computed() && holds_field(field, test)) fields.push_back(&field);
  }
  if (fields.empty()) return;
  for (Record* record : database[table].records) {
    for (const Field* outer : fields) {
      for_each_plain_value(
          (*record)[outer->index], *outer->type, *outer, [&](Value& value, const Type& type, const Field& field) {
            if (value.is_present() && !value.has(Value::removal) && &type == &field.type->innermost() && test(field))
              visit(*record, value, type, field);
          });
    }
  }
}

Finding& report_at(Findings& findings, const BuiltIn& kind, const Record& record, const Value& value,
                   const Field& field, std::string message) {
  Finding& finding = report(findings, kind, first_known(value.position, record.position), std::move(message));
  note_origin(finding, value, record);
  return attribute(finding, record, field.name);
}

struct Link {
  std::uint32_t to;
  const Value* value;
  const Field* field;
};

// A depth-first search with a stack of its own, since a chain may be as long as the table.
void report_cycles(const std::vector<Record*>& records, const std::vector<std::vector<Link>>& links,
                   Findings& findings) {
  enum class State : std::uint8_t { waiting, on_path, done };
  std::vector<State> states(records.size());
  std::vector<std::size_t> depths(records.size());
  std::vector<std::pair<std::uint32_t, std::size_t>> path;
  const auto enter = [&](std::uint32_t row) {
    states[row] = State::on_path;
    depths[row] = path.size();
    path.emplace_back(row, 0);
  };
  for (std::uint32_t start = 0; start < records.size(); ++start) {
    if (states[start] == State::waiting) enter(start);
    while (!path.empty()) {
      const auto [row, next] = path.back();
      if (next == links[row].size()) {
        states[row] = State::done;
        path.pop_back();
        continue;
      }
      const std::uint32_t to = links[row][path.back().second++].to;
      if (states[to] == State::waiting) {
        enter(to);
      } else if (states[to] == State::on_path) {
        std::vector<std::string> names;
        for (std::size_t i = depths[to]; i < path.size() && names.size() < 50; ++i)
          names.push_back(record_name(*records[path[i].first]));
        names.push_back(path.size() - depths[to] > 50 ? "..." : names[0]);
        const Link& link = links[to][path[depths[to]].second - 1];
        report_at(findings, built_in::reference_cycle, *records[to], *link.value, *link.field,
                  fmt::format("{} leads round in a circle: {}", quote(link.field->name), join(names, " -> ")));
      }
    }
  }
}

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

void index_unique_fields(Database& database, Findings& findings) {
  const auto is_unique = [](const Field& field) { return field.unique; };
  for (const Table& table : database.schema.tables) {
    std::map<const Field*, RecordIndex> nested;
    for (const Field& field : table.shape->fields) {
      if (field.unique) database.unique[&field];
    }
    for_values_of(
        database, table, is_unique, [&](Record& record, const Value& value, const Type& type, const Field& field) {
          RecordIndex& index = (field.owner == table.shape ? database.unique : nested)[&field];
          if (index.records.empty())
            index.keys = KeyIndex({table.ignore_case.keys || (type.is(TypeKind::reference) && ignores_case(type))});
          const std::uint32_t number = index.keys.add({&value, 1});
          if (number == index.records.size()) return index.records.push_back(&record);
          report_at(findings, built_in::duplicate_key, record, value, field,
                    fmt::format("{} must be unique, but {} already has {}", quote(field.name),
                                record_name(*index.records[number]), quote(to_text(value, type))))
              .with_note(index.keys.key(number)[0].position, "first used here");
        });
  }
}

void check_cycles(const Database& database, Findings& findings) {
  for (const Table& table : database.schema.tables) {
    std::map<std::uint32_t, std::vector<std::vector<Link>>> links_by_field;
    for_values_of(
        database, table, [](const Field& field) { return field.acyclic; },
        [&](const Record& record, const Value& value, const Type& type, const Field& field) {
          if (type.shape != table.shape) return;
          auto& links = links_by_field[field.id];
          links.resize(database[table].records.size());
          links[record.row].push_back({value.record->row, &value, &field});
        });
    for (const auto& [field, links] : links_by_field) report_cycles(database[table].records, links, findings);
  }
}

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
