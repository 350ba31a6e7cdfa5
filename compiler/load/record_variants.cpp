// The part of the record reader that tells a record's variant, and reads the fields of one that is told only later.
#include <fmt/format.h>

#include <algorithm>

#include "base/suggest.h"
#include "base/text.h"
#include "database/cells.h"
#include "load/node_forms.h"
#include "load/record_reader.h"

namespace tabard {
namespace {

std::vector<std::string> spellings_of(const Shape& holder) {
  std::vector<std::string> all;
  for (const Field& variant : holder.variants) {
    const std::vector<std::string>& names = variant.type->shape->names;
    all.insert(all.end(), names.begin(), names.end());
  }
  return all;
}

const std::string* find_near_miss(std::string_view text, const Shape& holder) {
  for (const Field& variant : holder.variants) {
    for (const std::string& name : variant.type->shape->names) {
      if (is_near_miss(text, name)) return &name;
    }
  }
  return nullptr;
}

void renumber_marks(const Node& node, std::uint32_t old_pass, std::uint32_t pass) {
  node.read_in = node.read_in == old_pass ? pass : 0;
  node.text_read_in = node.text_read_in == old_pass ? pass : 0;
  for (const Node& child : node) renumber_marks(child, old_pass, pass);
}

}  // namespace

// One that is let through comes back as its text.
Value RecordReader::read_variant_name(std::string_view text, const Node& node, const Shape& holder,
                                      const Trail& trail) {
  text = trim_padding(text);
  const Field* variant = holder.find_variant(text);
  if (variant == nullptr && origin_.by_name) variant = find_named(holder.variants, text);
  if (variant != nullptr) return Value::of_integer(variant->member).at(node.position);

  const Problem problem{&built_in::bad_value,
                        fmt::format("is {}, which is not a variant of {}", quote(text), quote(holder.name))};
  if (holder.other_variants == OtherVariants::error) {
    report_problem(problem, node.position, trail).with_help(suggest_or_list(text, spellings_of(holder)));
    return unknown_value.at(node.position);
  }
  if (const std::string* meant = holder.other_variants == OtherVariants::typos ? find_near_miss(text, holder) : nullptr)
    report_problem(problem, node.position, trail).with_help(Help::respelling(text, *meant)).severity =
        Severity::warning;
  return Value::of_text(arena_.text(text)).at(node.position);
}

void RecordReader::enter_variant(const Shape& variant, Frame& frame) {
  frame.plan = &plan_for(variant);
  frame.unknown = variant.unknown.value_or(frame.unknown);
  frame.variant = make_record(variant, frame.record->position, arena_);
  frame.variant->is_named = frame.record->is_named;
  frame.variant_trail = scratch_.make(Trail{frame.trail, variant.variant->name});
}

// A first walk, which reports nothing, finds the variant. The second then knows every name that the record may have.
void RecordReader::read_holder(Nodes nodes, Frame frame) {
  Record& record = *frame.record;
  const Shape& holder = *record.shape;
  Findings ignored;
  Findings* const findings = std::exchange(findings_, &ignored);
  const std::size_t leftovers = leftovers_.size();
  walk(nodes, {&record, &plan_for(holder, Plan::Part::by), frame.trail, UnknownNames::ignore, frame.row});
  leftovers_.erase(leftovers_.begin() + static_cast<std::ptrdiff_t>(leftovers), leftovers_.end());
  findings_ = findings;

  Value& by = record[holder.by->index];
  const Value found = std::exchange(by, {});
  frame.is_open = !found.is(ValueKind::integer);
  if (!frame.is_open) enter_variant(*holder.variant_for(found.integer)->type->shape, frame);
  walk(nodes, frame);

  if (frame.variant != nullptr) {
    last_cell(record) = Value::of_record(frame.variant);
  } else if (by.is(ValueKind::text)) {
    last_cell(record) = by;
    by = Value::of_integer(std::ssize(holder.variants)).at(by.range());
  } else if (by.is(ValueKind::absent)) {
    unsettled_.emplace_back(frame, std::vector(nodes.begin(), nodes.end()));
  } else {
    last_cell(record) = unknown_value.at(by.range());
  }
}

// Only now is it known which nodes the records around these have read.
void RecordReader::keep_unsettled() {
  for (const auto& [frame, nodes] : unsettled_) {
    Node list;
    ChildAppender copies(list);
    for (const Node* node : nodes) copies.add(copy_tree(*node, arena_));
    Origin origin = origin_;
    origin.path = arena_.copy(origin.path);
    origin.by_name = frame.plan->is_by_name();
    const std::string_view trail = frame.trail != nullptr ? arena_.copy(frame.trail->text()) : "";
    Value waiting = Value::of(ValueKind::pending);
    waiting.unsettled = arena_.make(Unsettled{origin, list.first_child, pass_, trail, frame.unknown, frame.row});
    last_cell(*frame.record) = make_list({&waiting, 1}, arena_);
  }
  unsettled_.clear();
}

bool RecordReader::is_blank_item(const Value& value, const Node& node) {
  if (!sets_nothing(value)) return false;
  if (!value.is(ValueKind::record) || value.record->shape->by == nullptr) return true;
  // The fields of variants are not read where none is named.
  const Shape& holder = *value.record->shape;
  for (const Node& child : node) {
    if (has_filled_cell(child) && !variants_reading(holder, child.name, true, plan_for(holder).match()).empty())
      return false;
  }
  return true;
}

Value RecordReader::read_late(const Unsettled& unsettled, const Shape& variant, Foreign foreign, Findings& findings) {
  begin(unsettled.origin, findings);
  forget_headers();
  foreign_ = foreign;
  // Other threads may be reading the same nodes, and reading marks them.
  std::vector<const Node*> nodes;
  for (const Node* node = unsettled.nodes; node != nullptr; node = node->next) {
    nodes.push_back(copy_tree(*node, scratch_));
    renumber_marks(*nodes.back(), unsettled.pass, pass_);
  }

  const Trail trail{nullptr, unsettled.trail};
  Frame frame{make_record(*variant.variant->owner, nodes[0]->start(), scratch_), nullptr, &trail, unsettled.unknown,
              unsettled.row};
  frame.record->is_named = nodes[0]->name_position != Position::none;
  frame.is_late = true;
  enter_variant(variant, frame);
  walk(nodes, frame);
  report_leftovers();
  return Value::of_record(frame.variant);
}

}  // namespace tabard
