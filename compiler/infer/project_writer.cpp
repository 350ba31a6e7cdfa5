#include "infer/project_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/glob.h"
#include "base/numbers.h"
#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"
#include "dice/notation.h"
#include "read/path.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

template <class Test>
bool all_values(const Observed& observed, Test test) {
  return std::ranges::all_of(observed.values, [&](const auto& entry) { return static_cast<bool>(test(entry.first)); });
}

// `007` is a code, and would not survive being a number.
bool looks_numeric(std::string_view text) {
  return parse_real(text) && !(text.size() > 1 && text[0] == '0' && is_digit(text[1]));
}

std::string plain_type(const Observed& observed) {
  if (observed.values.empty()) return "string";
  if (all_values(observed, [](std::string_view text) { return parse_boolean(text) && !is_digit(text[0]); }))
    return "bool";
  if (all_values(observed, looks_numeric)) {
    if (!all_values(observed, [](std::string_view text) {
          return !contains(text, ".") && parse_whole_number(text).status == WholeNumber::Status::ok;
        }))
      return "real";
    return all_values(observed, parse_integer)                                          ? "int"
           : all_values(observed, [](std::string_view text) { return text[0] != '-'; }) ? "u64"
                                                                                        : "real";
  }
  const bool has_dice = !all_values(observed, [](std::string_view text) { return !contains(text, "d"); });
  return has_dice && all_values(observed, [](std::string_view text) { return static_cast<bool>(tidy_notation(text)); })
             ? "dice"
             : "string";
}

// For text that would be of another type without a few values, which may be slips: a comment that names them.
std::string doubt_about(const Observed& observed) {
  for (const bool takes_dice : {false, true}) {
    Observed fitting;
    std::vector<std::string> others;
    std::size_t other_count = 0;
    for (const auto& [value, count] : observed.values) {
      if (looks_numeric(value) || (takes_dice && tidy_notation(value))) {
        fitting.values.emplace(value, count);
      } else {
        others.push_back(on_one_line(value));
        other_count += count;
      }
    }
    if (!others.empty() && others.size() <= 3 && other_count * 4 <= observed.scalars && plain_type(fitting) != "string")
      return fmt::format("      # This would be {}, but for {}.\n", quote(plain_type(fitting)),
                         quoted_list(others, "and"));
  }
  return "";
}

// A tag that a rare record repeats with the same value is a slip, not a list.
bool is_list(const Observed& observed) {
  return observed.lists > 0 || observed.varied > 0 || observed.repeated * 20 > observed.holders;
}
bool is_plain(const Observed& observed) { return observed.records == 0 && !is_list(observed); }

std::string identifier(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (is_word_character(c) || !is_ascii(c)) {
      result += c;
    } else if (!result.empty() && result.back() != '_') {
      result += '_';
    }
  }
  while (result.ends_with('_')) result.pop_back();
  return result.empty() || is_digit(result[0]) ? "_" + result : result;
}

std::string unique_name(const std::string& wanted, std::set<std::string>& taken) {
  std::string name = wanted;
  for (int n = 2; !taken.insert(name).second; ++n) name = fmt::format("{}_{}", wanted, n);
  return name;
}

std::string field_name(const Observed& observed) {
  return observed.name == "$key" ? "key" : observed.name == "$text" ? "text" : identifier(observed.name);
}

// A sheet's headers match loosely, so columns such as `Str` and `-Str` are each named exactly.
std::string path_to(const Observed& field, const Observed& holder, bool is_in_sheet) {
  if (field.name == "$key" || field.name == "$text") return field.name;
  const auto is_alike = [&](const Observed& other) {
    return &other != &field && same_name(other.name, field.name, NameMatch::header);
  };
  return is_in_sheet && std::ranges::any_of(holder.children, is_alike) ? "`" + field.name + "`" : path_step(field.name);
}

std::string yaml_list(const std::vector<std::string>& texts) {
  std::vector<std::string> items;
  items.reserve(texts.size());
  for (const std::string& text : texts) items.push_back(yaml_text(text));
  return "[" + join(items, ", ") + "]";
}

class ProjectWriter {
 public:
  ProjectWriter(std::vector<SurveyedTable> surveyed, const std::vector<std::string>& all_files)
      : all_files_(all_files) {
    std::set<std::string> names;
    for (SurveyedTable& table : surveyed) {
      const bool is_shared = std::ranges::count(surveyed, table.name, &SurveyedTable::name) > 1;
      tables_.push_back({&table, unique_name(lower(identifier(is_shared || table.name == file_stem(table.files[0])
                                                                  ? common_stem(table)
                                                                  : table.name)),
                                             names)});
      choose_key(tables_.back());
    }
    type_names_.insert(names.begin(), names.end());
    for (const Table& table : tables_) find_targets(table);
    std::vector<std::string> bodies;
    bodies.reserve(tables_.size());
    for (const Table& table : tables_) bodies.push_back(shape(table.survey->observed, table.name, &table));
    text_ = "# Inferred from the files in this folder. Tighten what is too loose, and add `rules`.\n" +
            files_left_out() + "tabard: 1\n";
    if (!enums_.empty()) text_ += "\nenums:\n" + enums_;
    if (!types_.empty()) text_ += "\ntypes:\n" + types_;
    text_ += "\ntables:\n";
    for (std::size_t i = 0; i < tables_.size(); ++i) {
      std::string body = bodies[i];
      // A field that is referred to must be marked unique, which is known only now.
      for (const Target& target : targets_)
        body = replace_all(body, marker(*target.field), target.is_used ? ", unique: true" : "");
      text_ += (i > 0 ? "\n" : "") + heading(tables_[i]) + without_bare_options(body);
    }
  }

  const std::string& text() const { return text_; }

 private:
  struct Table {
    const SurveyedTable* survey;
    std::string name;
    const Observed* key = nullptr;
    std::vector<std::string> span;
  };
  // A key, or another field that could be referred to.
  struct Target {
    const Table* table;
    const Observed* field;
    bool is_used = false;
  };

  static std::string marker(const Observed& field) {
    return fmt::format("\x01{}\x01", static_cast<const void*>(&field));
  }

  // `{type: int}` reads better as `int`.
  static std::string without_bare_options(const std::string& body) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(body, "\n")) {
      const std::size_t open = line.find(": {type: ");
      lines.push_back(
          open == npos || trim(line).starts_with('#') || contains(line.substr(open), ",")
              ? std::string(line)
              : fmt::format("{}: {}", line.substr(0, open), line.substr(open + 9, line.size() - open - 10)));
    }
    return join(lines, "\n");
  }

  static std::string common_stem(const SurveyedTable& table) {
    std::string_view stem = file_stem(table.files[0]);
    for (const std::string& file : table.files)
      stem = stem.substr(0, static_cast<std::size_t>(std::ranges::mismatch(stem, file_stem(file)).in1 - stem.begin()));
    if (stem.size() >= 3 && find_invalid_utf8(stem) == npos) return std::string(stem);
    // One file's name does not speak for the others, but their folder's may.
    const std::string folder(parent_path(table.files[0]));
    const auto is_beside = [&](const std::string& file) { return parent_path(file) == folder; };
    const bool is_named_by_file = table.files.size() > 1 && table.name == file_stem(table.files[0]);
    return is_named_by_file && !file_name(folder).empty() && std::ranges::all_of(table.files, is_beside)
               ? std::string(file_name(folder))
               : table.name;
  }

  static void choose_key(Table& table) {
    const Observed& records = table.survey->observed;
    int best = 0;
    for (const Observed& field : records.children) {
      const std::string name = lower(field.name);
      const std::string type = plain_type(field);
      const Observed* first = records.find("from" + field.name);
      const Observed* last = records.find("to" + field.name);
      const bool is_span = type == "int" && first != nullptr && last != nullptr && first->holders == last->holders &&
                           plain_type(*first) == "int" && plain_type(*last) == "int";
      if (!is_plain(field) || field.holders + (is_span ? first->holders : 0) != records.records ||
          (type != "int" && type != "string"))
        continue;
      // An `id` that a few records share is a fault to report.
      const bool is_unique =
          field.values.size() == field.scalars ||
          (name == "id" && field.values.size() * 10 >= field.scalars * 9 && table.survey->files.size() == 1);
      const int score = name == "id" || name == "$key"                                     ? 4
                        : name.ends_with("id") || name.ends_with("index") || name == "key" ? 3
                        : name == "name" || name == "type"                                 ? 2
                        : &field == &records.children[0]                                   ? 1
                                                                                           : 0;
      if (!is_unique || score <= best) continue;
      best = score;
      table.key = &field;
      table.span = is_span ? std::vector{first->name, last->name} : std::vector<std::string>();
    }
  }

  void find_targets(const Table& table) {
    for (const Observed& field : table.survey->observed.children) {
      const bool is_unique_text = is_plain(field) && field.values.size() == table.survey->observed.records &&
                                  field.values.size() >= 20 && field.scalars == field.values.size() &&
                                  plain_type(field) == "string";
      if (&field == table.key || (is_unique_text && table.span.empty())) targets_.push_back({&table, &field});
    }
  }

  // Numbers fit any table's keys, so they refer only where the name says so. A near miss of a key is a typo to report.
  std::string reference(const Observed& observed, const std::string& type) {
    for (Target& target : targets_) {
      const std::string singular =
          target.table->name.substr(0, target.table->name.size() - (target.table->name.ends_with('s') ? 1 : 0));
      const std::string name = lower(observed.name);
      const bool is_named = name.ends_with(singular) || name.ends_with(singular + "id") ||
                            name.ends_with(singular + "_id") || name.ends_with(singular + "s");
      if (target.field == &observed || plain_type(*target.field) != type ||
          observed.values.size() < (is_named           ? 1U
                                    : type == "string" ? 3U
                                                       : SIZE_MAX))
        continue;
      std::size_t misses = 0;
      const auto is_there = [&](const std::string& value) {
        if (target.field->values.contains(value)) return true;
        return ++misses <= 3 && type == "string" && is_named &&
               !all_values(*target.field, [&](const std::string& key) { return !is_near_miss(value, key); });
      };
      if (!all_values(observed, is_there) || misses * 2 > observed.values.size()) continue;
      const bool is_key = target.field == target.table->key;
      target.is_used = target.is_used || !is_key;
      return fmt::format("ref<{}{}>", target.table->name, is_key ? "" : "." + field_name(*target.field));
    }
    return "";
  }

  std::string enumeration(const Observed& observed, const std::string& owner) {
    std::map<std::string, std::string> by_lower;
    for (const auto& [value, count] : observed.values) by_lower.emplace(lower(value), value);
    const bool are_words = all_values(observed, [](std::string_view text) {
      return std::ranges::all_of(text, is_word_character) && !parse_real(text);
    });
    if (!are_words || by_lower.size() < 2 || by_lower.size() > 24 || observed.scalars < by_lower.size() * 3) return "";
    std::vector<std::string> members;
    members.reserve(by_lower.size());
    for (const auto& [folded, value] : by_lower) members.push_back(value);
    std::string& name = enum_names_[members];
    if (name.empty()) {
      name = type_name(observed, owner);
      enums_ += fmt::format("  {}: {}\n", name, yaml_list(members));
    }
    return name;
  }

  std::string type_name(const Observed& observed, const std::string& owner) {
    const std::string name = lower(field_name(observed));
    return unique_name(type_names_.contains(name) || name.size() < 5 ? owner + "_" + name : name, type_names_);
  }

  std::string element_type(const Observed& observed, const std::string& owner, bool is_target) {
    if (observed.records == 0) {
      std::string type = plain_type(observed);
      if (std::string refers = is_target || (type != "string" && type != "int") ? "" : reference(observed, type);
          !refers.empty())
        return refers;
      const std::string members = type == "string" && !is_target ? enumeration(observed, owner) : "";
      return members.empty() ? type : members;
    }
    Observed all;
    for (const Observed& child : observed.children) all.values.insert(child.values.begin(), child.values.end());
    if (std::ranges::all_of(observed.children, is_plain) &&
        (observed.children.empty() || observed.children.size() > 40 ||
         (plain_type(all) == "bool" && observed.children.size() > 2)) &&
        observed.find("$text") == nullptr && std::ranges::none_of(observed.children, &Observed::repeated)) {
      return "map<" + plain_type(all) + ">";
    }
    std::string name = type_name(observed, owner);
    const std::string body = without_bare_options(shape(observed, name, nullptr));
    types_ += fmt::format("  {}:\n{}", name, body);
    return name;
  }

  std::string shape(const Observed& observed, const std::string& owner, const Table* table) {
    std::string fields;
    std::vector<std::string> ignored;
    std::set<std::string> names;
    for (const Observed& field : observed.children) {
      if (table != nullptr && std::ranges::count(table->span, field.name) > 0) continue;
      if (field.is_irregular || (field.scalars > 0 && field.records > 0) || field.name.empty() ||
          contains(field.name, "`")) {
        ignored.push_back(field.name);
        continue;
      }
      const bool is_target = std::ranges::count(targets_, &field, &Target::field) > 0;
      std::string type = element_type(field, owner, is_target);
      if (type == "string") fields += doubt_about(field);
      const bool is_key = table != nullptr && table->key == &field;
      type = is_list(field)                                                             ? "list<" + type + ">"
             : field.holders < observed.records && !is_key && !type.starts_with("map<") ? "optional<" + type + ">"
                                                                                        : type;
      const std::string name = unique_name(field_name(field), names);
      const std::string path = path_to(field, observed, table != nullptr && table->survey->format->is_sheet());
      fields += fmt::format("      {}: {{type: {}{}{}}}\n", yaml_text(name), type,
                            name == path ? "" : ", from: " + yaml_text(path), is_target ? marker(field) : "");
    }
    return (ignored.empty() ? "" : "    ignore: " + yaml_list(ignored) + " # Their form varies.\n") +
           (fields.empty() ? "    fields: {}\n" : "    fields:\n" + fields);
  }

  // A glob, where one matches just these files, so that new files are checked too.
  std::string files_of(const SurveyedTable& table) const {
    if (table.files.size() == 1) return yaml_text(table.files[0]);
    std::string start = table.files[0];
    for (const std::string& file : table.files) start.erase(std::ranges::mismatch(start, file).in1, start.end());
    const std::string folder = start.substr(0, start.rfind('/') + 1);
    const std::string ending = "*" + table.files[0].substr(table.files[0].rfind('.'));
    for (const std::string& glob :
         {folder + ending, folder + "**/" + ending, start.substr(0, find_invalid_utf8(start)) + ending}) {
      const auto matches = [&](const std::string& file) { return matches_path(glob, file); };
      if (std::ranges::all_of(table.files, matches) &&
          static_cast<std::size_t>(std::ranges::count_if(all_files_, matches)) == table.files.size())
        return yaml_text(glob);
    }
    return yaml_list(table.files);
  }

  std::string files_left_out() const {
    std::set<std::string_view> read;
    for (const Table& table : tables_) read.insert(table.survey->files.begin(), table.survey->files.end());
    constexpr std::size_t shown = 20;
    std::string lines;
    std::size_t count = 0;
    for (const std::string& file : all_files_) {
      if (surveyed_format(file) && !read.contains(file) && ++count <= shown) lines += "#   " + yaml_text(file) + "\n";
    }
    if (count > shown) lines += fmt::format("#   and {} more\n", count - shown);
    return count == 0 ? "" : "# No table reads these files, so nothing checks them:\n" + lines;
  }

  std::string heading(const Table& table) const {
    const SurveyedTable& survey = *table.survey;
    const std::string options = (survey.records.empty() ? "" : ", records: " + yaml_text(survey.records)) +
                                (survey.sheet.empty() ? "" : ", sheet: " + yaml_text(survey.sheet));
    return fmt::format("  {}:\n    from: {}\n{}{}", table.name,
                       options.empty() ? files_of(survey) : "{files: " + files_of(survey) + options + "}",
                       table.key != nullptr ? "    key: " + yaml_text(field_name(*table.key)) + "\n" : "",
                       table.span.empty() ? "" : "    span: " + yaml_list(table.span) + "\n");
  }

  const std::vector<std::string>& all_files_;
  std::deque<Table> tables_;
  std::vector<Target> targets_;
  std::set<std::string> type_names_{"string", "asset"};
  std::map<std::vector<std::string>, std::string> enum_names_;
  std::string enums_, types_, text_;
};

}  // namespace

std::string write_project(std::vector<SurveyedTable> tables, const std::vector<std::string>& all_files) {
  return ProjectWriter(std::move(tables), all_files).text();
}

}  // namespace tabard
