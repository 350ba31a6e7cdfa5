// The part of the record reader that makes values of the nodes that a field's paths found.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "base/text.h"
#include "database/cells.h"
#include "database/compare.h"
#include "database/key_index.h"
#include "database/value_text.h"
#include "load/node_forms.h"
#include "load/record_reader.h"
#include "load/scalar.h"

namespace tabard {
namespace {

using Role = Target::Role;

// As `is_empty`, for a plain value, which has no use for attributes.
bool has_no_value(const Node& node) {
  if (node.kind != NodeKind::element || !node.text.empty() || is_nil(node)) return is_empty(node);
  for (const Node& child : node) {
    if (!is_incidental(child)) return false;
  }
  return true;
}

// XML reads a line break or a tab in an attribute as a space.
bool has_attribute_breaks(const Node& node) {
  return node.is_attribute && std::ranges::any_of(node.text, [](char c) { return c == '\n' || c == '\t'; });
}
std::string with_spaces(std::string_view text) { return replace_all(replace_all(text, "\n", " "), "\t", " "); }

// Whether `value` only says that the field is unset, as `*delete` does under `unset_by: "tag[Value=*delete]"`.
bool is_the_mark(const Node& value, const Node& mark, const Step* step, NameMatch match) {
  if (step == nullptr || step->selectors.empty()) return &value == &mark;
  if (&value == &mark && value.text.empty() && !has_child_elements(value)) return true;
  return std::ranges::any_of(step->selectors, [&](const Selector& one) { return one.find(mark, match) == &value; });
}

std::string describe_form(const Node& node) {
  if (node.is_container()) return node.kind == NodeKind::list ? "a list" : "a map";
  if (has_child_elements(node)) return "further elements";
  return node.text.empty() ? "only attributes" : quote(node.text);
}

std::string help_with_repeat(const Origin& origin) {
  if (origin.is_continued) return "keep one of the two; a row that starts a new record needs its key";
  if (!origin.is_sheet) return "keep one of the two";
  return "keep one of the two columns; if their headers differ, name each exactly, in backticks, in a field's `from`";
}

}  // namespace

Finding& RecordReader::report_problem(const Problem& problem, Range position, const Trail& trail) {
  const std::string path = trail.text();
  Finding& finding =
      report(*findings_, *problem.kind, position, quote(path) + " " + problem.predicate).with_help(problem.help);
  finding.field = path;
  return finding;
}

Value RecordReader::fail_form(const Node& node, std::string_view wanted, const Trail& trail) {
  if (node.kind == NodeKind::variable) {
    report_problem({&built_in::not_constant, "is worked out when the game runs, so it is not checked"}, node.position,
                   trail);
  } else if (node.kind == NodeKind::error) {
    report_problem({&built_in::bad_value, std::string(node.text)}, node.position, trail);
  } else {
    report_problem({&built_in::bad_value, fmt::format("holds {}, but needs {}", describe_form(node), wanted)},
                   node.position, trail);
  }
  node.text_read_in = pass_;
  return unknown_value.at(node.position);
}

void RecordReader::report_repeat(const Node& node, Range first, bool is_equal, const Trail& trail) {
  // It is one cell, merged down the record's rows.
  if (origin_.is_continued && node.position == first.begin) return;
  report_problem({&built_in::duplicate_field, is_equal ? "is given twice, with the same value" : "is given twice",
                  help_with_repeat(origin_)},
                 origin_.is_sheet ? node.position : node.start(), trail)
      .with_note(first, "first given here")
      .severity = is_equal ? Severity::warning : Severity::error;
}

// A node whose text is to be split.
const Node& RecordReader::splittable(const Node* node, std::string_view separator) {
  node->text_read_in = pass_;
  if (!has_attribute_breaks(*node) || separator.find_first_of("\n\t") != npos) return *node;
  Node* copy = scratch_.make(*node);
  copy->text = scratch_.copy(with_spaces(node->text));
  return *copy;
}

Value RecordReader::read_plain(const Node& node, const Type& type, const Field& field, const Trail& trail) {
  if (watcher_ != nullptr) watcher_->see_value(node, type, field);
  node.text_read_in = pass_;
  std::string_view text = node.text;
  if (node.kind != NodeKind::scalar || text.empty()) {
    const bool is_member = node.kind == NodeKind::null && type.is(TypeKind::enumeration) && !text.empty() &&
                           type.enumeration->find(text) != nullptr;
    const bool is_empty_text = node.kind != NodeKind::null && !is_nil(node) && type.is(TypeKind::string) &&
                               (node.kind == NodeKind::scalar || (!type.optional && field.default_value == nullptr));
    if (has_no_value(node) && !is_member && !is_empty_text) return absent(node.position);
    const bool has_no_text = node.kind == NodeKind::element && text.empty() && !has_no_value(node);
    if (node.is_container() || has_no_text || node.kind == NodeKind::error || node.kind == NodeKind::variable)
      return fail_form(node, "one value", trail);
  }
  if (!type.is(TypeKind::string) && has_attribute_breaks(node)) text = scratch_.copy(with_spaces(text));
  if (node.kind == NodeKind::element && !type.is(TypeKind::string) && trim(text).empty()) return absent(node.position);
  if (!field.none.empty() && is_none(text, field, type)) return absent(node.position, Value::replaces);
  if (field.extract) {
    // A pattern is written for what the sheet shows.
    if (node.is_percentage != 0)
      text = scratch_.copy(exact_text(without_noise(parse_real(text).value_or(0) * 100)) + "%");
    const std::optional<std::string_view> group = field.extract->extract(text);
    if (!group) {
      report_problem({&built_in::bad_value,
                      fmt::format("is {}, in which {} finds nothing", quote(text), quote(field.extract->text()))},
                     node.position, trail);
      return unknown_value.at(node.position);
    }
    text = field.rewrite ? scratch_.copy(field.extract->rewrite(text, *field.rewrite).value_or("")) : *group;
    if ((text.empty() && !type.is(TypeKind::string)) || is_none(text, field, type)) return absent(node.position);
  }
  if (field.names_variant()) return read_variant_name(text, node, *field.owner, trail);
  std::optional<Problem> problem;
  const Value value = read_scalar(text, node, type, arena_, problem).at(node.position);
  if (!problem && (field.min || field.max || field.pattern)) problem = check_bounds(value, field);
  if (problem) report_problem(*problem, node.position, trail);
  return value;
}

bool RecordReader::store_at_once(const Node& node, const Field& field, const Frame& frame) {
  const bool is_text = node.kind == NodeKind::scalar || (node.kind == NodeKind::element && !node.quoted);
  if (!is_text || node.text.empty() || node.first_child != nullptr || frame.is_late || origin_.is_code ||
      watcher_ != nullptr)
    return false;
  Value& cell = frame.cell(field);
  if (!cell.is(ValueKind::absent) || cell.marks != 0) return false;
  const Type& type = *field.type;
  if (!type.is(TypeKind::string) && (has_attribute_breaks(node) || is_space(node.text[0]))) return false;
  std::optional<Problem> problem;
  const Value value = read_scalar(node.text, node, type, arena_, problem);
  if (problem || ((field.min || field.max || field.pattern) && check_bounds(value, field))) return false;
  cell.integer = value.integer;
  cell.kind = value.kind;
  cell.place(node.position);
  node.read_in = node.text_read_in = pass_;
  return true;
}

void RecordReader::store_scalar(const Node& node, const Field& field, const Frame& frame) {
  Value& cell = frame.cell(field);
  const Trail trail = frame.trail_to(field);
  // In `<defenses defense="5"><defense .../></defenses>`, only the attribute can be a plain value.
  if (cell.is_present() && node.kind == NodeKind::element && node.text.empty() && node.first_child != nullptr) return;
  const Value value = read_plain(node, *field.type, field, trail);
  if (cell.is(ValueKind::absent) && !cell.has(Value::replaces)) {
    cell = value;
  } else if (!value.is(ValueKind::absent) || value.has(Value::replaces)) {
    const bool is_equal = are_equal(cell, value) == true || (cell.is(ValueKind::absent) && value.is(ValueKind::absent));
    report_repeat(node, cell.range(), is_equal, trail);
    if (!is_equal) cell = unknown_value.at(value.range());
  }
}

Value RecordReader::read_value(Nodes nodes, const Type& type, const Field& field, const Trail& trail,
                               const Frame& frame) {
  if (type.is(TypeKind::list)) return read_list(nodes, type, field, trail, frame);
  if (type.is(TypeKind::map)) return read_map(nodes, false, type, field, trail, frame);
  if (type.is(TypeKind::flags)) return read_flags(nodes, type, field, trail);
  if (type.is(TypeKind::record)) return read_nested(nodes, type, field, trail, frame);
  return read_plain(*nodes[0], type, field, trail);
}

Value RecordReader::read_nested(Nodes nodes, const Type& type, const Field& field, const Trail& trail,
                                const Frame& frame) {
  const auto is_filled = [](const Node* one) { return !is_empty(*one); };
  if (nodes.size() > 1) {
    std::vector<const Node*> filled;
    std::ranges::copy_if(nodes, std::back_inserter(filled), is_filled);
    // The rows of a continued record each give a part of it, and leave its cell empty.
    const bool are_parts = frame.is_continued && std::ranges::all_of(filled, &Node::is_container);
    if (are_parts && filled.size() > 1 && field.separators.empty())
      return Value::of_record(read_record(filled, *type.shape, &trail, frame.unknown, frame.row));
    const Nodes given = frame.is_continued && !filled.empty() ? filled : nodes;
    const Value value = read_nested(given.first(1), type, field, trail, frame);
    for (const Node* other : given.subspan(frame.is_continued && filled.empty() ? given.size() : 1))
      report_repeat(*other, value.range(), false, trail);
    return value;
  }

  const Node* node = nodes[0];
  // `<sleep/>` and `sleep:` say which variant they are.
  const bool is_mere_name = is_empty(*node) && !is_nil(*node) && !node->name.empty() && !origin_.is_sheet &&
                            is_named_by_key(*type.shape) && is_variant_entry(*node, *type.shape, field);
  if (is_bare_tag(*node) || is_mere_name) node = scratch_.make(as_empty_map(*node));
  const bool is_bare_element = node->kind == NodeKind::element && is_empty(*node) && !is_nil(*node);
  if ((is_empty(*node) && !(is_bare_element && !type.optional && &type == field.type)) ||
      (node->kind == NodeKind::scalar && is_none(node->text, field, type))) {
    return absent(node->position);
  }
  const Plan& plan = plan_for(*type.shape);
  const bool fits = node->kind == NodeKind::map || node->kind == NodeKind::element ||
                    (node->kind == NodeKind::scalar && plan.reads_text()) ||
                    (node->kind == NodeKind::list && (plan.reads_items() || plan.reads_text()));
  if (!fits) return fail_form(*node, "the fields of " + quote(type.shape->name), trail);
  return Value::of_record(read_record({&node, 1}, *type.shape, &trail, frame.unknown,
                                      trail.item >= 0 ? static_cast<std::size_t>(trail.item) : frame.row));
}

void RecordReader::read_field(const Field& field, Matches matches, const Frame& frame) {
  std::vector<const Node*> not_inherited;
  std::vector<const Node*> unset;
  // The first path that found something; failing that, the first that found an empty place to point at.
  std::pair<bool, std::uint16_t> best{true, UINT16_MAX};
  for (const auto [target, node] : matches) {
    if (target->role == Role::value) best = std::min(best, {is_empty(*node), target->alternative});
    const bool names_keys = target->role == Role::unset && field.item_key != nullptr;
    if (names_keys && node->kind == NodeKind::list) {
      for (const Node& key : *node) unset.push_back(&key);
    } else if (target->role != Role::value && node->kind != NodeKind::null &&
               (names_keys || node->first_child != nullptr || parse_boolean(node->text) != false)) {
      (target->role == Role::unset ? unset : not_inherited).push_back(node);
    }
    // An element's text is for the fields of its variant to read.
    const Type& held = field.type->innermost();
    const bool has_variants = target->role == Role::value && held.is(TypeKind::record) && held.shape->by != nullptr;
    if (!has_variants || node->kind != NodeKind::element) node->text_read_in = pass_;
  }
  const bool is_keyed = field.item_key != nullptr;
  std::vector<const Node*> nodes;
  bool are_entries = false;
  bool is_unfolded = false;
  for (const auto [target, node] : matches) {
    const auto is_its_mark = [&, value = node](const Match& mark) {
      return mark.target->role == Role::unset && std::ranges::count(unset, mark.node) > 0 &&
             is_the_mark(*value, *mark.node, mark.target->last_step, frame.plan->match());
    };
    if (target->role != Role::value || target->alternative != best.second ||
        (!is_keyed && !unset.empty() && std::ranges::any_of(matches, is_its_mark)))
      continue;
    // An attribute cannot be a record, and may share its name with the elements that are.
    if (node->is_attribute && field.split.empty() && field.separators.empty() &&
        field.type->innermost().is(TypeKind::record) && !field.type->is(TypeKind::map))
      continue;
    // Each entry is split, and not the map that they make.
    const Type& whole = target->is_entry && field.type->is(TypeKind::map) ? *field.type->element : *field.type;
    const bool is_split = !field.separators.empty() && !is_none(node->text, field, whole);
    nodes.push_back(is_split ? &unfold(node, whole, field.separators) : node);
    is_unfolded = is_unfolded || nodes.back() != node;
    are_entries = target->is_entry;
  }
  const Type& type = *field.type;
  const Trail& trail = *scratch_.make(frame.trail_to(field));
  Value& cell = frame.cell(field);
  not_inherited_ = not_inherited;
  unset_ = unset;
  const bool was_by_name = std::exchange(origin_.by_name, origin_.by_name || is_unfolded);
  if (!field.numbered.empty() && nodes.empty()) {
    cell = read_numbered(field, matches, trail, frame);
  } else if (type.is(TypeKind::list)) {
    cell = read_list(nodes, type, field, trail, frame);
  } else if (type.is(TypeKind::record) && !nodes.empty()) {
    cell = read_nested(nodes, type, field, trail, frame);
  } else if ((type.is(TypeKind::map) || type.is(TypeKind::flags)) && !nodes.empty()) {
    cell = type.is(TypeKind::map) ? read_map(nodes, are_entries, type, field, trail, frame)
                                  : read_flags(nodes, type, field, trail);
  } else {
    for (const Node* node : nodes) store_scalar(*node, field, frame);
  }
  origin_.by_name = was_by_name;
  const auto is_in_an_item = [&](const Node* mark) {
    return std::ranges::any_of(nodes, [&](const Node* node) { return holds(*node, mark) || holds(*mark, node); });
  };
  if (!not_inherited.empty() && !(type.is(TypeKind::list) && std::ranges::all_of(not_inherited, is_in_an_item)))
    cell.marks |= Value::local;
  if (!unset.empty() && !is_keyed) cell.marks |= Value::replaces;
  if (!is_keyed || !cell.is(ValueKind::list)) return;

  KeyIndex seen({origin_.table != nullptr && origin_.table->ignore_case.keys});
  for (const Value& item : cell.items()) {
    if (!item.is(ValueKind::record) || !(*item.record)[field.item_key->index].is_present()) continue;
    const Value& key = key_of_item(*item.record, *field.item_key);
    const std::uint32_t before = seen.size();
    if (const std::uint32_t number = seen.add({&key, 1}); number != before) {
      report_problem(
          {&built_in::duplicate_key, fmt::format("has {} twice", quote(to_text(key, *field.item_key->type)))},
          key.range(), trail)
          .with_note(seen.key(number)[0].range(), "first here");
    }
  }
}

}  // namespace tabard
