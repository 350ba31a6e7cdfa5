#include "infer/survey.h"

#include <algorithm>

#include "base/file_finder.h"
#include "base/glob.h"
#include "base/paths.h"
#include "base/pattern.h"
#include "base/text.h"
#include "infer/remarks.h"
#include "read/text_file.h"
#include "read/unity/unity.h"

namespace tabard {
namespace {

bool has_entry(const std::vector<FolderEntry>& entries, std::string_view glob) {
  return std::ranges::any_of(entries, [&](const FolderEntry& entry) { return matches_name(glob, entry.name); });
}

// Those that are hidden, as `.godot` is, no wildcard enters anyway. A `Library` of books is content.
bool is_cache(const std::string& name, const std::vector<FolderEntry>& beside, const std::vector<FolderEntry>& inside) {
  if (name == "node_modules" || has_entry(inside, "{.gdignore,CMakeCache.txt,CACHEDIR.TAG,PackageCache,ArtifactDB}"))
    return true;
  if (has_entry(beside, "*.uproject")) return matches_name("{Binaries,DerivedDataCache,Intermediate,Saved}", name);
  return has_entry(beside, "Assets") &&
         matches_name("{Library,Temp,Logs,obj,Packages,ProjectSettings,UserSettings,Build,Builds}", name);
}

void avoid_caches(const std::string& folder, const std::string& prefix, FileFinder& finder, Survey& survey) {
  const std::vector<FolderEntry>& entries = finder.entries(folder);
  for (const FolderEntry& entry : entries) {
    if (!entry.is_folder || entry.is_link || entry.name.starts_with('.')) continue;
    const std::string path = resolve_path(folder, entry.name);
    if (is_cache(entry.name, entries, finder.entries(path))) {
      finder.avoid(path);
      survey.caches.push_back(prefix + entry.name);
    } else {
      avoid_caches(path, prefix + entry.name + "/", finder, survey);
    }
  }
}

bool belongs_to_a_tool(std::string_view path) {
  return matches_name(
      "{tabard.yaml,tabard-baseline.json,package.json,package-lock.json,tsconfig*.json,*.schema.json,Cargo.toml,"
      "pyproject.toml,pom.xml,"
      "gradle*.properties,crowdin.yml,desktop.ini,plugin.cfg,export_presets.cfg,*.pot}",
      file_name(path));
}

ReadReport read_trees(const SourceFile& source, const SheetOptions& options, Arena& arena, const std::string& path,
                      Nodes& nodes) {
  static const Path whole{"."};
  const Request request{.records = source.format->is_sheet() ? nullptr : &whole, .sheet = &options, .path = path};
  const auto take = [&](std::size_t /*request*/, const Node& node) { nodes.push_back(copy_tree(node, arena)); };
  ReadReport report = read_records(source, {&request, 1}, {take, [&] { nodes.clear(); }});
  if (report.failed) nodes.clear();
  return report;
}

ReadReport read_sheet(const SourceFile& source, SurveyedFile& file, Arena& arena, SurveyedSheet& sheet) {
  SheetOptions options{sheet.name};
  ReadReport report;
  const auto read = [&] {
    sheet.rows.clear();
    report = read_trees(source, options, arena, file.path, sheet.rows);
  };
  read();
  if (source.sheets.empty() && has_comment_rows(sheet.rows)) {
    file.has_comment_rows = true;
    options.comment = "#";
    read();
  }
  const std::size_t remarks = count_remark_rows(sheet.rows);
  const std::size_t records = sheet.rows.size() - remarks;
  // `skip` counts empty rows too.
  for (options.skip = remarks; sheet.rows.size() > records && options.skip < remarks + 5; ++options.skip) {
    sheet.skip = options.skip;
    read();
  }
  return report;
}

ReadReport read_file(const SourceFile& source, Arena& arena, SurveyedFile& file) {
  if (!source.format->is_sheet()) {
    ReadReport report = read_trees(source, {}, arena, file.path, file.roots);
    if (!report.failed || source.format->name != "json") return report;
    SourceFile relaxed = source;
    relaxed.format = &format_named("json5");
    file.is_relaxed = !read_trees(relaxed, {}, arena, file.path, file.roots).failed;
    return report;
  }
  for (std::size_t i = 0; i < std::max<std::size_t>(source.sheets.size(), 1); ++i) {
    if (!source.sheets.empty() && source.sheets[i].is_hidden) continue;
    SurveyedSheet& sheet =
        file.sheets.emplace_back(SurveyedSheet{source.sheets.size() > 1 ? source.sheets[i].name : ""});
    if (ReadReport report = read_sheet(source, file, arena, sheet); report.failed) return report;
  }
  return {};
}

// Where the game's JSON is of a relaxed dialect, many files show it. One with a missing comma has a fault.
void settle_dialect(Survey& survey, Findings& dialect, Findings& findings) {
  const auto json_files = static_cast<std::size_t>(
      std::ranges::count_if(survey.files, [](const SurveyedFile& file) { return file.format->name == "json"; }));
  const bool is_lone_slip = dialect.size() == 1 && (json_files > 3 || contains(dialect[0].message, "is missing"));
  if (!is_lone_slip && dialect.size() * 10 >= json_files) return;
  for (SurveyedFile& file : survey.files) {
    if (std::exchange(file.is_relaxed, false)) file.state = SurveyedFile::State::malformed;
  }
  append(findings, std::move(dialect));
}

void note_words(const Node& node, Survey& survey) {
  ++survey.name_counts[node.name];
  if (contains(node.text, ":") && !contains(node.text, " ")) survey.qualified_texts.insert(node.text);
  for (const Node& child : node) note_words(child, survey);
}

void note_engine_file(const std::string& folder, const std::string& path, const FileSystem& files, Survey& survey) {
  if (file_name(path) == "project.godot") survey.resource_root = path.substr(0, path.rfind('/') + 1);
  if (!path.ends_with(".meta")) return;
  if (const Result<std::string> script =
          path.ends_with(".cs.meta") ? files.read(resolve_path(folder, path.substr(0, path.size() - 5))) : Failure{}) {
    static const Pattern declaration = *Pattern::compile(R"(\b(?:float|double)\s+(\w+)\s*[;=])");
    for (const std::string_view name : declaration.find_all(*script)) survey.real_names.emplace(name);
    static const Pattern list = *Pattern::compile(R"(((?:\w+\[\]|List<\w+>)\s+\w+)\s*[;=])");
    static const Pattern word = *Pattern::compile(R"(\w+)");
    for (const std::string_view written : list.find_all(*script)) {
      const std::vector<std::string_view> words = word.find_all(written);
      survey.list_names.emplace(words.back(), words[words.size() - 2]);
    }
  }
  const Result<std::string> meta = files.read(resolve_path(folder, path));
  if (!meta || guid_in_meta(*meta).empty()) return;
  if (!survey.guids.emplace(guid_in_meta(*meta), path.substr(0, path.size() - 5)).second)
    survey.has_copied_guids = true;
}

}  // namespace

Survey survey_folder(const std::string& folder, const FileSystem& files, SourceSet& sources, Findings& findings) {
  Survey survey;
  FileFinder finder(files);
  avoid_caches(folder, "", finder, survey);
  Findings dialect;
  for (const std::string& path : finder.find(folder, "**/*")) {
    survey.paths.insert(path);
    note_engine_file(folder, path, files, survey);
    const Format* format = format_of_file(path);
    if (format == nullptr || format->is_code() || belongs_to_a_tool(path) || path.find_first_of("{}*") != npos)
      continue;

    SurveyedFile& file = survey.files.emplace_back(SurveyedFile{path, format});
    Findings found;
    const SourceFile* source = read_text_file(files, resolve_path(folder, path), *format, "", sources, found);
    if (source == nullptr) {
      const bool is_binary = found[0].rule == built_in::binary.id;
      file.state = is_binary ? SurveyedFile::State::binary : SurveyedFile::State::malformed;
      if (is_binary) found[0].severity = Severity::note;
      append(findings, std::move(found));
    } else if (ReadReport report = read_file(*source, survey.arena, file); report.failed) {
      if (!file.is_relaxed) file.state = SurveyedFile::State::malformed;
      append(file.is_relaxed ? dialect : findings, std::move(report.findings));
    }
  }
  settle_dialect(survey, dialect, findings);
  for (const SurveyedFile& file : survey.files) {
    for (const Node* root : file.roots) note_words(*root, survey);
  }
  return survey;
}

}  // namespace tabard
