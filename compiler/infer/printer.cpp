#include "infer/printer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "infer/globs.h"
#include "infer/words.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

constexpr std::size_t most_lines = 1200;
constexpr std::size_t line_width = 120;

std::string in_braces(const DraftOptions& options) {
  std::vector<std::string> entries;
  for (const auto& [key, value] : options) entries.push_back(key + ": " + value);
  return "{" + join(entries, ", ") + "}";
}

std::string as_list(const std::vector<std::string>& texts) {
  return texts.size() == 1 ? "[" + yaml_texts(texts) + "]" : yaml_texts(texts);
}

std::string indented(const std::vector<std::string>& lines, std::size_t spaces) {
  std::string text;
  for (const std::string& line : lines) text.append(spaces, ' ').append(line).append("\n");
  return text;
}

// As lines of comment, with no more than `most` of them named.
std::string listed(const std::vector<std::string>& names, std::size_t most) {
  std::vector<std::string> lines{"#  "};
  for (std::size_t i = 0; i < std::min(names.size(), most + 1); ++i) {
    const std::string word = i == most ? fmt::format(" and {} more", names.size() - most)
                                       : " " + names[i] + (i + 1 < names.size() ? "," : "");
    if (lines.back().size() > 3 && lines.back().size() + word.size() > line_width) lines.emplace_back("#  ");
    lines.back() += word;
  }
  return indented(lines, 0);
}

std::vector<std::string> source_lines(const DraftTable& table) {
  std::vector<std::string> lines;
  if (std::ranges::any_of(table.files, &SurveyedFile::has_comment_rows))
    lines.emplace_back("# `comment` passes over rows that start with `#`. Remove it if they are records.");
  if (table.place.skip > 0)
    lines.emplace_back("# `skip` passes over what look like remarks under the header. Remove it if they are records.");
  if (table.sources.size() == 1) {
    lines.push_back("from: " + source_text(table.sources[0]));
    return lines;
  }
  lines.emplace_back("from:");
  for (const DraftOptions& source : table.sources) lines.push_back("  - " + in_braces(source));
  return lines;
}

const DraftField* field_reading(const DraftShape& shape, const std::string& name) {
  const auto found =
      std::ranges::find_if(shape.fields, [&](const DraftField& field) { return field.reads == std::vector{name}; });
  return found != shape.fields.end() ? &*found : nullptr;
}

class Printer {
 public:
  // What weighs less than `least` is left out.
  Printer(const Draft& draft, const Survey& survey, double least) : draft_(draft), survey_(survey), least_(least) {
    for (const DraftTable& table : draft.tables) names_.insert(table.name);
  }

  PrintedProject print() {
    // Which fields are referred to, and so must be unique, is known only once all have been written.
    Printer trial = *this;
    trial.tables();
    referred_ = std::move(trial.referred_);

    const std::string all_tables = tables();
    std::string& text = result_.text;
    text = "# Inferred from the files in this folder. Tighten what is too loose, and add `rules`.\n" + left_out();
    if (std::ranges::any_of(draft_.tables, [](const DraftTable& table) { return table.place.format->name == "godot"; }))
      text +=
          "# Godot leaves out a property that has its script's default. Before a rule reads one, give it that "
          "`default`.\n";
    text += "tabard: 1\n";
    if (!draft_.messages.empty()) text += "use: [translations]\n";
    if (!survey_.caches.empty()) text += "ignore_files: " + as_list(survey_.caches) + "\n";
    if (!enums_.empty()) text += "\nenums:\n" + enums_;
    if (!types_.empty()) text += "\ntypes:\n" + types_;
    text += "\ntables:" + all_tables;
    return result_;
  }

 private:
  using Lines = std::vector<std::string>;

  bool is_kept(const DraftTable* table) const { return table->weight >= least_; }

  std::string type_name(std::string_view field, const std::string& owner) {
    const std::string name = snake_case(field);
    const bool is_free = !names_.contains(name) && name.size() > 4;
    return unique_name(is_free ? name : snake_case(owner) + "_" + name, names_);
  }

  // Empty if a table of it is left out.
  std::string reference(const DraftReference& target) {
    if (target.tables.empty() ||
        !std::ranges::all_of(target.tables, [&](const DraftTable* one) { return is_kept(one); }))
      return "";
    std::vector<std::string> names;
    names.reserve(target.tables.size());
    for (const DraftTable* table : target.tables) names.push_back(table->name);
    if (target.field.empty()) return "ref<" + join(names, "|") + ">";
    const DraftField* field = field_reading(target.tables[0]->shape, target.field);
    if (field == nullptr) return "";
    referred_.insert(field);
    return "ref<" + names[0] + "." + field->name + ">";
  }

  // Types that are written alike are one.
  std::string named_type(const DraftField& field, const std::string& owner) {
    const DraftType& type = field.type;
    const std::string body = type.shape != nullptr ? "\n" + indented(shape_lines(*type.shape, field.name), 4)
                                                   : " " + as_list(type.members) + "\n";
    std::string& name = names_by_body_[body];
    if (name.empty()) {
      name = type_name(field.name, owner);
      std::string& section = type.shape != nullptr ? types_ : enums_;
      section += "  " + name + ":" + body;
    }
    return name;
  }

  std::string field_text(const DraftField& field, const std::string& owner) {
    const DraftType& type = field.type;
    DraftOptions options = type.options;
    std::string name = reference(type.reference);
    if (type.shape != nullptr || !type.members.empty()) name = named_type(field, owner);
    if (name.empty()) {
      name = type.plain;
      uses_unity_files_ = uses_unity_files_ || name == "ref<files>";
      options.insert(options.end(), type.plain_options.begin(), type.plain_options.end());
    }
    for (auto wrapper = type.wrappers.rbegin(); wrapper != type.wrappers.rend(); ++wrapper)
      name = fmt::format("{}<{}>", *wrapper, name);
    if (const std::string keys = reference(type.keys); !keys.empty()) options.emplace_back("keys", keys);
    if (referred_.contains(&field)) options.emplace_back("unique", "true");
    options.insert(options.begin(), {"type", name});
    return yaml_text(field.name) + ": " + (options.size() == 1 ? name : in_braces(options));
  }

  // A record none of whose fields is kept is not worth a type.
  bool is_kept(const DraftField& field) const {
    if (referred_.contains(&field)) return true;
    const DraftShape* shape = field.type.shape.get();
    if (field.weight < least_ || shape == nullptr || (shape->fields.empty() && shape->variants.empty()))
      return field.weight >= least_;
    return std::ranges::any_of(shape->fields, [&](const DraftField& one) { return is_kept(one); }) ||
           std::ranges::any_of(shape->variants,
                               [&](const DraftVariant& one) { return one.weight >= least_ && one.weight < essential; });
  }

  // A few names are listed, so that any other is still a finding.
  void add_unread(const DraftShape& shape, const std::vector<std::string>& unread, Lines& lines) {
    if (unread.empty()) return;
    const std::string why =
        unread.size() == shape.irregular.size() ? "Their form varies." : "These are not described yet.";
    if (unread.size() <= 10 &&
        std::ranges::none_of(unread, [](const std::string& name) { return name.empty() || contains(name, "{"); })) {
      lines.push_back("ignore: " + as_list(unread) + " # " + why);
    } else {
      lines.push_back(fmt::format("unknown: ignore # {} not described yet.",
                                  counted(unread.size(), "name") + (unread.size() == 1 ? " is" : " are")));
    }
  }

  void add_variants(const DraftShape& shape, Lines& lines) {
    Lines listed;
    std::size_t left = 0;
    for (const DraftVariant& variant : shape.variants) {
      if (variant.weight < least_) {
        ++left;
        continue;
      }
      Lines own = shape_lines(*variant.shape, variant.name, false);
      if (!equal_ignoring_case(variant.name, variant.written))
        own.insert(own.begin(), "names: " + as_list({variant.written}));
      listed.push_back("  " + yaml_text(variant.name) + ":");
      for (const std::string& line : own) listed.push_back("    " + line);
    }
    result_.fields_left_out += left;

    DraftOptions by{{"field", yaml_text(shape.by)}};
    const std::string path = shape.by_from == tag_name ? shape.by_from : path_step(shape.by_from);
    if (path != shape.by) by.emplace_back("from", yaml_text(path));
    if (!shape.by_default.empty()) by.emplace_back("default", shape.by_default);
    if (listed.empty()) listed.push_back("  " + yaml_text(shape.variants[0].name) + ": {unknown: ignore}");
    lines.push_back("by: " + (by.size() == 1 ? by[0].second : in_braces(by)));
    if (left > 0)
      lines.push_back(fmt::format("other_variants: ignore # {} not described yet.",
                                  left == 1 ? "One more is" : std::to_string(left) + " more are"));
    lines.emplace_back("variants:");
    lines.insert(lines.end(), listed.begin(), listed.end());
  }

  Lines shape_lines(const DraftShape& shape, const std::string& owner, bool needs_fields = true) {
    Lines lines;
    for (const std::string& comment : shape.comments) lines.push_back("# " + comment);
    std::vector<std::string> unread = shape.irregular;
    Lines fields;
    bool has_comments = false;
    // The line that would leave out a lone plain field may as well describe it.
    const bool lacks_one = unread.empty() && std::ranges::count_if(shape.fields, [&](const DraftField& one) {
                                               return !is_kept(one);
                                             }) == 1;
    for (const DraftField& field : shape.fields) {
      const bool is_plain = field.type.shape == nullptr && field.type.members.empty();
      if (!is_kept(field) && !(lacks_one && is_plain)) {
        unread.insert(unread.end(), field.reads.begin(), field.reads.end());
        ++result_.fields_left_out;
        continue;
      }
      const bool is_moot = !field.type.reference.tables.empty() && reference(field.type.reference).empty();
      if (!field.type.comment.empty() && !is_moot) fields.push_back("# " + on_one_line(field.type.comment));
      has_comments = has_comments || (!field.type.comment.empty() && !is_moot);
      fields.push_back(field_text(field, owner));
    }
    add_unread(shape, unread, lines);

    const std::string in_one_line = "fields: {" + join(fields, ", ") + "}";
    const bool is_top =
        std::ranges::any_of(draft_.tables, [&](const DraftTable& table) { return &table.shape == &shape; });
    if (fields.empty()) {
      if (needs_fields && shape.variants.empty()) lines.push_back(in_one_line);
    } else if (!is_top && !has_comments && in_one_line.size() + 10 <= line_width) {
      lines.push_back(in_one_line);
    } else {
      lines.emplace_back("fields:");
      for (const std::string& field : fields) lines.push_back("  " + field);
    }
    if (!shape.variants.empty()) add_variants(shape, lines);
    return lines;
  }

  std::string tables() {
    std::string text;
    for (const DraftTable& table : draft_.tables) {
      if (!is_kept(&table)) continue;
      ++result_.tables;
      Lines lines = source_lines(table);
      if (const DraftField* key = table.key.empty() ? nullptr : field_reading(table.shape, table.key))
        lines.push_back("key: " + yaml_text(key->name));
      for (const auto& [key, value] : table.options) lines.push_back(key + ": " + value);
      if (const auto foreign = draft_.foreign_spaces.find(&table); foreign != draft_.foreign_spaces.end())
        lines.push_back("external: " + as_list({foreign->second.begin(), foreign->second.end()}));
      text += "\n  " + yaml_text(table.name) + ":\n" + indented(lines, 4) +
              indented(shape_lines(table.shape, table.name), 4);
    }
    if (!draft_.messages.empty()) text += "\n  messages:\n" + draft_.messages;
    if (!uses_unity_files_) return text;

    text +=
        "\n  files:\n    doc: Every file that Unity knows, so that a reference to one that is gone is found.\n    "
        "from: " +
        source_text(draft_.unity_files) + "\n    key: guid\n";
    if (survey_.has_copied_guids) text += "    duplicates: last # Some files have the same guid.\n";
    if (!draft_.foreign_guids.empty()) {
      text +=
          "    # These are referred to, and are not here: they are built in, from a package, or gone already.\n    "
          "external: " +
          as_list({draft_.foreign_guids.begin(), draft_.foreign_guids.end()}) + "\n";
    }
    return text +
           "    fields:\n      guid: {type: string, from: $guid}\n      path: {type: string, from: $path, extract: "
           "'(.*)\\.meta'}\n";
  }

  std::string left_out() {
    std::set<const SurveyedFile*> read = draft_.message_files;
    std::vector<std::string> tables;
    for (const DraftTable& table : draft_.tables) {
      read.insert(table.files.begin(), table.files.end());
      if (!is_kept(&table)) tables.push_back(fmt::format("{} ({})", table.name, table.records.size()));
    }
    std::vector<std::string> files;
    for (const SurveyedFile& file : survey_.files) {
      if (!read.contains(&file) && file.state != SurveyedFile::State::malformed) files.push_back(yaml_text(file.path));
    }

    std::string text;
    result_.tables_left_out = tables.size();
    if (!tables.empty())
      text += "# To keep this short, these tables are left out, each with so many records:\n" + listed(tables, 200);
    if (!files.empty()) text += "# No table reads these files, so nothing checks them:\n" + listed(files, 20);
    return text;
  }

  const Draft& draft_;
  const Survey& survey_;
  double least_;
  std::set<std::string> names_{"string", "asset", "optional", "files", "messages"};
  std::map<std::string, std::string> names_by_body_;
  std::set<const DraftField*> referred_;
  bool uses_unity_files_ = false;
  std::string enums_, types_;
  PrintedProject result_;
};

}  // namespace

std::string source_text(const DraftOptions& source) {
  return source.size() == 1 ? source[0].second : in_braces(source);
}

PrintedProject print_project(const Draft& draft, const Survey& survey) {
  const auto fits = [](const PrintedProject& project) {
    return static_cast<std::size_t>(std::ranges::count(project.text, '\n')) <= most_lines;
  };
  if (PrintedProject whole = Printer(draft, survey, 0).print(); fits(whole)) return whole;

  double too_low = 1e-4;
  double enough = 0;
  for (const DraftTable& table : draft.tables) enough = std::max(enough, table.weight);
  for (int step = 0; step < 22; ++step) {
    const double middle = std::sqrt(too_low * enough);
    if (fits(Printer(draft, survey, middle).print())) {
      enough = middle;
    } else {
      too_low = middle;
    }
  }
  return Printer(draft, survey, enough).print();
}

}  // namespace tabard
