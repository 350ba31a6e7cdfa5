// The part of the record reader that reports the names and texts that no field has read.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "load/node_forms.h"
#include "load/record_reader.h"

namespace tabard {

void RecordReader::report_leftovers() {
  if (!unsettled_.empty()) keep_unsettled();
  if (origin_.is_code) leftovers_.clear();
  settle_variants_leftovers();
  for (const Leftover& leftover : leftovers_) {
    const Node& node = *leftover.node;
    if (leftover.name != nullptr) {
      if (node.read_in != pass_) report_unknown(leftover);
      node.read_in = pass_;
    } else if (node.text_read_in != pass_ && !leftover.plan->is_below_any_depth) {
      node.text_read_in = pass_;
      if (trim(node.text).empty() && node.kind == NodeKind::element) continue;
      if (node.kind == NodeKind::element) {
        report(*findings_, built_in::stray_text, node.position,
               fmt::format("stray text {} in `<{}>`", quote(on_one_line(node.text)), node.name))
            .with_help("delete it, or make it a comment: `<!-- ... -->`");
      } else if (!leftover.plan->edges.empty() && leftover.frame.unknown != UnknownNames::ignore) {
        fail_form(node, "fields", {leftover.frame.trail, node.name});
      }
    }
  }
  leftovers_.clear();
}

// In a record that names no variant yet: a name that would be unknown whichever it turns out to be.
bool RecordReader::is_known_to_none(const Leftover& leftover) {
  const Record& record = *leftover.frame.record;
  const Shape& holder = *record.shape;
  if (!record[holder.by->index].is(ValueKind::absent) || holder.other_variants != OtherVariants::error) return false;
  Range position;
  PlanNode::Name& name = name_of(leftover, position);
  const auto may_pass = [&](const Field& variant) {
    return variant.type->shape->unknown || plan_for(*variant.type->shape).is_ignored(name.name) ||
           reads_any_name(*variant.type->shape);
  };
  return readers_of(leftover, name).empty() && std::ranges::none_of(holder.variants, may_pass);
}

// These come first and are marked, since an outer record that reads the same node has them as leftovers too.
void RecordReader::settle_variants_leftovers() {
  for (const Leftover& leftover : leftovers_) {
    const Node& node = *leftover.node;
    if (leftover.frame.is_open && leftover.name == nullptr) node.text_read_in = pass_;
    if (leftover.name == nullptr || node.read_in == pass_ || leftover.frame.record->shape->by == nullptr) continue;
    if (leftover.frame.is_open) {
      if (!is_known_to_none(leftover)) node.read_in = pass_;
      continue;
    }
    Range position;
    PlanNode::Name& name = name_of(leftover, position);
    if (name.is_ignored || !name.edges.empty() || readers_of(leftover, name).empty()) continue;
    report_foreign(leftover, name, position);
    node.read_in = pass_;
  }
}

// In `<attribute key="atack">`, the name that is not known is the key's.
PlanNode::Name& RecordReader::name_of(const Leftover& leftover, Range& position) {
  Plan& plan = *leftover.frame.plan;
  const Node* selector =
      leftover.name->by_value ? Selector{leftover.name->selector, {}}.find(*leftover.node, plan.match()) : nullptr;
  position = selector != nullptr ? selector->position : leftover.node->start();
  return selector != nullptr ? plan.look_up_value(*leftover.plan, *leftover.name, selector->text) : *leftover.name;
}

const std::vector<const Shape*>& RecordReader::readers_of(const Leftover& leftover, PlanNode::Name& name) {
  Plan& plan = *leftover.frame.plan;
  if (!name.readers) {
    name.readers =
        variants_reading(*leftover.frame.record->shape, name.name, leftover.plan == &plan.root(), plan.match());
    if (leftover.frame.variant != nullptr) std::erase(*name.readers, leftover.frame.variant->shape);
  }
  return *name.readers;
}

void RecordReader::report_foreign(const Leftover& leftover, const PlanNode::Name& name, Range position) {
  const Frame& frame = leftover.frame;
  if (frame.unknown == UnknownNames::typos || foreign_ == Foreign::dropped) return;
  // Each row has the columns of all variants.
  if (origin_.is_sheet && !has_filled_cell(*leftover.node)) return;

  constexpr std::size_t most_named = 4;
  std::vector<std::string> owners;
  for (const Shape* reader : *name.readers) {
    if (owners.size() < most_named) owners.push_back(reader->variant->name);
  }
  const std::size_t more = name.readers->size() - owners.size();
  Finding& finding = report(
      *findings_, built_in::unknown_field, origin_.is_sheet ? leftover.node->position : position,
      fmt::format("{} is a field of {}{}, but this is {}", quote(name.name), quoted_list(owners, "and"),
                  more > 0 ? fmt::format(" and {} more", more) : "", quote(frame.variant->shape->variant->name)));
  finding.severity = frame.unknown == UnknownNames::error ? Severity::error : Severity::warning;
  finding.help = fmt::format("delete it, or change {}", quote(frame.record->shape->by->name));
  finding.field = Trail{frame.trail, name.name}.text();
}

void RecordReader::report_unknown(const Leftover& leftover) {
  const Node& node = *leftover.node;
  const Frame& frame = leftover.frame;
  Range position;
  PlanNode::Name& name = name_of(leftover, position);
  if (name.is_ignored || !name.edges.empty()) return;
  // An empty column may be for the variants that are let through.
  if (origin_.is_sheet && frame.record->shape->other_variants != OtherVariants::error && !has_filled_cell(node)) return;
  if (!name.meant) Plan::find_meant(*leftover.plan, &name != leftover.name ? leftover.name : nullptr, name);
  for (const Field& variant : frame.record->shape->variants) {
    if (!frame.is_open || name.is_near_miss || leftover.plan != &frame.plan->root()) break;
    PlanNode::Name same{name.name};
    Plan::find_meant(plan_for(*variant.type->shape).root(), nullptr, same);
    if (same.is_near_miss || name.meant->empty()) name.meant = same.meant;
    name.is_near_miss = same.is_near_miss;
  }
  if (frame.unknown == UnknownNames::typos && !name.is_near_miss) return;

  const auto severity = schema_.severities.find(built_in::unknown_field.id);
  const bool is_error =
      severity != schema_.severities.end() ? severity->second == Severity::error : frame.unknown == UnknownNames::error;
  for (const PlanNode::Edge& edge : leftover.plan->edges) {
    if (!is_error || edge.step.name != *name.meant) continue;
    for (const Target& target : edge.next->targets) {
      if (target.field != nullptr) frame.cell(*target.field).marks |= Value::misspelt;
    }
  }
  if (origin_.is_sheet && !reported_headers_.insert(node.start()).second) return;
  const Shape& judged = frame.variant != nullptr ? *frame.variant->shape : *frame.record->shape;
  Finding& finding = report(*findings_, built_in::unknown_field, position,
                            origin_.is_sheet ? fmt::format("no field of {} reads the column {}",
                                                           quote(frame.record->shape->name), quote(name.name))
                                             : fmt::format("{} has no field {}", quote(judged.name), quote(name.name)));
  finding.severity = frame.unknown == UnknownNames::error ? Severity::error : Severity::warning;
  finding.with_help(name.meant->empty() ? "add it to the `fields`, or list it under `ignore`"
                                        : Help::respelling(name.name, *name.meant));
  finding.field = Trail{frame.trail, name.name}.text();
  if (origin_.is_sheet) finding.table = origin_.table->name;
}

}  // namespace tabard
