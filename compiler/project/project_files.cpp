#include "project/project_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/file_finder.h"
#include "base/glob.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"
#include "project/keys.h"
#include "project/overlay.h"
#include "project/yielding.h"
#include "read/text_file.h"

namespace tabard {
namespace {

using FileSet = std::set<std::string>;

class ProjectLoader {
 public:
  ProjectLoader(const FileSystem& files, SourceSet& sources, Schema& schema, Findings& findings)
      : files_(files), sources_(sources), schema_(schema), findings_(findings), settings_(sources, findings) {
    result_.merged = schema.arena.make(Node{.kind = NodeKind::map});
  }

  ProjectFiles load(const ProjectRequest& request) {
    schema_.folder = request.folder;
    for (const std::string& pack : request.packs) {
      use(command_line_text("--pack", pack, sources_, schema_.arena), request.folder, "", command_line_packs_);
    }
    project_file_ = schema_.project_file = request.file;
    if (request.file.empty()) {
      schema_.folders.push_back(request.folder);
    } else {
      load_file(request.file, "", Position::none);
    }
    merge();
    if (!settings_.has_failed()) add_layers(request);
    for (const std::string& param : request.params) {
      if (!is_assignment(param)) set_param(param);
    }
    if (settings_.has_failed()) result_.merged = nullptr;
    return std::move(result_);
  }

 private:
  struct LoadedFile {
    Node* root;
    std::string path, pack;
    FileSet reach;
    // Those that were known when it was read.
    std::set<std::string> packs;
  };

  void merge() {
    std::vector<Node*> roots;
    roots.reserve(loaded_.size());
    for (const LoadedFile& file : loaded_) roots.push_back(file.root);
    yield_names(roots, schema_.arena);
    for (const LoadedFile& file : loaded_) {
      packs_ = file.packs;
      claim_names(*file.root, file.path, file.pack, file.reach);
      lay_over(*result_.merged, *file.root);
    }
  }

  // Returns the file itself and all that it uses.
  const FileSet& load_file(const std::string& path, const std::string& pack, Range used_at) {
    const auto [entry, is_new] = reach_.try_emplace(files_.real_path(path));
    FileSet& reach = entry->second;
    if (!is_new) return reach;
    if (++depth_ > limits::nesting)
      settings_.fail(built_in::limit, used_at, fmt::format("`use` is past the limit of {} levels", limits::nesting));
    reach.insert(path);
    schema_.files.push_back(path);
    const SourceFile* file = depth_ > limits::nesting
                                 ? nullptr
                                 : read_text_file(files_, path, format_named("yaml"), "", sources_, findings_);
    Node* root = file != nullptr ? read_document(*file, schema_.arena, findings_) : nullptr;
    if (root != nullptr && check_version(*root) && settings_.has_only(*root, keys::project, "a project file")) {
      check_repeated_keys(*root, settings_);
      if (path == project_file_) reach.insert(command_line_packs_.begin(), command_line_packs_.end());
      for (const Node* item : Settings::items(root->child("use"))) use(*item, parent_path(path), pack, reach);
      if (const Node* layers = root->child("layers"); layers != nullptr && path != project_file_) {
        settings_.fail(built_in::unknown_key, layers->name_position, "only the project itself sets `layers`");
      }
      expand_shorthands(*root, schema_.arena);
      loaded_.push_back({root, path, pack, reach, packs_});
    }
    --depth_;
    return reach;
  }

  bool check_version(const Node& root) {
    const Node* version = root.child("tabard");
    if (version == nullptr || version->text == "1") return true;
    settings_.fail(*version, "this program knows version 1 of the language, not " + quote(version->text))
        .with_help("write `tabard: 1`, or install a later tabard");
    return false;
  }

  void use(const Node& item, const std::string& folder, const std::string& pack, FileSet& reach) {
    const std::string text = settings_.text(&item);
    const auto take = [&](const std::string& path, const std::string& name) {
      const FileSet& used = load_file(path, name, item.position);
      if (&used != &reach) reach.insert(used.begin(), used.end());
    };
    const std::string name = text.ends_with("@1") ? text.substr(0, text.size() - 2) : text;
    const std::string built_in = std::string(built_in_packs) + name;
    const bool is_name = name.find_first_of("/\\.") == npos;
    const std::string path = is_name && files_.status(built_in + "/pack.yaml").kind == FileKind::file
                                 ? built_in
                                 : resolve_path(folder, text);
    if (path != built_in && !is_absolute(text) && refuse_letter_case(item, folder, path)) return;
    const std::string pack_folder = file_name(path) == "pack.yaml" ? parent_path(path) : path;
    if (files_.status(pack_folder + "/pack.yaml").kind == FileKind::file) {
      const bool is_new = !reach_.contains(files_.real_path(pack_folder + "/pack.yaml"));
      const std::string_view pack_name = file_name(pack_folder).substr(0, file_name(pack_folder).find('@'));
      packs_.emplace(pack_name);
      take(pack_folder + "/pack.yaml", std::string(pack_name));
      if (is_new && files_.status(pack_folder + "/data").kind == FileKind::folder)
        schema_.layers.push_back({pack_folder + "/data", true});
      return;
    }
    FileFinder finder(files_);
    std::vector<std::string> found = is_glob(text) ? finder.find(folder, text) : std::vector<std::string>();
    for (const std::string& searched : finder.folders()) schema_.folders.push_back(searched);
    if (files_.status(path).kind == FileKind::file) found = {text};
    for (const std::string& file : found) take(resolve_path(folder, file), pack);
    if (!found.empty() || text.empty()) return;
    if (is_name)
      return settings_.fail_unknown(item, "pack", text, names_of(finder.entries(std::string(built_in_packs))));
    settings_.fail(built_in::unknown_name, item.position,
                   "there is no file, and no folder with a `pack.yaml`, at " + quote(text));
  }

  bool refuse_letter_case(const Node& item, const std::string& folder, const std::string& path) {
    const std::optional<std::string> spelt = spellings_.respelling(folder, path);
    if (!spelt) return false;
    settings_.fail(built_in::unknown_name, item.position, "there is no " + quote(item.text) + " in that letter case")
        .with_help(Help::respelling(item.text, relative_path(folder, *spelt)));
    return true;
  }

  // Notes which file introduces each name. Only a file that uses that one may state the name again.
  void claim_names(Node& root, const std::string& path, const std::string& pack, const FileSet& reach) {
    for (const std::string_view section :
         {"enums", "flags", "types", "tables", "params", "functions", "chains", "rules", "charts"}) {
      const Node& entries = settings_.entries(root.child(section));
      for (Node* entry = entries.first_child; entry != nullptr; entry = entry->next) {
        if (section == "rules" && !claim_rule(*entry, pack)) continue;
        if (section == "params" && entry->child("default") != nullptr &&
            !result_.first_defaults.contains(entry->name)) {
          result_.first_defaults.emplace(entry->name, copy_tree(*entry->child("default"), schema_.arena));
        }
        const auto owner = owners_.try_emplace({section, entry->name}, path, entry->name_position).first->second;
        if (reach.contains(owner.first)) continue;
        settings_
            .fail(built_in::duplicate_name, entry->name_position,
                  quote(entry->name) + " is introduced by two files that are used side by side")
            .with_note(owner.second, "also introduced here")
            .with_help("rename one; or, to change the other, `use` it from this file");
      }
    }
  }

  // Gives a pack's rule its prefix. False for an override of another's rule, which introduces nothing.
  bool claim_rule(Node& rule, const std::string& pack) {
    const std::size_t slash = rule.name.find('/');
    if (slash == npos && !pack.empty()) rule.name = schema_.arena.copy(pack + "/" + std::string(rule.name));
    if (find_built_in(rule.name) != nullptr) return false;
    if (owners_.contains({"rules", rule.name})) return slash == npos;
    const std::string prefix(rule.name.substr(0, slash));
    const bool is_anothers =
        slash != npos && prefix != pack &&
        (packs_.contains(prefix) || prefix == "data" || prefix == "syntax" || prefix == "schema" || prefix == "rule");
    const auto is_misspelt_require = [](const Node& entry) { return is_near_miss(entry.name, "require"); };
    bool has_require = rule.child("for") != nullptr;
    for (const Node& entry : rule) has_require = has_require || is_misspelt_require(entry);
    if (has_require && !is_anothers) return true;
    Suggestion suggestion(rule.name);
    Help help;
    for (const std::string& id : schema_.rule_ids()) suggestion.consider(id);
    for (const auto& [name, owner] : owners_) {
      if (name.first == "rules") suggestion.consider(name.second);
      if (name.first == "rules" && file_name(name.second) == rule.name) help = Help::respelling(rule.name, name.second);
    }
    if (help.text.empty()) help = suggestion.help();
    settings_
        .fail(built_in::unknown_name, rule.name_position,
              fmt::format("there is no rule {} to change", quote(rule.name)))
        .with_help(help.text.empty() && !is_anothers ? "a new rule needs `require`" : help);
    return false;
  }

  void add_layers(const ProjectRequest& request) {
    for (const std::string& layer : request.layers) schema_.layers.push_back({layer});
    if (!request.layers.empty()) return;
    const std::vector<const Node*> layers = Settings::items(result_.merged->child("layers"));
    if (layers.empty()) schema_.layers.push_back({request.folder});
    for (const Node* layer : layers) {
      const std::string folder = resolve_path(request.folder, settings_.text(layer));
      const std::optional<std::string> spelt =
          is_absolute(layer->text) ? std::nullopt : spellings_.respelling(request.folder, folder);
      if (spelt || files_.status(folder).kind != FileKind::folder) {
        settings_.fail(*layer, "there is no folder " + quote(layer->text))
            .with_help(Help::respelling(layer->text, spelt ? relative_path(request.folder, *spelt) : ""));
      }
      if (std::ranges::count(schema_.layers, folder, &Layer::folder) > 0)
        settings_.fail(*layer, "this layer is listed twice");
      schema_.layers.push_back({folder});
    }
  }

  void set_param(std::string_view setting) {
    const Node& text = command_line_text("--set", setting, sources_, schema_.arena);
    const std::size_t equals = setting.find('=');
    if (settings_.has_failed()) return;
    if (equals == npos) {
      settings_.fail(text, "`--set` takes `NAME=VALUE`");
      return;
    }
    Node* params = find_child(*result_.merged, "params");
    Node* param = params != nullptr ? find_child(*params, trim(setting.substr(0, equals))) : nullptr;
    if (param == nullptr && contains(setting.substr(0, equals), ".")) {
      settings_
          .fail(built_in::unknown_name, text.position, "there is no param " + quote(trim(setting.substr(0, equals))))
          .with_help("a record's value is set as `TABLE[KEY].FIELD=VALUE`");
      return;
    }
    if (param == nullptr) {
      std::vector<std::string> known;
      for (const Node& other : settings_.entries(params)) known.emplace_back(other.name);
      return settings_.fail_unknown(text, "param", trim(setting.substr(0, equals)), known);
    }
    const std::string_view written = text.text.substr(equals + 1);
    Node* value =
        schema_.arena.make(Node{.text = written, .position = {advance(text.position, equals + 1), written.size()}});
    if (written == "null") value->kind = NodeKind::null;
    if (written.starts_with('[') || written.starts_with('{')) {
      value = read_document(
          *sources_.add({.path = "<--set>", .format = &format_named("yaml"), .text = std::string(written)}),
          schema_.arena, findings_);
    }
    if (value == nullptr) return;
    value->name = "default";
    Node change{.kind = NodeKind::map};
    ChildAppender(change).add(value);
    lay_over(*param, change);
  }

  const FileSystem& files_;
  FileFinder spellings_{files_};
  SourceSet& sources_;
  Schema& schema_;
  Findings& findings_;
  Settings settings_;
  ProjectFiles result_;
  std::string project_file_;
  std::size_t depth_ = 0;
  FileSet command_line_packs_;
  std::set<std::string> packs_;
  // Each comes after all that it uses.
  std::vector<LoadedFile> loaded_;
  std::map<std::string, FileSet> reach_;
  // By section and name: the file that introduced it, and where.
  std::map<std::pair<std::string_view, std::string_view>, std::pair<std::string, Range>> owners_;
};

}  // namespace

ProjectFiles read_project_files(const ProjectRequest& request, const FileSystem& files, SourceSet& sources,
                                Schema& schema, Findings& findings) {
  return ProjectLoader(files, sources, schema, findings).load(request);
}

const Node& command_line_text(std::string_view name, std::string_view text, SourceSet& sources, Arena& arena) {
  text = text.substr(0, find_invalid_utf8(text));
  const SourceFile* file = sources.add({.path = fmt::format("<{}>", name), .text = std::string(text)});
  return *arena.make(Node{.text = file->text, .position = {file->start, file->text.size()}});
}

}  // namespace tabard
