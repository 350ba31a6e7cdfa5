#include "infer/keys.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/paths.h"
#include "base/pattern.h"
#include "base/text.h"
#include "infer/globs.h"
#include "infer/grouping.h"
#include "infer/plain_type.h"
#include "infer/words.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

using Form = Place::Form;

int merit_as_key(std::string_view written, bool is_first) {
  const std::string name = lower(written);
  if (name == "id" || name == "defname" || name == "slug") return 4;
  if (name.ends_with("id") || name.ends_with("index") || name == "key") return 3;
  if (name == "name" || name == "type") return 2;
  return is_first ? 1 : 0;
}

bool is_of_type(const Column* column, std::string_view type) {
  return column != nullptr && column->is_plain() && plain_type_of(column->nodes).name == type;
}

class KeyFinder {
 public:
  KeyFinder(DraftTable& table, Survey& survey)
      : table_(table), survey_(survey), columns_(columns_of(table.records, survey.arena)) {
    table.is_abstract.resize(table.records.size());
    table.keys.resize(table.records.size());
  }

  void find() {
    const std::string_view format = table_.place.format->name;
    if (format == "unity") return use_guids();
    const auto marks = std::ranges::find_if(columns_, [&](const Column& one) {
      return is_one_of(one.name, "abstract isabstract") && (is_of_type(&one, "bool") || holds_keys(one));
    });
    if (marks != columns_.end()) {
      for (const std::uint32_t i : marks->holders)
        table_.is_abstract[i] = parse_boolean(trim(text_under(*table_.records[i], marks->name))) != false;
    }

    if (table_.place.form == Form::entries) {
      use_special("$key", [&](std::size_t i) { return table_.records[i]->name; });
    } else if (format != "godot") {
      choose_column();
    }
    if (table_.key.empty() && table_.place.form == Form::file) use_file_names();
    if (marks != columns_.end() && holds_keys(*marks) && !table_.key.empty()) {
      table_.abstract_key = marks->name;
      for (const std::uint32_t i : marks->holders) table_.keys[i] = text_under(*table_.records[i], marks->name);
    }
    if (!table_.key.empty()) find_parents(marks != columns_.end());
    if (table_.inherits && marks != columns_.end()) add_directive("abstract", *marks);
    if (!table_.inherits) {
      const bool lacks_keys =
          std::ranges::count(table_.is_abstract, true) > 0 && std::ranges::count(table_.keys, "") > 0;
      if (lacks_keys) table_.key.clear();
      table_.is_abstract.assign(table_.records.size(), false);
    }
    find_unique();
  }

 private:
  // It stands in for the id of the records that have it.
  bool holds_keys(const Column& column) const {
    const auto has_id = [&](std::uint32_t i) { return !text_under(*table_.records[i], "id").empty(); };
    return !column.nodes.empty() && is_of_type(&column, "string") && find_column(columns_, "id") != nullptr &&
           std::ranges::none_of(column.holders, has_id);
  }

  template <class KeyOf>
  bool use_special(std::string_view name, KeyOf key_of) {
    std::vector<std::string_view> keys;
    keys.reserve(table_.records.size());
    for (std::size_t i = 0; i < table_.records.size(); ++i) keys.push_back(key_of(i));
    const std::set<std::string_view> distinct(keys.begin(), keys.end());
    if (distinct.contains("") || (name != "$key" && distinct.size() < keys.size())) return false;
    table_.key = name;
    table_.keys = std::move(keys);
    return true;
  }

  // A guid names a file, so it is a key only for the object that the file is for.
  void use_guids() {
    use_special(guid_name, [&](std::size_t i) {
      const SurveyedFile& file = *table_.files[i];
      const bool is_main = file.roots.size() == 1 || text_under(*table_.records[i], "m_Name") == file_stem(file.path);
      return is_main && file_extension(file.path) == "asset" ? text_under(*table_.records[i], guid_name) : "";
    });
  }

  // Content may call the file `data/mod/recipes/tools/axe.json` by the name `mod:tools/axe`.
  bool use_qualified_names() {
    const std::string folder(shared_folder_name(table_.files));
    if (folder.empty() || !std::ranges::all_of(folder, is_word_character)) return false;
    const Pattern pattern = *Pattern::compile("([^/]+)/" + folder + R"(/(.*)\.\w+$)");
    std::vector<std::string_view> keys;
    keys.reserve(table_.files.size());
    for (const SurveyedFile* file : table_.files)
      keys.push_back(survey_.arena.copy(pattern.rewrite(file->path, R"(\1:\2)").value_or("")));
    if (std::ranges::none_of(keys, [&](std::string_view key) { return survey_.qualified_texts.contains(key); }) ||
        !use_special("$path", [&](std::size_t i) { return keys[i]; }))
      return false;
    table_.key_options = {{"extract", "'" + pattern.text() + "'"}, {"rewrite", R"('\1:\2')"}};
    return true;
  }

  void use_file_names() {
    if (use_qualified_names()) return;
    const auto is_beside = [&](const SurveyedFile* file) {
      return parent_path(file->path) == parent_path(table_.files[0]->path);
    };
    if (table_.place.format->name != "godot" && std::ranges::all_of(table_.files, is_beside) &&
        use_special("$file", [&](std::size_t i) { return file_stem(table_.files[i]->path); }))
      return;
    use_special("$path", [&](std::size_t i) { return std::string_view(table_.files[i]->path); });
  }

  void choose_column() {
    const auto concrete = static_cast<std::size_t>(std::ranges::count(table_.is_abstract, false));
    int best = 0;
    for (const Column& column : columns_) {
      const int merit = merit_as_key(column.name, &column == columns_.data());
      // A file's name is a better key than a value that merely happens to differ.
      const bool is_weak =
          table_.place.form == Form::file ? merit < 3 && !is_id_name(column.name) : merit == 1 && concrete < 2;
      if (merit <= best || is_weak || !column.is_plain() || column.nodes.empty()) continue;
      const std::string type = plain_type_of(column.nodes).name;
      const Column* first = find_column(columns_, "from" + std::string(column.name));
      const Column* last = find_column(columns_, "to" + std::string(column.name));
      const bool is_span =
          type == "int" && is_of_type(first, "int") && is_of_type(last, "int") && first->holders == last->holders;
      const auto holders = static_cast<std::size_t>(
          std::ranges::count_if(column.holders, [&](std::uint32_t i) { return !table_.is_abstract[i]; }));
      const std::size_t lacking = concrete - std::min(concrete, holders + (is_span ? first->holders.size() : 0));
      // An id that a few records share or lack is a fault to report.
      const std::size_t repeats = column.nodes.size() - count_texts(column.nodes).size();
      const bool is_one_file = table_.files.front() == table_.files.back();
      const bool may_repeat =
          merit == 4 && (repeats == 1 ? concrete > 3 : repeats * (is_one_file ? 10 : 100) <= concrete);
      if ((type != "int" && type != "string") || (repeats > 0 && !may_repeat) ||
          (lacking > 0 && !(merit == 4 && is_lone(lacking, concrete))))
        continue;

      best = merit;
      table_.key = column.name;
      table_.directives.clear();
      table_.options.clear();
      if (!is_span) continue;
      table_.directives = {std::string(first->name), std::string(last->name)};
      table_.options.emplace_back("span", yaml_texts(table_.directives));
    }
    for (std::size_t i = 0; i < table_.records.size() && best > 0; ++i)
      table_.keys[i] = text_under(*table_.records[i], table_.key);
  }

  void add_directive(const std::string& key, const Column& column) {
    table_.options.emplace_back(key, yaml_text(path_step(column.name)));
    table_.directives.emplace_back(column.name);
  }

  // A `parent` may be a mere reference, as in a tree of skills. Children that inherit leave out what the others all
  // have.
  bool seems_inherited(const Column& parent) const {
    const std::size_t roots = table_.records.size() - parent.holders.size();
    return std::ranges::any_of(columns_, [&](const Column& column) {
      const auto children = static_cast<std::size_t>(std::ranges::count_if(
          column.holders, [&](std::uint32_t i) { return std::ranges::binary_search(parent.holders, i); }));
      return children < parent.holders.size() && column.holders.size() > children &&
             (column.holders.size() - children) * 2 >= roots;
    });
  }

  static std::optional<Counts> parents_in(const Column& column) {
    Counts parents;
    for (const Node* node : column.nodes) {
      if (node->kind != NodeKind::list && has_parts(*node)) return std::nullopt;
      if (node->kind != NodeKind::list) ++parents[node->text];
      for (const Node& item : *node) {
        if (item.is_container()) return std::nullopt;
        if (node->kind == NodeKind::list && !is_blank(item)) ++parents[item.text];
      }
    }
    return parents;
  }

  // Whether the parents that are missing, if any, are slips or lone. Otherwise they are a base game's.
  static bool are_faults(const Counts& parents, const std::set<std::string_view>& names) {
    std::vector<std::string_view> missing;
    for (const auto& [name, count] : parents) {
      if (!names.contains(name)) missing.push_back(name);
    }
    const auto is_slip = [&](std::string_view written) {
      return std::ranges::any_of(names, [&](std::string_view name) { return is_slip_for(written, name); });
    };
    return is_lone(missing.size(), parents.size()) || (missing.size() <= 3 && std::ranges::all_of(missing, is_slip));
  }

  void find_parents(bool has_abstract) {
    for (const Column& column : columns_) {
      const bool is_explicit =
          is_one_of(column.name, "inherit inherits inheritsfrom extends copyfrom parentname basedon");
      if (!is_explicit && !is_one_of(column.name, "parent parents parentid base template prototype")) continue;
      const std::optional<Counts> parents = parents_in(column);
      if (!parents || parents->empty() || column.name == table_.key) continue;

      const auto count_found = [&](const std::set<std::string_view>& names) {
        return static_cast<std::size_t>(
            std::ranges::count_if(*parents, [&](const auto& one) { return names.contains(one.first); }));
      };
      std::set<std::string_view> names_of_parents(table_.keys.begin(), table_.keys.end());
      std::size_t found = count_found(names_of_parents);
      const Column* by = nullptr;
      for (const Column& other : columns_) {
        if (!is_id_name(other.name) || !other.is_plain() || other.name == table_.key) continue;
        std::set<std::string_view> names;
        for (const Node* node : other.nodes) names.insert(node->text);
        if (count_found(names) <= found || names.size() < other.nodes.size()) continue;
        found = count_found(names);
        by = &other;
        names_of_parents = std::move(names);
      }
      if (!is_explicit && (found * 2 < parents->size() || !(has_abstract || seems_inherited(column)))) continue;

      table_.inherits = true;
      add_directive("inherit", column);
      if (by != nullptr) {
        table_.options.back().second =
            "{from: " + table_.options.back().second + ", by: " + yaml_text(path_step(by->name)) + "}";
        table_.directives.emplace_back(by->name);
      }
      if (!are_faults(*parents, names_of_parents))
        table_.options.emplace_back("open", "true # Some parents are not in this folder.");
      return;
    }
  }

  void find_unique() {
    for (const Column& column : columns_) {
      const bool is_whole =
          column.holders.size() == table_.records.size() && column.nodes.size() == column.holders.size();
      if (column.name != table_.key && is_whole && table_.options.empty() &&
          column.nodes.size() >= (is_id_name(column.name) ? 3U : 20U) &&
          count_texts(column.nodes).size() == column.nodes.size() && is_of_type(&column, "string"))
        table_.unique.emplace_back(column.name);
    }
  }

  DraftTable& table_;
  Survey& survey_;
  std::vector<Column> columns_;
};

}  // namespace

void find_key_and_parents(DraftTable& table, Survey& survey) { KeyFinder(table, survey).find(); }

}  // namespace tabard
