#include "infer/messages.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "infer/column.h"
#include "infer/globs.h"
#include "infer/printer.h"
#include "read/language_tag.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

using Files = std::vector<const SurveyedFile*>;

bool is_english(std::string_view language) {
  const std::string name = lower(language);
  return name == "en" || name == "en-us" || name == "en_us";
}

bool has_own_format(const SurveyedFile& file) { return file.format->name == "po" || file.format->name == "fluent"; }

// `de.json`, with a text for each id.
bool is_map_of_messages(const SurveyedFile& file) {
  if (file.roots.size() != 1 || file.roots[0]->kind != NodeKind::map || !is_language_tag(file_stem(file.path)))
    return false;
  for (const Node& entry : *file.roots[0]) {
    if (entry.is_container()) return false;
  }
  return true;
}

// The columns that are no language, of a sheet whose first column is the id. None if it is another kind of sheet.
std::vector<std::string> other_columns(const SurveyedFile& file) {
  if (file.sheets.size() != 1 || file.sheets[0].rows.empty()) return {};
  std::vector<std::string> others;
  std::size_t languages = 0;
  bool has_english = false;
  for (const Node& cell : *file.sheets[0].rows[0]) {
    const bool is_language = !others.empty() && is_language_tag(cell.name);
    languages += is_language ? 1 : 0;
    has_english = has_english || (is_language && is_english(cell.name));
    if (!is_language) others.emplace_back(cell.name);
  }
  return has_english && languages >= 2 && others.size() <= 3 ? others : std::vector<std::string>();
}

template <class Test>
Files files_where(const Survey& survey, Test test) {
  Files files;
  for (const SurveyedFile& file : survey.files) {
    if (test(file) && (files.empty() || file.format == files[0]->format)) files.push_back(&file);
  }
  return files;
}

Messages read_own_formats(const Survey& survey, Draft& draft) {
  Messages messages;
  std::vector<std::string_view> paths;
  std::set<std::string> extensions;
  for (const SurveyedFile& file : survey.files) {
    if (!has_own_format(file)) continue;
    draft.message_files.insert(&file);
    paths.push_back(file.path);
    extensions.insert(file.path.substr(file.path.rfind('.') + 1));
    for (const Node* entry = file.roots.empty() ? nullptr : file.roots[0]->first_child; entry != nullptr;
         entry = entry->next) {
      const std::string_view language = text_under(*entry, "language");
      if (messages.language.empty() && is_english(language)) messages.language = language;
      if (language == messages.language && entry->child("context") == nullptr)
        messages.ids.insert(text_under(*entry, "id"));
    }
  }

  // A new language has a folder beside that of the others.
  std::string folder = common_folder(paths);
  if (const std::string language(language_in_path(folder + "file")); !language.empty())
    folder.resize(("/" + folder).find("/" + std::string(language) + "/"));
  const std::string all = join({extensions.begin(), extensions.end()}, ",");
  const std::string glob = folder + "**/*." + (extensions.size() > 1 ? "{" + all + "}" : all);
  DraftOptions source{{"files", yaml_text(glob)}};
  if (const std::vector<std::string> caches = caches_under(glob, survey); !caches.empty())
    source.emplace_back("exclude", yaml_texts(caches));
  draft.messages = "    from: " + source_text(source) + "\n";
  return messages;
}

}  // namespace

Messages find_messages(const Survey& survey, Draft& draft) {
  if (std::ranges::any_of(survey.files, has_own_format)) return read_own_formats(survey, draft);

  Messages messages;
  Files files = files_where(survey, is_map_of_messages);
  if (files.size() > 1 || (files.size() == 1 && is_english(file_stem(files[0]->path)))) {
    draft.messages = fmt::format(
        "    from: {}\n    fields: {{language: {{from: $file}}, id: {{from: $key}}, text: {{from: $text}}}}\n",
        source_text(draft_source(files, {files[0]->format, "*"}, survey)));
    for (const SurveyedFile* file : files) {
      if (!is_english(file_stem(file->path))) continue;
      messages.language = file_stem(file->path);
      for (const Node& entry : *file->roots[0]) messages.ids.insert(entry.name);
    }
  } else if (files = files_where(survey, [](const SurveyedFile& file) { return !other_columns(file).empty(); });
             !files.empty()) {
    const std::vector<std::string> kept = other_columns(*files[0]);
    std::erase_if(files, [&](const SurveyedFile* file) { return other_columns(*file) != kept; });
    DraftOptions source = draft_source(files, {files[0]->format}, survey);
    source.emplace_back("unpivot", yaml_texts(kept));
    draft.messages = fmt::format(
        "    from: {}\n    unknown: ignore\n    fields: {{language: {{from: column}}, id: {{from: {}}}, text: {{from: "
        "value}}}}\n",
        source_text(source), yaml_text(path_step(kept[0])));
  }
  draft.message_files = {files.begin(), files.end()};
  return messages;
}

}  // namespace tabard
