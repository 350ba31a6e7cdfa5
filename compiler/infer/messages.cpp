#include "infer/messages.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/paths.h"
#include "base/text.h"
#include "infer/column.h"
#include "infer/globs.h"
#include "infer/printer.h"
#include "infer/words.h"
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

bool is_remark_column(std::string_view name) {
  return name.starts_with('_') || is_one_of(name, "comment comments note notes context description");
}

// The columns that are no language, of a sheet whose first column is the id. None if it is another kind of sheet.
std::vector<std::string> other_columns(const SurveyedFile& file) {
  if (file.sheets.size() != 1 || file.sheets[0].rows.empty()) return {};
  std::vector<std::string> others;
  std::size_t languages = 0;
  bool has_english = false;
  for (const Node& cell : *file.sheets[0].rows[0]) {
    if (others.empty() || is_remark_column(cell.name)) {
      others.emplace_back(cell.name);
      continue;
    }
    if (!is_language_tag(cell.name)) return {};
    ++languages;
    const auto has_word = [&](const Node* row) { return std::ranges::any_of(text_under(*row, cell.name), is_letter); };
    has_english = has_english || (is_english(cell.name) && std::ranges::any_of(file.sheets[0].rows, has_word));
  }
  return has_english && languages >= 2 ? others : std::vector<std::string>();
}

template <class Test>
Files files_where(const Survey& survey, Test test) {
  Files files;
  for (const SurveyedFile& file : survey.files) {
    if (test(file) && (files.empty() || file.format == files[0]->format)) files.push_back(&file);
  }
  return files;
}

// The sources of the table of messages, and where its fields lie in them if not under their own names.
class Overlay {
 public:
  Overlay(const Survey& survey, Draft& draft) : survey_(survey), draft_(draft) {}

  Messages find() {
    add_own_formats();
    add_sheets();
    if (sources_.empty()) add_maps();
    if (sources_.empty()) return {};
    if (sources_.size() == 1) draft_.messages = "    from: " + sources_[0] + "\n";
    if (sources_.size() > 1) draft_.messages = "    from:\n      - " + join(sources_, "\n      - ") + "\n";
    if (!ignored_.empty()) draft_.messages += "    ignore: " + yaml_texts(ignored_) + "\n";
    if (!fields_.empty()) draft_.messages += "    fields: {" + join(fields_, ", ") + "}\n";
    return std::move(messages_);
  }

 private:
  // Returns whether two files have the same message in one language, and so are of different catalogues.
  bool note_entries(const Files& files) {
    std::map<std::array<std::string_view, 3>, std::string_view> scopes;
    bool has_catalogues = false;
    for (const SurveyedFile* file : files) {
      for (const Node* entry = file->roots.empty() ? nullptr : file->roots[0]->first_child; entry != nullptr;
           entry = entry->next) {
        const std::string_view language = text_under(*entry, "language");
        const std::string_view context = text_under(*entry, "context");
        const std::string_view id = text_under(*entry, "id");
        const std::string_view scope = text_under(*entry, "scope");
        if (messages_.language.empty() && is_english(language)) messages_.language = language;
        if (language == messages_.language && context.empty()) messages_.ids.insert(id);
        if (scopes.try_emplace({language, context, id}, scope).first->second != scope) has_catalogues = true;
      }
    }
    return has_catalogues;
  }

  void add_own_formats() {
    Files files;
    std::vector<std::string_view> paths;
    std::set<std::string> extensions;
    for (const SurveyedFile& file : survey_.files) {
      if (!has_own_format(file)) continue;
      files.push_back(&file);
      paths.push_back(file.path);
      extensions.insert(file.path.substr(file.path.rfind('.') + 1));
    }
    if (files.empty()) return;
    if (note_entries(files)) {
      fields_.emplace_back("context: {from: scope}");
      ignored_.emplace_back("context");
      messages_.ids.clear();
    }

    // A new language has a folder beside that of the others.
    std::string folder = common_folder(paths);
    if (const std::string language(language_in_path(folder + "file")); !language.empty())
      folder.resize(("/" + folder).find("/" + language + "/"));
    const std::string all = join({extensions.begin(), extensions.end()}, ",");
    const std::string glob = folder + "**/*." + (extensions.size() > 1 ? "{" + all + "}" : all);
    DraftOptions source{{"files", yaml_text(glob)}};
    if (const std::vector<std::string> caches = caches_under(glob, survey_); !caches.empty())
      source.emplace_back("exclude", yaml_texts(caches));
    add(source, files);
  }

  void add_sheets() {
    Files files = files_where(survey_, [](const SurveyedFile& file) { return !other_columns(file).empty(); });
    if (files.empty()) return;
    const std::vector<std::string> kept = other_columns(*files[0]);
    std::erase_if(files, [&](const SurveyedFile* file) { return other_columns(*file) != kept; });
    for (const auto& [field, column] :
         {std::pair<std::string, std::string>{"language", "column"}, {"id", path_step(kept[0])}, {"text", "value"}}) {
      if (field != column)
        fields_.push_back(
            fmt::format("{}: {{from: {}}}", field, sources_.empty() ? yaml_text(column) : yaml_texts({field, column})));
    }
    ignored_.insert(ignored_.end(), kept.begin() + 1, kept.end());
    DraftOptions source = draft_source(files, {files[0]->format}, survey_);
    source.emplace_back("unpivot", yaml_texts(kept));
    add(source, files);
  }

  void add_maps() {
    const Files files = files_where(survey_, is_map_of_messages);
    if (files.empty() || (files.size() == 1 && !is_english(file_stem(files[0]->path)))) return;
    fields_ = {"language: {from: $file}", "id: {from: $key}", "text: {from: $text}"};
    for (const SurveyedFile* file : files) {
      if (!is_english(file_stem(file->path))) continue;
      messages_.language = file_stem(file->path);
      for (const Node& entry : *file->roots[0]) messages_.ids.insert(entry.name);
    }
    add(draft_source(files, {files[0]->format, "*"}, survey_), files);
  }

  void add(const DraftOptions& source, const Files& files) {
    sources_.push_back(source_text(source));
    draft_.message_files.insert(files.begin(), files.end());
  }

  const Survey& survey_;
  Draft& draft_;
  Messages messages_;
  std::vector<std::string> sources_, fields_, ignored_;
};

}  // namespace

Messages find_messages(const Survey& survey, Draft& draft) { return Overlay(survey, draft).find(); }

}  // namespace tabard
