#include "infer/shapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "base/paths.h"
#include "base/text.h"
#include "infer/engine_types.h"
#include "infer/forms.h"
#include "infer/globs.h"
#include "infer/numbered.h"
#include "infer/plain_type.h"
#include "infer/sorts.h"
#include "infer/split_texts.h"
#include "infer/words.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

// Deeper than this, content is more likely a tree of one type than ever new types.
constexpr std::size_t most_depth = 8;

void wrap(DraftType& type, std::string_view wrapper) { type.wrappers.insert(type.wrappers.begin(), wrapper); }

void make_optional(DraftType& type) {
  if (type.wrappers.empty()) wrap(type, "optional");
}

std::string remark_on(const std::vector<std::string>& faults) {
  if (faults.empty()) return "";
  if (faults.size() > 3) return fmt::format("{} values do not fit, which a check will report.", faults.size());
  return fmt::format("{} not fit, which a check will report.",
                     quoted_list(faults, "and") + (faults.size() == 1 ? " does" : " do"));
}

class ShapeFinder {
 public:
  ShapeFinder(DraftTable& table, References& references, Survey& survey)
      : table_(table), references_(references), survey_(survey), format_(*table.place.format) {}

  void find() {
    Level top{.skipped = {table_.directives.begin(), table_.directives.end()}};
    const Result<Path> records = Path::parse(table_.place.records, Path::Use::records);
    for (const Selector& selector : records ? records->last_selectors() : std::span<const Selector>())
      top.skipped.insert(selector.name);
    if (table_.key.starts_with('$') && table_.key != "$text") add_special_key(top);
    table_.shape = shape_of(table_.records, top);
    if (format_.name == "godot") add_godot_script();
  }

 private:
  struct Level {
    std::size_t depth = 0;
    // Names that something else reads.
    std::set<std::string, std::less<>> skipped;
    // The names of fields that are taken.
    std::set<std::string> taken;
    std::vector<DraftField> first_fields;
    // Plain values that stand for a record with just the field `shorthand`.
    Nodes shorthands;
    std::string_view shorthand;
  };

  void add_special_key(Level& top) const {
    const std::vector<Column> columns = columns_of(table_.records, survey_.arena);
    const std::string name = identifier(table_.key);
    const bool is_taken = std::ranges::any_of(columns, [&](const Column& one) { return identifier(one.name) == name; });
    DraftField key{
        .name = unique_name(is_taken ? "own_" + name : name, top.taken), .reads = {table_.key}, .weight = essential};
    key.type.options.emplace_back("from", table_.key);
    if (format_.name == "godot" && !survey_.resource_root.empty())
      key.type.options.emplace_back("extract", fmt::format("'^.{{{}}}(.*)'", count_characters(survey_.resource_root)));
    key.type.options.insert(key.type.options.end(), table_.key_options.begin(), table_.key_options.end());
    top.first_fields.push_back(std::move(key));
    if (format_.name == "unity")
      top.first_fields.push_back(
          {unique_name("asset_name", top.taken), {}, {.options = {{"from", "$file"}}}, essential});
  }

  // So that a script that is deleted or moved is found. It is no part of the bundle.
  void add_godot_script() {
    const auto has_script = [&](const Node* record) {
      return survey_.paths.contains(survey_.resource_root + std::string(text_under(*record, "script")));
    };
    if (!std::ranges::all_of(table_.records, has_script) || table_.shape.by_from == "script" ||
        contains(table_.place.records, "[script="))
      return;
    DraftField script{.name = "script",
                      .type = {.plain = "asset", .options = {{"only", "[]"}}},
                      .weight = weight_of(table_.records.size(), {})};
    if (!survey_.resource_root.empty()) script.type.options.emplace_back("root", yaml_text(survey_.resource_root));
    table_.shape.fields.push_back(std::move(script));
  }

  // A long list, such as a font's glyphs, does not make its fields matter more than its holder's.
  double weight_of(std::size_t records, const Level& level) const {
    return table_.importance * static_cast<double>(std::min(records, table_.records.size() * (level.depth + 1))) *
           (level.depth == 0 ? table_weight : 1) / static_cast<double>(level.depth + 1);
  }

  DraftType plain_type(const Nodes& nodes, std::string_view name, bool is_target) {
    PlainType plain = plain_type_of(nodes);
    DraftType type{.plain = plain.name};
    if (const std::optional<DraftType> declared = engine_type(nodes, name, type.plain, format_, survey_))
      return *declared;
    if (is_target || nodes.empty()) return type;
    std::vector<std::string> faults;
    if (references_.find(nodes, name, table_, type, faults)) {
      type.comment = remark_on(faults);
      return type;
    }
    if (type.plain == "string" && format_.name != "unity") type.members = members_of(count_texts(nodes), plain.faults);
    type.comment = plain.faults.empty() ? plain.doubt : remark_on(plain.faults);
    return type;
  }

  // Only where the parts are more than text, and none is at fault. `1,200` and `1,5` may each be one number.
  std::optional<DraftType> split_type(const Column& column) {
    if (!column.is_plain() || column.repeated > 0 || format_.name == "godot" || format_.name == "unity")
      return std::nullopt;
    const std::optional<SplitTexts> texts = split_texts(column.nodes, survey_.arena);
    if (!texts) return std::nullopt;
    DraftType type = plain_type(texts->parts, column.name, false);
    const auto is_thousands = [](const Node* part) { return part->text.size() == 3; };
    const auto later_parts = std::ssize(texts->parts) - std::ssize(column.nodes);
    const bool are_numbers = type.plain == "int" || type.plain == "real";
    const bool may_be_one_number =
        texts->separator == ',' &&
        (texts->most_parts < 3 || std::ranges::count_if(texts->parts, is_thousands) >= later_parts);
    const bool is_telling = are_numbers ? !may_be_one_number : !type.reference.tables.empty() || !type.members.empty();
    if (!is_telling || !type.comment.empty() || !type.options.empty()) return std::nullopt;
    wrap(type, "list");
    type.options.emplace_back("split", fmt::format("\"{}\"", texts->separator));
    return type;
  }

  std::optional<DraftType> list_type(const Nodes& nodes, std::string_view name, std::size_t depth) {
    Nodes items;
    bool has_gaps = false;
    for (const Node* node : nodes) {
      if (node->kind != NodeKind::list) items.push_back(node);
      for (const Node* item = node->kind == NodeKind::list ? node->first_child : nullptr; item != nullptr;
           item = item->next) {
        has_gaps = has_gaps || is_blank(*item);
        if (!is_blank(*item)) items.push_back(item);
      }
    }
    std::optional<DraftType> type = type_of(items, name, depth);
    if (!type) return type;
    if (type->plain == "int" && std::ranges::any_of(nodes, holds_reals)) type->plain = "real";
    if (has_gaps && (type->wrappers.empty() || type->wrappers[0] != "optional")) wrap(*type, "optional");
    if (type->wrappers.empty() && type->shape != nullptr && table_.inherits &&
        has_one_of_each(nodes, type->shape->by_from))
      type->options.emplace_back("key", yaml_text(type->shape->by));
    wrap(*type, "list");
    return type;
  }

  std::optional<DraftType> map_type(const std::vector<Column>& columns, std::string_view name, std::size_t depth) {
    Nodes values;
    Counts keys;
    for (const Column& column : columns) {
      values.insert(values.end(), column.nodes.begin(), column.nodes.end());
      keys.emplace(column.name, 1);
    }
    const DraftReference target = references_.find_for_keys(keys);
    if (!are_entries(columns, !target.tables.empty())) return std::nullopt;
    std::optional<DraftType> type = type_of(values, name, depth + 1);
    if (!type) return type;
    std::erase_if(type->options, [](const auto& option) { return option.first == "key"; });
    // `keys` would hold for an inner map too.
    type->keys = std::ranges::count(type->wrappers, "map") == 0 ? target : DraftReference();
    wrap(*type, "map");
    return type;
  }

  // Nothing if their forms vary too much.
  std::optional<DraftType> type_of(const Nodes& nodes, std::string_view name, std::size_t depth) {
    const Forms forms = forms_of(nodes);
    if (!forms.lists.empty() || !forms.records.empty()) {
      if (depth >= most_depth) return std::nullopt;
      if (nodes.size() >= 20 && forms.plain.size() + 1 == nodes.size()) {
        DraftType type = plain_type(forms.plain, name, false);
        type.comment = "One of these is no plain value, which a check will report.";
        return type;
      }
    }
    if (!forms.lists.empty()) return list_type(nodes, name, depth);
    if (forms.records.empty()) return plain_type(nodes, name, false);

    Level inner{.depth = depth + 1};
    const std::vector<Column> columns = columns_of(forms.records, survey_.arena);
    const bool are_elements =
        std::ranges::all_of(nodes, [](const Node* node) { return node->kind == NodeKind::element; });
    std::optional<Sorts> sorts = find_sorts(forms.records);
    if (forms.plain.empty() && !sorts && forms.records[0]->tag == nullptr) {
      if (std::optional<DraftType> map = map_type(columns, name, depth)) return map;
    } else if (!forms.plain.empty() && !are_elements) {
      inner.shorthand = shorthand_in(columns, forms.records.size());
      if (inner.shorthand.empty() || sorts || format_.layout == Format::Layout::markup) return std::nullopt;
      inner.shorthands = forms.plain;
    }
    return DraftType{.shape = std::make_shared<DraftShape>(shape_of(are_elements ? nodes : forms.records, inner))};
  }

  // Godot writes no property that has its default, so any may be left out.
  bool is_required(const Column& column, const Nodes& records, const Level& level) const {
    if (format_.name == "godot" || (!level.shorthands.empty() && column.name != level.shorthand)) return false;
    if (column.holders.size() == records.size()) return true;
    if (&records != &table_.records) return false;
    const auto holders = std::ranges::count_if(column.holders, [&](std::uint32_t i) { return !table_.is_abstract[i]; });
    return holders > 0 && holders == std::ranges::count(table_.is_abstract, false);
  }

  // A sheet's headers match loosely, so columns such as `Str` and `-Str` are each named exactly.
  std::string path_to(const Column& column, const std::vector<Column>& columns) const {
    if (column.name == "$text") return "$text";
    const auto is_alike = [&](const Column& other) {
      return &other != &column && same_name(other.name, column.name, NameMatch::header);
    };
    const bool needs_backticks = format_.is_sheet() && std::ranges::any_of(columns, is_alike);
    return needs_backticks ? "`" + std::string(column.name) + "`" : path_step(column.name);
  }

  bool is_target(std::string_view name, const Level& level) const {
    return level.depth == 0 && (name == table_.key || std::ranges::count(table_.unique, name) > 0);
  }

  std::optional<DraftField> field_of(const Column& column, std::string path, const Nodes& records, Level& level) {
    Nodes nodes = column.nodes;
    const bool has_shorthands = !level.shorthands.empty() && column.name == level.shorthand;
    if (has_shorthands) nodes.insert(nodes.end(), level.shorthands.begin(), level.shorthands.end());
    const std::string_view item = column.is_repeated() ? "" : unwrap_elements(nodes, column.name);
    if (!item.empty()) path += "/" + path_step(item);
    const bool is_referred_to = is_target(column.name, level);
    std::optional<DraftType> type;
    if (is_referred_to) {
      type = plain_type(nodes, column.name, true);
    } else if (!has_shorthands) {
      type = split_type(column);
    }
    if (!type) type = type_of(nodes, column.name, level.depth);
    if (!type) return std::nullopt;

    const bool is_key = level.depth == 0 && column.name == table_.key;
    if (column.is_repeated() || !item.empty()) {
      // What repeats would be taken for the items of one list, and not for lists.
      if (!type->wrappers.empty() && type->wrappers[0] != "optional") return std::nullopt;
      wrap(*type, "list");
    } else if (!is_key && !is_referred_to && !is_required(column, records, level)) {
      make_optional(*type);
    }
    if (column.repeated > 0 && !column.is_repeated())
      type->comment = "A record gives this twice, which a check will report.";
    DraftField field{
        unique_name(identifier(column.name), level.taken),
        {std::string(column.name)},
        std::move(*type),
        is_key ? essential : weight_of(column.holders.size() + (has_shorthands ? nodes.size() : 0), level)};
    if (is_key && !table_.abstract_key.empty()) {
      field.type.options.emplace_back("from", yaml_texts({path, path_step(table_.abstract_key)}));
    } else if (field.name != path || has_shorthands) {
      field.type.options.insert(field.type.options.begin(),
                                {"from", has_shorthands ? "[" + yaml_text(path) + ", $text]" : yaml_text(path)});
    }
    return field;
  }

  DraftField numbered_field(const std::vector<Series>& list, Level& level) {
    DraftField field{.type = {.shape = std::make_shared<DraftShape>()}};
    std::set<std::string> taken;
    std::vector<std::string> paths;
    std::set<std::pair<int, std::uint32_t>> items;
    std::vector<std::size_t> counts;
    for (const Series& series : list) {
      Nodes nodes;
      for (const auto& [number, column] : series.columns) {
        field.reads.emplace_back(column->name);
        nodes.insert(nodes.end(), column->nodes.begin(), column->nodes.end());
        for (const std::uint32_t holder : column->holders) items.emplace(number, holder);
      }
      const std::string name = unique_name(snake_case(replace_all(series.pattern, "#", "")), taken);
      field.type.shape->fields.push_back({name, {}, plain_type(nodes, name, false), essential});
      paths.push_back(yaml_text(name) + ": " + yaml_text(series.pattern));
      counts.push_back(nodes.size());
    }

    std::vector<DraftField>& parts = field.type.shape->fields;
    field.name = unique_name(plural(parts[0].name), level.taken);
    field.weight = weight_of(items.size(), level);
    for (std::size_t i = 0; i < parts.size() && list.size() > 1; ++i) {
      if (counts[i] < items.size() && !is_lone(items.size() - counts[i], items.size())) make_optional(parts[i].type);
    }
    if (list.size() == 1) field.type = DraftType(parts[0].type);
    wrap(field.type, "list");
    field.type.options.emplace_back("numbered",
                                    list.size() == 1 ? yaml_text(list[0].pattern) : "{" + join(paths, ", ") + "}");
    return field;
  }

  void add_fields(const Nodes& records, const std::vector<Column>& columns, Level& level, DraftShape& shape) {
    std::vector<const Column*> wanted;
    std::vector<std::string> slips;
    for (const Column& column : columns) {
      if (level.skipped.contains(column.name)) continue;
      // A name that the content uses elsewhere is meant, as `maxAP` is beside `maxHP`.
      if (is_misspelt(column, columns) && survey_.name_counts[column.name] <= 3) {
        slips.emplace_back(column.name);
      } else if (column.name.empty() || contains(column.name, "`") ||
                 (format_.name == "godot" && columns.size() > 30 && contains(column.name, "/"))) {
        shape.irregular.emplace_back(column.name);
      } else {
        wanted.push_back(&column);
      }
    }
    if (!slips.empty()) shape.comments.push_back(remark_on(slips));

    std::vector<const Column*> plain = wanted;
    std::erase_if(plain, [&](const Column* column) { return is_target(column->name, level); });
    std::map<const Column*, const std::vector<Series>*> list_of;
    const std::vector<std::vector<Series>> lists = find_numbered(plain, columns);
    for (const std::vector<Series>& list : lists) {
      for (const Series& series : list) {
        for (const auto& [number, column] : series.columns) list_of[column] = &list;
      }
    }
    std::set<const std::vector<Series>*> written;
    for (const Column* column : wanted) {
      if (const auto list = list_of.find(column); list != list_of.end()) {
        if (written.insert(list->second).second) shape.fields.push_back(numbered_field(*list->second, level));
      } else if (std::optional<DraftField> field = field_of(*column, path_to(*column, columns), records, level)) {
        shape.fields.push_back(std::move(*field));
      } else {
        shape.irregular.emplace_back(column->name);
      }
    }
  }

  void add_variants(const Sorts& sorts, const Level& holder, DraftShape& shape) {
    std::set<std::string> names = holder.taken;
    names.insert({"other", "Other", "OTHER"});
    std::set<std::string> spellings;
    for (const Sort& sort : sorts.sorts) {
      Level level = holder;
      const std::string_view last =
          sorts.by == "script" ? file_stem(sort.name) : sort.name.substr(sort.name.find_last_of(":.") + 1);
      DraftVariant& variant = shape.variants.emplace_back(
          DraftVariant{unique_name(identifier(last), names), std::string(sort.name), std::make_shared<DraftShape>(),
                       weight_of(sort.records.size(), holder)});
      std::vector<Column> columns = columns_of(sort.records, survey_.arena);
      // A sheet has the columns of all variants in each row.
      if (format_.is_sheet()) std::erase_if(columns, [](const Column& column) { return column.nodes.empty(); });
      add_fields(sort.records, columns, level, *variant.shape);
      spellings.insert(folded(sort.name));
    }
    std::vector<std::string> slips;
    for (const Node* record : sorts.misspelt) slips.emplace_back(text_under(*record, sorts.by));
    if (!slips.empty()) shape.comments.push_back(remark_on(slips));
    if (sorts.untold.empty()) return;
    shape.by_default = unique_name(unique_name("plain", spellings), names);
    shape.variants.push_back({shape.by_default, shape.by_default, std::make_shared<DraftShape>(), essential});
  }

  // A `category` that is a record of another table is data, and the next one needs no change to the project.
  bool are_references(const Sorts& sorts) const {
    Counts names;
    for (const Sort& sort : sorts.sorts) names.emplace(sort.name, 1);
    const bool says_sort = sorts.by == tag_name || name_of_sort(*sorts.sorts[0].records[0]) == sorts.by;
    return !says_sort && !references_.find_for_keys(names).tables.empty();
  }

  DraftShape shape_of(const Nodes& records, Level level) {
    DraftShape shape{.fields = std::move(level.first_fields)};
    level.first_fields.clear();
    const std::vector<Column> columns = columns_of(records, survey_.arena);
    std::optional<Sorts> sorts = level.shorthands.empty() ? find_sorts(records) : std::nullopt;
    if (!sorts || level.skipped.contains(sorts->by) || is_target(sorts->by, level) || are_references(*sorts)) {
      add_fields(records, columns, level, shape);
      return shape;
    }

    shape.by_from = sorts->by;
    const bool has_type = find_column(columns, "type") != nullptr;
    const std::string name_for_tag = has_type ? "kind" : "type";
    shape.by = unique_name(sorts->by == tag_name ? name_for_tag : identifier(sorts->by), level.taken);
    level.skipped.emplace(sorts->by);
    Level of_holder = level;
    const std::set<std::string_view> shared = find_shared_names(*sorts, survey_.arena);
    for (const Column& column : columns) {
      const bool is_shared =
          shared.contains(column.name) || is_target(column.name, level) || (format_.is_sheet() && column.nodes.empty());
      Level& without_it = is_shared ? level : of_holder;
      without_it.skipped.emplace(column.name);
    }
    add_fields(records, columns, of_holder, shape);
    level.taken = of_holder.taken;
    add_variants(*sorts, level, shape);
    return shape;
  }

  DraftTable& table_;
  References& references_;
  Survey& survey_;
  const Format& format_;
};

}  // namespace

void infer_shape(DraftTable& table, References& references, Survey& survey) {
  ShapeFinder(table, references, survey).find();
}

}  // namespace tabard
