#include "infer/inference.h"

#include <algorithm>

#include "infer/globs.h"
#include "infer/grouping.h"
#include "infer/keys.h"
#include "infer/shapes.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

DraftOptions source_of_unity_files(const Survey& survey) {
  std::vector<std::string_view> paths;
  paths.reserve(survey.guids.size());
  for (const auto& [guid, path] : survey.guids) paths.push_back(path);
  const std::string glob = common_folder(paths) + "**/*.meta";
  DraftOptions source{{"files", yaml_text(glob)}, {"format", "unity"}};
  if (const std::vector<std::string> caches = caches_under(glob, survey); !caches.empty())
    source.emplace_back("exclude", yaml_texts(caches));
  return source;
}

// Where some files are lists and others lone records, a second source takes those that have an id at their top.
std::vector<DraftOptions> sources_of(const DraftTable& table, const Survey& survey) {
  std::vector<DraftOptions> sources{draft_source(table.files, table.place, survey)};
  for (std::size_t i = 0; i < table.records.size() && table.place.records.empty(); ++i) {
    if (std::ranges::count(table.files[i]->roots, table.records[i]) == 0) continue;
    sources.push_back(sources[0]);
    sources[1].emplace_back("records", yaml_text(".[" + std::string(id_name_of(*table.records[i])) + "]"));
    break;
  }
  return sources;
}

// In Unity, a game's data is in the assets of its own scripts. Its prefabs hold some, and those of packages none.
double importance_of(const DraftTable& table, const Survey& survey) {
  if (table.place.format->name != "unity") return 1;
  if (!survey.guids.contains(text_under(*table.records[0], tag_name))) return 0.01;
  return table.key.empty() ? 0.2 : 1;
}

// A table that others refer to is worth more than its records say.
void pass_weight_on(const DraftShape& shape, std::map<const DraftTable*, double>& gains) {
  for (const DraftVariant& variant : shape.variants) pass_weight_on(*variant.shape, gains);
  for (const DraftField& field : shape.fields) {
    if (field.type.shape != nullptr) pass_weight_on(*field.type.shape, gains);
    for (const DraftReference* reference : {&field.type.reference, &field.type.keys}) {
      for (const DraftTable* table : reference->tables)
        gains[table] = std::max(gains[table], field.weight < essential ? field.weight : 0);
    }
  }
}

}  // namespace

std::optional<PrintedProject> infer_project(Survey& survey) {
  Draft draft;
  Messages messages = find_messages(survey, draft);
  std::set<std::string> taken{"params", "string", "int", "real", "bool", "dice", "asset"};
  if (!draft.messages.empty()) taken.insert("messages");
  if (!survey.guids.empty()) {
    taken.insert("files");
    draft.unity_files = source_of_unity_files(survey);
  }
  draft.tables = group_into_tables(find_record_sets(survey, draft.message_files), taken);
  if (draft.tables.empty() && draft.messages.empty()) return std::nullopt;

  for (DraftTable& table : draft.tables) find_key_and_parents(table, survey);
  References references(draft, survey, std::move(messages));
  std::map<const DraftTable*, double> gains;
  std::size_t number = 0;
  for (DraftTable& table : draft.tables) {
    // Of two that weigh the same, the first is kept.
    table.importance = importance_of(table, survey) * (1 - (1e-5 * static_cast<double>(number++)));
    table.sources = sources_of(table, survey);
    infer_shape(table, references, survey);
    pass_weight_on(table.shape, gains);
  }
  for (DraftTable& table : draft.tables)
    table.weight = std::max(table.importance * table_weight * static_cast<double>(table.records.size()), gains[&table]);
  return print_project(draft, survey);
}

}  // namespace tabard
