#include "infer/record_sets.h"

#include <algorithm>
#include <iterator>

#include "base/paths.h"
#include "base/text.h"
#include "infer/sorts.h"
#include "infer/words.h"

namespace tabard {
namespace {

using Form = Place::Form;
using Sets = std::vector<RecordSet>;

bool shares_a_name(const Node& one, const Node& other) {
  const Counts names = count_names({&one});
  return std::ranges::any_of(count_names({&other}), [&](const auto& entry) { return names.contains(entry.first); });
}

// Most are like the one before.
bool are_alike(const Nodes& nodes) {
  std::size_t alike = 0;
  for (std::size_t i = 1; i < nodes.size(); ++i) alike += shares_a_name(*nodes[i - 1], *nodes[i]) ? 1 : 0;
  return alike * 2 >= nodes.size();
}

std::map<std::string_view, Nodes> elements_by_name(const Node& parent) {
  std::map<std::string_view, Nodes> by_name;
  for (const Node& child : parent) {
    if (child.kind == NodeKind::element) by_name[child.name].push_back(&child);
  }
  return by_name;
}

bool is_wrapper(const Node& element) {
  bool wraps = element.first_child != nullptr;
  for (const Node& child : element)
    wraps = wraps && child.kind == NodeKind::element && child.name == element.first_child->name && has_parts(child);
  return wraps;
}

// `<axe/><bow/><club/>`, each named for its key.
Nodes named_elements(const Node& parent) {
  Nodes nodes;
  for (const Node& child : parent) {
    if (child.kind != NodeKind::element) continue;
    if (!has_parts(child) || is_wrapper(child) || !id_of(child, Form::items).empty()) return {};
    nodes.push_back(&child);
  }
  const bool are_distinct = nodes.size() >= 4 && elements_by_name(parent).size() == nodes.size();
  return are_distinct && count_names(nodes).size() > 1 && are_alike(nodes) ? nodes : Nodes();
}

// Elements that repeat are records. One that stands alone and only wraps others is looked into.
void add_elements(const SurveyedFile& file, const Node& parent, const std::string& path, Sets& sets) {
  if (Nodes named = named_elements(parent); !named.empty()) {
    sets.push_back({&file, {file.format, path + "/*", "", Form::entries}, plural(parent.name), std::move(named)});
    return;
  }
  for (const auto& [name, nodes] : elements_by_name(parent)) {
    const std::string inner = path + "/" + path_step(name);
    if (nodes.size() == 1 && is_wrapper(*nodes[0])) {
      add_elements(file, *nodes[0], inner, sets);
    } else if (std::ranges::any_of(nodes, [](const Node* node) { return has_parts(*node); })) {
      sets.push_back({&file, {file.format, inner}, plural(name), nodes});
    }
  }
}

void add_collection(const SurveyedFile& file, const Node& node, const std::string& name, std::string path, Sets& sets) {
  const bool is_map = node.kind == NodeKind::map;
  const bool has_sections = file.format->name == "ini";
  Nodes records;
  std::size_t others = 0;
  for (const Node& item : node) {
    if (item.kind == NodeKind::map) records.push_back(&item);
    if (item.kind != NodeKind::map && item.kind != NodeKind::null && !has_sections) ++others;
  }
  if (records.empty() || (others > 0 && (is_map || !is_lone(others, records.size())))) return;
  if (is_map && !are_alike(records) && !(has_sections && records.size() > 5)) return;
  if (is_map && !has_sections) path += path.empty() ? "*" : "/*";
  sets.push_back({&file, {file.format, path, "", is_map ? Form::entries : Form::items}, name, std::move(records)});
}

// What a root holds, if it is not a record itself.
Sets sets_inside(const SurveyedFile& file, const Node& root) {
  Sets sets;
  const std::string stem(file_stem(file.path));
  if (root.kind == NodeKind::element) {
    add_elements(file, root, path_step(root.name), sets);
    return sets;
  }
  add_collection(file, root, stem, "", sets);
  if (!sets.empty() || root.kind != NodeKind::map) return sets;
  for (const Node& entry : root) {
    if (!entry.name.empty() && !contains(entry.name, "`"))
      add_collection(file, entry, std::string(entry.name), path_step(entry.name), sets);
  }
  // A key such as `Body` says less than the file's name.
  if (sets.size() == 1 && !sets[0].name.ends_with('s')) sets[0].name = stem;
  return sets;
}

RecordSet as_one_record(const SurveyedFile& file, const Node& root) {
  if (root.kind == NodeKind::element)
    return {&file, {file.format, path_step(root.name), "", Form::file}, plural(root.name), {&root}};
  return {&file, {file.format, ".", "", Form::file}, std::string(file_stem(file.path)), {&root}};
}

// It has an id or a name, or most of its elements stand alone, as fields do.
bool looks_like_record(const Node& root) {
  if (!id_of(root, Form::items).empty()) return true;
  const auto by_name = elements_by_name(root);
  const auto fields = static_cast<std::size_t>(std::ranges::count_if(
      by_name, [](const auto& entry) { return entry.second.size() == 1 && !is_wrapper(*entry.second[0]); }));
  return fields >= 3 && fields * 2 > by_name.size() && named_elements(root).empty();
}

// A root, and what it would give as a holder of records.
struct Candidate {
  const SurveyedFile* file;
  const Node* root;
  Sets inside;
  bool is_record = false;
};

bool is_record_among(const Candidate& candidate, std::size_t neighbours) {
  const Node& root = *candidate.root;
  if (!has_parts(root)) return false;
  std::size_t values = 0;
  for (const Node& child : root) values += child.is_container() || has_parts(child) ? 0 : 1;
  const auto outnumbers_values = [&](const RecordSet& set) {
    return set.records.size() > std::max<std::size_t>(values, 1);
  };
  // `<items name="base">` is no record if it is the only one of its kind, and holds more records than values.
  if (looks_like_record(root)) return neighbours > 1 || std::ranges::none_of(candidate.inside, outnumbers_values);
  if (candidate.inside.empty()) return true;
  const auto has_ids = [](const RecordSet& set) { return !id_of(*set.records[0], Form::items).empty(); };
  const auto is_short = [](const RecordSet& set) { return set.place.form == Form::items && set.records.size() <= 5; };
  return root.kind != NodeKind::element && neighbours > 1 &&
         (values > 0 || (neighbours > 4 && std::ranges::all_of(candidate.inside, is_short))) &&
         (!name_of_sort(root).empty() || std::ranges::none_of(candidate.inside, has_ids));
}

// Roots of one kind have the same name, or start with the same key.
std::pair<const Format*, std::string_view> kind_of(const Candidate& one) {
  const Node* first = one.root->first_child;
  return {one.file->format, one.root->kind == NodeKind::element || first == nullptr ? one.root->name : first->name};
}

// A file that happens to look like a holder is a record if most of its kind, or in its folder, are.
void add_documents(std::vector<Candidate>& candidates, Sets& sets) {
  struct Votes {
    std::size_t all = 0, records = 0;
    bool are_for_records() const { return all > 2 && records * 3 >= all * 2; }
  };
  std::map<std::pair<const Format*, std::string_view>, Votes> by_kind;
  std::map<std::string, Votes> by_folder;
  for (const Candidate& one : candidates) ++by_kind[kind_of(one)].all;
  for (Candidate& one : candidates) {
    Votes& folder = by_folder[parent_path(one.file->path)];
    one.is_record = is_record_among(one, by_kind[kind_of(one)].all);
    by_kind[kind_of(one)].records += one.is_record ? 1 : 0;
    folder.records += one.is_record ? 1 : 0;
    ++folder.all;
  }
  for (Candidate& one : candidates) {
    const std::string folder = parent_path(one.file->path);
    const bool follows_folder =
        one.root->kind == NodeKind::map && !is_general_folder(folder) && by_folder[folder].are_for_records();
    if (one.is_record || (has_parts(*one.root) && by_kind[kind_of(one)].are_for_records()) || follows_folder) {
      sets.push_back(as_one_record(*one.file, *one.root));
    } else {
      std::ranges::move(one.inside, std::back_inserter(sets));
    }
  }
}

// Many engines take a file for one record or for a list of them. A lone record that is like those of a list beside it
// then has the list's place.
void join_lone_records(Sets& sets) {
  const auto home_of = [](const RecordSet& set) { return std::pair(set.place.format, parent_path(set.file->path)); };
  std::map<std::pair<const Format*, std::string>, Nodes> listed;
  for (const RecordSet& set : sets) {
    if (set.place == Place{set.place.format} && !set.place.format->is_sheet())
      listed[home_of(set)].push_back(set.records[0]);
  }
  for (RecordSet& set : sets) {
    const auto beside = listed.find(home_of(set));
    if (set.place.records != "." || beside == listed.end() || is_general_folder(beside->first.second)) continue;
    const Counts names = count_names(set.records);
    const auto is_alike = [&](const Node* other) {
      const Counts others = count_names({other});
      const auto shared = std::ranges::count_if(names, [&](const auto& one) { return others.contains(one.first); });
      return others.contains(id_name_of(*set.records[0])) &&
             shared * 2 > std::max(std::ssize(names), std::ssize(others));
    };
    if (std::ranges::any_of(beside->second, is_alike)) set.place = {set.place.format};
  }
}

// By its class. One without goes by its script if other resources share that, and else by the names that it has.
RecordSet godot_resource(const SurveyedFile& file, const Counts& classless_scripts) {
  const Node& root = *file.roots[0];
  const std::string type(text_under(root, tag_name));
  const std::string_view script = text_under(root, "script");
  if (type == "Resource" && !script.empty() && classless_scripts.at(script) > 1 && !contains(script, "]")) {
    return {&file,
            {file.format, ".[script=" + std::string(script) + "]", "", Form::file, true},
            plural(file_stem(script)),
            {&root}};
  }
  return {&file,
          {file.format, ".[$tag=" + type + "]", "", Form::file, type != "Resource"},
          type != "Resource" ? plural(type) : std::string(file_stem(file.path)),
          {&root}};
}

// By their script. A prefab's components whose script is not the project's own are the engine's.
void add_behaviours(const SurveyedFile& file, const Survey& survey, Sets& sets) {
  for (const Node* root : file.roots) {
    const Node& object = *root->first_child;
    const std::string guid(text_under(object, tag_name));
    const auto script = survey.guids.find(guid);
    const bool is_known = script != survey.guids.end();
    if (object.name != "MonoBehaviour" || guid.empty() || (!is_known && file_extension(file.path) != "asset")) continue;
    const std::string_view own_name = text_under(object, "m_Name");
    sets.push_back(
        {&file,
         {file.format, "*[$tag=" + guid + "]", "", Form::items, true},
         is_known ? plural(file_stem(script->second)) : std::string(own_name.empty() ? file_stem(file.path) : own_name),
         {&object}});
  }
}

}  // namespace

bool is_id_name(std::string_view name) { return is_one_of(name, "id name defname key slug"); }

std::string_view id_name_of(const Node& record) {
  for (const Node& child : record) {
    if (is_id_name(child.name) && !text_under(record, child.name).empty()) return child.name;
  }
  return {};
}

std::string_view id_of(const Node& record, Place::Form form) {
  if (form == Form::entries) return record.name;
  const std::string_view name = id_name_of(record);
  return name.empty() ? name : text_under(record, name);
}

std::vector<RecordSet> find_record_sets(const Survey& survey, const std::set<const SurveyedFile*>& left_out) {
  Counts classless_scripts;
  for (const SurveyedFile& file : survey.files) {
    if (file.format->name != "godot" || file.roots.empty()) continue;
    // A script with a class gives its resources that, unless they were saved before it had one.
    std::size_t& count = classless_scripts[text_under(*file.roots[0], "script")];
    count += text_under(*file.roots[0], tag_name) == "Resource" ? 1 : 0;
  }
  for (const SurveyedFile& file : survey.files) {
    if (file.format->name == "godot" && !file.roots.empty() && text_under(*file.roots[0], tag_name) != "Resource")
      classless_scripts[text_under(*file.roots[0], "script")] = 0;
  }

  Sets sets;
  std::vector<Candidate> candidates;
  for (const SurveyedFile& file : survey.files) {
    if (left_out.contains(&file)) continue;
    for (const auto& [sheet, skip, rows] : file.sheets) {
      const Place place{.format = file.format, .sheet = sheet, .skip = skip};
      if (!rows.empty())
        sets.push_back({&file, place, sheet.empty() ? std::string(file_stem(file.path)) : sheet, rows});
    }
    if (file.format->name == "unity") {
      add_behaviours(file, survey, sets);
    } else if (file.format->name == "godot" && !file.roots.empty()) {
      sets.push_back(godot_resource(file, classless_scripts));
    } else {
      for (const Node* root : file.roots) candidates.push_back({&file, root, sets_inside(file, *root)});
    }
  }
  add_documents(candidates, sets);
  join_lone_records(sets);
  std::ranges::stable_sort(sets, {}, [](const RecordSet& set) { return std::string_view(set.file->path); });
  return sets;
}

}  // namespace tabard
