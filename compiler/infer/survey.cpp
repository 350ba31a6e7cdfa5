#include "infer/survey.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "base/file_finder.h"
#include "base/paths.h"
#include "base/text.h"
#include "read/reader.h"
#include "read/text_file.h"

namespace tabard {
namespace {

bool has_parts(const Node& node) {
  return node.kind == NodeKind::map || (node.kind == NodeKind::element && node.first_child != nullptr);
}
bool is_plain_name(std::string_view name) {
  return !name.empty() && name.find_first_of("/[]{}*$") == npos && name != ".";
}

Observed& child_of(Observed& parent, std::string_view name) {
  const auto [entry, is_new] = parent.child_numbers.emplace(name, parent.children.size());
  if (is_new) parent.children.push_back({std::string(name)});
  return parent.children[entry->second];
}

void observe_text(Observed& observed, std::string_view text) {
  ++observed.scalars;
  ++observed.values[std::string(text)];
}

void observe_record(Observed& observed, const Node& node);

// Whether it held anything.
bool observe(Observed& observed, const Node& node, bool is_item = false) {
  if (node.kind == NodeKind::list) {
    ++observed.lists;
    observed.is_irregular = observed.is_irregular || is_item;
    for (const Node& item : node) observe(observed, item, true);
    return true;
  }
  if (!has_parts(node)) {
    if (node.kind == NodeKind::null || node.kind == NodeKind::error || node.text.empty()) return false;
    // A sheet's decimal commas are observed as points.
    observe_text(observed,
                 node.decimal_mark() == DecimalMark::comma && node.text.find_first_not_of("0123456789,-") == npos
                     ? replace_all(node.text, ",", ".")
                     : std::string(node.text));
    return true;
  }
  observe_record(observed, node);
  return true;
}

void observe_record(Observed& observed, const Node& node) {
  ++observed.records;
  std::map<Observed*, std::vector<const Node*>> given;
  for (const Node& child : node) {
    Observed& part = child_of(observed, child.name);
    if (observe(part, child)) given[&part].push_back(&child);
  }
  for (const auto& [part, nodes] : given) {
    ++part->holders;
    part->repeated += nodes.size() > 1 ? 1 : 0;
    part->varied += nodes.size() > 1 && (nodes[0]->text != nodes[1]->text || has_parts(*nodes[0])) ? 1 : 0;
  }
  if (!node.text.empty() && (node.first_child == nullptr || node.first_child->is_attribute)) {
    observe_text(child_of(observed, "$text"), node.text);
    ++child_of(observed, "$text").holders;
  }
}

// One set of records in one file.
struct Group {
  std::string name, records, sheet;
  std::vector<const Node*> nodes;
  bool is_keyed_by_name = false;
};

std::string plural(std::string_view name) {
  std::string word = lower(name);
  if (word.size() > 1 && word.ends_with('y') && !contains("aeiou", word.substr(word.size() - 2, 1)))
    return word.substr(0, word.size() - 1) + "ies";
  return word.ends_with('s') ? word : word + "s";
}

std::map<std::string_view, std::vector<const Node*>> elements_by_name(const Node& parent) {
  std::map<std::string_view, std::vector<const Node*>> by_name;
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

// Elements that repeat are records. One that stands alone and only wraps others is looked into.
void find_xml_groups(const Node& parent, const std::string& path, std::vector<Group>& groups) {
  for (const auto& [name, nodes] : elements_by_name(parent)) {
    if (nodes.size() == 1 && is_wrapper(*nodes[0])) {
      find_xml_groups(*nodes[0], path + "/" + std::string(name), groups);
    } else if (std::ranges::any_of(nodes, [](const Node* node) { return has_parts(*node); })) {
      groups.push_back({plural(name), path + "/" + std::string(name), "", nodes});
    }
  }
}

bool shares_a_name(const Node& one, const Node& other) {
  std::set<std::string_view> names;
  for (const Node& child : one) names.insert(child.name);
  bool shares = false;
  for (const Node& child : other) shares = shares || names.contains(child.name);
  return shares;
}

void add_collection(const Node& node, const std::string& name, const std::string& path, std::vector<Group>& groups) {
  Group group{name, path, "", {}, node.kind == NodeKind::map};
  std::size_t alike = 0;
  for (const Node& item : node) {
    if (item.kind == NodeKind::null) continue;
    if (item.kind != NodeKind::map) return;
    if (group.is_keyed_by_name && !group.nodes.empty() && shares_a_name(*group.nodes.back(), item)) ++alike;
    group.nodes.push_back(&item);
  }
  // A map's entries are records if most are like the one before.
  if (group.nodes.empty() || (group.is_keyed_by_name && alike * 2 < group.nodes.size())) return;
  if (group.is_keyed_by_name) group.records += path.empty() ? "*" : "/*";
  groups.push_back(std::move(group));
}

// It has an id or a name, or most of its elements stand alone, as fields do.
bool looks_like_record(const Node& root) {
  for (const Node& child : root) {
    if (equal_ignoring_case(child.name, "id") || equal_ignoring_case(child.name, "name")) return true;
  }
  const auto by_name = elements_by_name(root);
  const auto fields = static_cast<std::size_t>(std::ranges::count_if(
      by_name, [](const auto& entry) { return entry.second.size() == 1 && !is_wrapper(*entry.second[0]); }));
  return fields >= 3 && fields * 2 > by_name.size();
}

// Whether a root that looks like a record is taken for one, or only for a holder of records.
enum class RootUse : std::uint8_t { record, holder };

std::vector<Group> find_groups(const Node& root, const std::string& path, RootUse use) {
  std::vector<Group> groups;
  const bool is_record = use == RootUse::record && looks_like_record(root);
  if (root.kind == NodeKind::element && !is_record) {
    find_xml_groups(root, std::string(root.name), groups);
  } else if (!is_record) {
    add_collection(root, std::string(file_stem(path)), "", groups);
    for (const Node* entry = groups.empty() && root.kind == NodeKind::map ? root.first_child : nullptr;
         entry != nullptr; entry = entry->next) {
      // A key such as `Body` says less than the file's name.
      const bool is_plural = entry->name.ends_with('s');
      if (is_plain_name(entry->name))
        add_collection(*entry, std::string(is_plural ? entry->name : file_stem(path)), std::string(entry->name),
                       groups);
    }
  }
  const std::string folder(file_name(parent_path(path)));
  if (is_record)
    groups.push_back({root.kind == NodeKind::element ? plural(root.name)
                      : folder.empty()               ? std::string(file_stem(path))
                                                     : folder,
                      ".",
                      "",
                      {&root}});
  return groups;
}

std::vector<Group> read_groups(const SourceFile& file, const std::string& path, RootUse use, Arena& arena,
                               Findings& findings) {
  std::vector<Group> groups;
  const Path whole{"."};
  for (std::size_t sheet = 0; sheet < std::max<std::size_t>(file.sheets.size(), 1); ++sheet) {
    const SheetOptions options{file.sheets.empty() ? "" : file.sheets[sheet].name};
    if (!file.sheets.empty() && file.sheets[sheet].is_hidden) continue;
    const Request request{"", file.format->is_sheet() ? nullptr : &whole, &options};
    std::vector<const Node*> nodes;
    const auto take = [&](std::size_t /*request*/, const Node& node) { nodes.push_back(copy_tree(node, arena)); };
    ReadReport report = read_records(file, {&request, 1}, {take, [&] { nodes.clear(); }});
    if (report.failed) {
      append(findings, std::move(report.findings));
      return {};
    }
    if (file.format->is_sheet() && !nodes.empty())
      groups.push_back(
          {file.sheets.size() > 1 ? options.sheet : std::string(file_stem(path)), "", options.sheet, nodes});
    for (const Node* root : file.format->is_sheet() ? std::vector<const Node*>() : nodes)
      std::ranges::move(find_groups(*root, path, use), std::back_inserter(groups));
  }
  return groups;
}

// The records of one table are in the same place in their files, and share most of their names.
bool belongs(const Group& group, const std::string& path, const Format* format, const SurveyedTable& table) {
  if (table.format != format || table.records != group.records || table.sheet != group.sheet) return false;
  if (table.files.back() == path || (group.records == "." && table.name == group.name)) return true;
  const bool is_beside = parent_path(table.files.back()) == parent_path(path);
  if (format->layout != Format::Layout::markup && table.name != group.name && !is_beside) return false;
  std::set<std::string_view> names;
  for (const Node* node : group.nodes) {
    for (const Node& child : *node) names.insert(child.name);
  }
  const auto shared = static_cast<std::size_t>(
      std::ranges::count_if(names, [&](std::string_view name) { return table.observed.find(name) != nullptr; }));
  // XML names its records, which is half the proof.
  return shared * 10 >= std::min(names.size(), table.observed.children.size()) *
                            (format->layout == Format::Layout::markup && is_beside ? 5 : 7) &&
         shared * 3 >= std::max(names.size(), table.observed.children.size());
}

void add_groups(const std::vector<Group>& groups, const std::string& path, const Format* format,
                std::vector<SurveyedTable>& tables) {
  for (const Group& group : groups) {
    auto table =
        std::ranges::find_if(tables, [&](const SurveyedTable& one) { return belongs(group, path, format, one); });
    if (table == tables.end())
      table = tables.insert(table, {group.name, format, {}, group.records, group.sheet, group.is_keyed_by_name});
    if (table->files.empty() || table->files.back() != path) table->files.push_back(path);
    for (const Node* node : group.nodes) {
      if (group.is_keyed_by_name) {
        observe_text(child_of(table->observed, "$key"), node->name);
        ++child_of(table->observed, "$key").holders;
      }
      if (has_parts(*node) || node->kind == NodeKind::element) observe_record(table->observed, *node);
    }
  }
}

// `<items name="base">` is no record if it is the only one of its kind, and holds more records than values.
void look_inside_lone_records(const std::map<std::string, const SourceFile*>& files,
                              std::vector<SurveyedTable>& tables) {
  for (const auto& [path, file] : files) {
    const auto lone = std::ranges::find_if(tables, [&](const SurveyedTable& table) {
      return table.records == "." && table.observed.records == 1 && table.files[0] == path;
    });
    if (lone == tables.end()) continue;
    Arena arena;
    Findings none;
    const std::vector<Group> groups = read_groups(*file, path, RootUse::holder, arena, none);
    const auto values = static_cast<std::size_t>(std::ranges::count_if(lone->observed.children, &Observed::scalars));
    if (std::ranges::none_of(groups,
                             [&](const Group& group) { return group.nodes.size() > std::max<std::size_t>(values, 1); }))
      continue;
    tables.erase(lone);
    add_groups(groups, path, file->format, tables);
  }
}

}  // namespace

const Observed* Observed::find(std::string_view child) const {
  const auto found = child_numbers.find(child);
  return found != child_numbers.end() ? &children[found->second] : nullptr;
}

const Format* surveyed_format(std::string_view path) {
  const Format* format = format_of_file(path);
  return format == nullptr || format->is_code() || file_name(path) == "tabard.yaml" ? nullptr : format;
}

std::vector<SurveyedTable> survey_folder(const std::string& folder, const FileSystem& files, SourceSet& sources,
                                         Findings& findings) {
  std::vector<SurveyedTable> tables;
  std::map<std::string, const SourceFile*> read;
  for (const std::string& path : FileFinder(files).find(folder, "**/*")) {
    const Format* format = surveyed_format(path);
    if (format == nullptr || path.find_first_of("{}*") != npos) continue;
    const SourceFile* file = read_text_file(files, resolve_path(folder, path), *format, "", sources, findings);
    if (file == nullptr) continue;
    read.emplace(path, file);
    Arena arena;
    add_groups(read_groups(*file, path, RootUse::record, arena, findings), path, format, tables);
  }
  look_inside_lone_records(read, tables);
  return tables;
}

}  // namespace tabard
