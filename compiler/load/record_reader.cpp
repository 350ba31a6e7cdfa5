#include "load/record_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"
#include "database/value_text.h"
#include "load/node_forms.h"

namespace tabard {
namespace {

using Role = Target::Role;

bool is_blank(const Node& node) {
  return node.kind == NodeKind::null || (node.text.empty() && node.first_child == nullptr);
}

// Any text makes a record abstract, since some games give its name there.
bool seems_false(std::string_view text) {
  const std::string word = lower(trim(text));
  return word == "n" || word == "f" || word == "none" || word == "nil" || word == "null" || parse_real(word) == 0.0 ||
         is_near_miss(word, "false");
}

// `abstract: false`, or an empty cell in that column, is as good as not there.
bool is_asserted(const Node& node) {
  return node.kind != NodeKind::null && (node.first_child != nullptr || parse_boolean(node.text) != false);
}

Value& cell_for(Role role, Directives& directives) {
  if (role == Role::deletes) return directives.deletes;
  if (role == Role::parent_name) return directives.name;
  return role == Role::span_first ? directives.span_first : directives.span_last;
}

}  // namespace

std::string RecordReader::Trail::text() const {
  std::string path = up != nullptr ? up->text() : "";
  if (!name.empty()) path.append(path.empty() ? "" : ".").append(name);
  return item < 0 ? path : fmt::format("{}[{}]", path, item);
}

Plan& RecordReader::plan_for(const Shape& shape, Plan::Part part) {
  const Table* table = origin_.table;
  NameMatch match = table != nullptr && table->ignore_case.names ? NameMatch::any_case : NameMatch::exact;
  if (origin_.is_sheet) match = NameMatch::header;
  std::unique_ptr<Plan>& plan = plans_[{&shape, part, table, match, origin_.by_name}];
  if (!plan)
    plan = std::make_unique<Plan>(shape, part, table != nullptr ? table->shape->ignore : shape.ignore, match,
                                  origin_.by_name);
  return *plan;
}

void RecordReader::begin(const Origin& origin, Findings& findings) {
  origin_ = origin;
  findings_ = &findings;
  directives_ = nullptr;
  foreign_ = Foreign::reported;
  parents_.clear();
  ++pass_;
  scratch_.reset();
}

Statement RecordReader::read(const Node& node, const Origin& origin, std::size_t row, Findings& findings) {
  if (is_bare_tag(node) && node.tag != nullptr && origin.table->shape->by != nullptr)
    return read(as_empty_map(node), origin, row, findings);
  begin(origin, findings);
  const Shape& shape = *origin.table->shape;
  const std::size_t first_finding = findings.size();
  if (node.kind == NodeKind::scalar &&
      plan_for(shape).root().targets.size() < (reads_special(*origin.table, Special::key) ? 2 : 1)) {
    report(findings, built_in::bad_value, node.position,
           fmt::format("{} stands where a record of {} should", quote(node.text), quote(shape.name)))
        .with_help("a record has fields, each written `name: value`")
        .table = shape.name;
    return {nullptr, arena_.make(Directives{.unread = node.position})};
  }
  const Node* first = &node;
  std::vector<const Node*> rows;
  for (const Node* one = first; origin.is_sheet && node.next != nullptr && one != nullptr; one = one->next)
    rows.push_back(one);
  Record* record = read_record(rows.empty() ? Nodes(&first, 1) : rows, shape, nullptr, UnknownNames::error, row);
  if (!parents_.empty()) {
    if (directives_ == nullptr) directives_ = arena_.make<Directives>();
    directives_->parents = make_list(parents_, arena_);
  }
  if (!leftovers_.empty() || !unsettled_.empty()) report_leftovers();
  for (Finding& finding : std::span(findings).subspan(first_finding)) {
    // A header belongs to no one record.
    if (finding.table.empty()) attribute(finding, *record, finding.field);
  }
  return {record, directives_};
}

Value RecordReader::read_literal(const Node& node, const Field& field, Findings& findings) {
  begin({.by_name = true}, findings);
  if (node.kind == NodeKind::null) return null_value;
  // A default is the value itself, not the text that `extract` and `none` expect of content.
  Field bare = field;
  bare.none.clear();
  bare.extract.reset();
  const Node* nodes = &unfold(&node, *field.type, field.separators);
  const Trail trail{nullptr, field.name};
  const Value value =
      field.type->is_text() && node.kind == NodeKind::scalar && node.text.empty()
          ? Value::of_text(arena_.text(""))
          : read_value({&nodes, 1}, *field.type, bare, trail, {nullptr, nullptr, nullptr, UnknownNames::error, 0});
  report_leftovers();
  if (field.names_variant() && value.is(ValueKind::text)) return Value::of_integer(std::ssize(field.owner->variants));
  if (!value.is(ValueKind::absent)) return value;
  if (field.type->optional) return null_value;
  report_problem({&built_in::bad_value, "is empty, but needs a value"}, node.position, trail);
  return unknown_value.at(node.position);
}

Record* RecordReader::read_record(Nodes nodes, const Shape& shape, const Trail* trail, UnknownNames unknown,
                                  std::size_t row) {
  const Node& node = *nodes[0];
  const Frame frame{make_record(shape, node.start(), arena_), &plan_for(shape), trail, shape.unknown.value_or(unknown),
                    row};
  frame.record->is_named = node.name_position != Position::none;
  if (shape.by != nullptr) {
    read_holder(nodes, frame);
  } else {
    walk(nodes, frame);
  }
  return frame.record;
}

void RecordReader::walk(Nodes nodes, Frame frame) {
  const std::size_t first = matches_.size();
  for (const Node* node : nodes) {
    frame.is_continued = node != nodes[0];
    arrive(*node, frame.plan->root(), frame, npos);
  }
  if (matches_.size() == first) return;

  std::vector<Match> matches(matches_.begin() + static_cast<std::ptrdiff_t>(first), matches_.end());
  matches_.resize(first);
  const auto field_of = [](const Match& match) {
    return match.target->field != nullptr ? match.target->field->id : UINT32_MAX;
  };
  if (!std::ranges::is_sorted(matches, {}, field_of)) std::ranges::stable_sort(matches, {}, field_of);
  for (auto begin = matches.begin(), end = begin; begin != matches.end(); begin = end) {
    const Field* field = begin->target->field;
    end = std::find_if(begin + 1, matches.end(),
                       [&](const Match& match) { return field == nullptr || match.target->field != field; });
    if (field != nullptr) {
      read_field(*field, {begin, end}, frame);
    } else {
      read_directive(*begin, *frame.record);
    }
  }
}

void RecordReader::arrive(const Node& node, PlanNode& plan, const Frame& frame, std::size_t occurrence) {
  for (const Target& target : plan.targets) hit(node, target, frame);
  if (!plan.is_entered) {
    if (node.first_child != nullptr && !node.text.empty()) report_markup(node, plan, frame);
    return;
  }
  if (node.tag != nullptr && plan.tag_edge != nullptr && node.child(tag_name) == nullptr)
    arrive(*node.tag, *plan.tag_edge->next, frame, npos);
  if (plan.has_positions && node.repeatable) {
    for (PlanNode::Edge& edge : plan.edges) {
      if (edge.step.position == occurrence) arrive(node, *edge.next, frame, npos);
    }
    if (std::ranges::all_of(plan.edges, [](const PlanNode::Edge& edge) { return edge.step.position.has_value(); }))
      return;
  }
  descend(node, plan, frame);
  if (plan.any_depth != nullptr) descend(node, *plan.any_depth, frame);
}

// `<text>Deals <b>double</b> damage</text>` would lose a word.
void RecordReader::report_markup(const Node& node, const PlanNode& plan, const Frame& frame) {
  for (const Target& target : plan.targets) {
    if (target.role != Role::value || target.special != Special::none) continue;
    if (frame.is_late && !frame.is_of_variant(*target.field)) continue;
    const Type& type = target.field->type->innermost();
    if (type.is(TypeKind::record) || target.field->type->is(TypeKind::map)) continue;
    for (const Node& child : node) {
      if (child.kind != NodeKind::element) continue;
      report_problem({&built_in::bad_value, fmt::format("has `<{}>` in its text, which would be lost", child.name),
                      "put text with markup in `<![CDATA[...]]>`, or write `<` as `&lt;`"},
                     child.start(), frame.trail_to(*target.field));
      return;
    }
  }
}

void RecordReader::descend_list(const Node& list, PlanNode& plan, const Frame& frame) {
  const auto names_items = [](const PlanNode::Edge& edge) { return edge.step.name == "*" || edge.step.position; };
  const bool looks_inside = plan.is_below_any_depth || !std::ranges::all_of(plan.edges, names_items);
  const std::uint64_t walk = ++walks_;
  std::size_t position = 0;
  for (const Node& item : list) {
    for (PlanNode::Edge& edge : plan.edges) {
      if (edge.step.matches_item(position)) follow(item, edge, frame, walk);
    }
    if (looks_inside) descend(item, plan, frame, true);
    ++position;
  }
}

// `is_item`: the node is a list's item, which `*` has already matched, so `*` does not match its children too.
void RecordReader::descend(const Node& node, PlanNode& plan, const Frame& frame, bool is_item) {
  if (node.kind == NodeKind::list) return descend_list(node, plan, frame);
  if (watcher_ != nullptr) watcher_->see_names(node, plan, frame.plan->match());
  if (!node.text.empty() && node.kind != NodeKind::null) leftovers_.push_back({&node, &plan, nullptr, frame});
  const std::uint64_t walk = ++walks_;
  PlanNode::Name** expected = &plan.first_name;
  for (const Node& child : node) {
    if (*expected == nullptr || (*expected)->name != child.name) *expected = &frame.plan->look_up(plan, child.name);
    PlanNode::Name& name = **expected;
    expected = &name.follower;
    if (!child.repeatable) {
      if (name.seen_in == walk) {
        // In XML this is not even well-formed, so it is an error whatever the values.
        const bool is_equal = node.kind != NodeKind::element && child.first_child == nullptr &&
                              name.seen->first_child == nullptr && child.text == name.seen->text;
        if (!frame.is_late || &plan != &frame.plan->root())
          report_repeat(child, name.seen->start(), is_equal, {frame.trail, child.name});
        continue;
      }
      name.seen_in = walk;
      name.seen = &child;
    }
    if (name.plain_field != nullptr && store_at_once(child, *name.plain_field, frame)) continue;
    bool is_read = false;
    for (PlanNode::Edge* edge : name.edges) {
      if (!is_item || edge->step.name != "*") is_read = follow(child, *edge, frame, walk) || is_read;
    }
    const Node* first = child.kind == NodeKind::list ? child.first_child : &child;
    for (const Node* item = name.by_value ? first : nullptr; item != nullptr;
         item = item == &child ? nullptr : item->next) {
      const Node* selector = Selector{name.selector, {}}.find(*item, frame.plan->match());
      if (selector == nullptr) continue;
      for (PlanNode::Edge* edge : frame.plan->look_up_value(plan, name, selector->text).edges)
        is_read = follow(*item, *edge, frame, walk) || is_read;
    }
    if (plan.is_below_any_depth && child.first_child != nullptr) {
      descend(child, plan, frame);
      is_read = true;
    }
    if (is_read) {
      child.read_in = pass_;
    } else if (!name.is_ignored && !child.is_implied_attribute() && frame.unknown != UnknownNames::ignore) {
      leftovers_.push_back({&child, &plan, &name, frame});
    }
  }
}

bool RecordReader::follow(const Node& child, PlanNode::Edge& edge, const Frame& frame, std::uint64_t walk) {
  if (!edge.step.selectors.empty()) {
    if (child.kind == NodeKind::list) {
      for (const Node& item : child) follow(item, edge, frame, walk);
      return true;
    }
    if (!edge.step.selects(child, frame.plan->match())) return false;
    for (const Selector& selector : edge.step.selectors) selector.find(child, frame.plan->match())->read_in = pass_;
  }
  if (edge.counted_in != walk) edge.count = 0;
  edge.counted_in = walk;
  arrive(child, *edge.next, frame, edge.count++);
  return true;
}

const Node& RecordReader::special_node(const Node& node, Special special, const Frame& frame) {
  Node* value = scratch_.make(Node{.position = node.start(), .repeatable = true});
  if (special == Special::text) {
    node.text_read_in = pass_;
    *value = node;
    value->first_child = nullptr;
    if (node.is_container()) value->kind = NodeKind::null;
  } else if (special == Special::row) {
    value->text = scratch_.copy(std::to_string(frame.row));
  } else {
    value->text = special == Special::key ? node.name : origin_.path;
    if (special == Special::file) value->text = file_stem(origin_.path);
    if (value->text.empty()) value->kind = NodeKind::null;
  }
  return *value;
}

void RecordReader::hit(const Node& node, const Target& target, const Frame& frame) {
  if (frame.is_late && (target.field == nullptr || !frame.is_of_variant(*target.field))) return;
  if (frame.is_continued && target.special != Special::none && target.special != Special::text) return;
  const Node& value = target.special == Special::none ? node : special_node(node, target.special, frame);
  // `fx.amount` beside `fx` is for another field.
  if (origin_.is_sheet && target.role == Role::value && value.kind == NodeKind::map && !value.name.empty() &&
      !has_named_parts(*target.field->type))
    return;
  // Calls such as `set("wc", 5)` are given both as they stand and, implied, by their first argument.
  if (origin_.is_code && target.role == Role::value) {
    const bool takes_entries = target.field->type->is(TypeKind::map) || target.field->type->is(TypeKind::record);
    const bool has_entries = value.next != nullptr && value.next->is_implied && value.next->name == value.name;
    if (takes_entries ? has_entries : value.is_implied) return;
  }
  if (target.is_simple) {
    store_scalar(value, *target.field, frame);
  } else {
    matches_.push_back({&target, &value});
  }
}

void RecordReader::read_directive(const Match& match, Record& record) {
  const Node& node = *match.node;
  const Role role = match.target->role;
  node.text_read_in = pass_;
  // What marks a record says no more about it, so nothing inside the mark is unknown.
  for (const Node& child : node) child.read_in = node.start().begin != record.position.begin ? pass_ : child.read_in;
  if (role == Role::inherit) return read_parents(node);
  if (role == Role::abstract && is_asserted(node) && seems_false(node.text)) {
    report_problem({&built_in::bad_value,
                    fmt::format("is {}, which makes the record abstract, so it is not checked", quote(node.text)),
                    "write `false`, or leave it out"},
                   node.position, {nullptr, node.name})
        .severity = Severity::warning;
  }
  if (role == Role::abstract) record.is_abstract = record.is_abstract || is_asserted(node);
  if (role == Role::abstract || (role == Role::merge_if ? !is_asserted(node) : is_blank(node))) return;
  if (directives_ == nullptr) directives_ = arena_.make<Directives>();
  if (role == Role::merge_if) {
    directives_->merge_if = Value::of_boolean(true).at(node.position);
    return;
  }
  const Trail trail{nullptr, node.name};
  Value& value = cell_for(role, *directives_);
  if (!value.is(ValueKind::absent)) return report_repeat(node, value.range(), false, trail);
  static const Field no_options;
  static const Type text{TypeKind::string};
  const bool is_span = role == Role::span_first || role == Role::span_last;
  value = read_plain(node, is_span ? *record.shape->table->key[0]->type : text,
                     is_span ? *record.shape->table->key[0] : no_options, trail);
}

void RecordReader::read_parents(const Node& node) {
  static const Field no_options;
  static const Type text{TypeKind::string};
  if (node.kind != NodeKind::list) {
    if (!is_blank(node))
      parents_.push_back(
          read_plain(node, text, no_options, {nullptr, node.name.empty() ? origin_.table->inherit->text : node.name}));
    return;
  }
  for (const Node& item : node) {
    if (!is_blank(item)) parents_.push_back(read_plain(item, text, no_options, {nullptr, node.name}));
  }
}

}  // namespace tabard
