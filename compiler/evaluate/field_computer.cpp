#include "evaluate/field_computer.h"

#include <algorithm>

#include "base/text.h"
#include "database/constraints.h"
#include "evaluate/computed_fields.h"
#include "evaluate/watcher.h"

namespace tabard {

FieldComputer::FieldComputer(Database& database, SharedWork& shared, Findings& findings, Watcher* watcher)
    : database_(database),
      shared_(shared),
      findings_(findings),
      watcher_(watcher),
      store_(&database.store),
      evaluator_(shared, watcher) {
  evaluator_.set_field_solver([this](Record& record, const Field& field) { return solve(record, field); });
}

void FieldComputer::restart(Store& store) {
  store_ = &store;
  costly_failures_.clear();
}

void FieldComputer::work_out(const Circle& circle, std::vector<CircularCell> cells) {
  for (const CircularCell& cell : cells) (*cell.record)[cell.field->index] = Value::of(ValueKind::computing);
  std::ranges::stable_sort(cells, {}, [](const CircularCell& cell) { return cell.field->id; });
  Evaluator evaluator(shared_, watcher_);
  evaluator.set_field_solver([&](Record& record, const Field& field) {
    compute_all(record, field);
    return true;
  });
  work_out_circle(circle, cells, evaluator, watcher_ == nullptr ? &database_.stalls : nullptr, findings_);
  for (CircularCell& cell : cells) keep(*cell.record, *cell.field, cell.value, std::move(cell.assumed), findings_);
}

// A chain of fields may be as long as its table, so it is worked out from its far end, a stretch at a time. The cells
// in `waiting_` stay `computing`, as they would on the stack, so a circle shows however long it is.
void FieldComputer::compute_all(Record& record, const Field& field) {
  for (waiting_ = {{&record, &field}}; !waiting_.empty();) {
    const Cell next = waiting_.back();
    waiting_.pop_back();
    evaluator_.begin(0, nullptr);
    compute(*next.first, *next.second);
  }
}

void FieldComputer::take_if_sound(Record& record, const Field& field, const Value& value) {
  const Value pending = record[field.index];
  Findings findings;
  keep(record, field, value, {}, findings);
  if (!findings.empty()) record[field.index] = pending;
}

bool FieldComputer::solve(Record& record, const Field& field) {
  constexpr std::size_t most_nesting = 500;
  if (depth_ < 2 || evaluator_.nesting() <= most_nesting) return compute(record, field);
  waiting_.emplace_back(&record, &field);
  return false;
}

bool FieldComputer::compute(Record& record, const Field& field) {
  const bool is_watched = watcher_ != nullptr && watcher_->moves(field);
  if (is_watched) watcher_->begin_cell(record, field);
  record[field.index] = Value::of(ValueKind::computing);
  waiting_.emplace_back(&record, &field);
  Assumptions assumed;
  const auto failures = costly_failures_.find(&field);
  const bool has_given_up = failures != costly_failures_.end() && failures->second >= most_costly_failures;
  ++depth_;
  Value value = has_given_up ? unknown_value : evaluator_.evaluate_apart(field.value, &self_of(record), assumed);
  --depth_;
  if (evaluator_.is_put_off()) {
    if (is_watched) watcher_->end_cell(nullptr);
    return false;
  }
  waiting_.pop_back();

  Findings findings;
  if (value.is(ValueKind::null) && !field.type->optional) value = evaluator_.fail_as_null(field);
  if (value.is(ValueKind::failed)) {
    if (evaluator_.failure().is_costly) ++costly_failures_[&field];
    attribute_to_field(
        report_failure(findings, evaluator_.failure(), "the field " + quote(field.name), record.position), record,
        field);
    note_assumptions(findings.back(), assumed);
    value = unknown_value;
  }
  const Stall* stall = assumed.take_stall();
  if (stall != nullptr && watcher_ == nullptr) database_.stalls.attach(record[field.index], *stall);
  keep(record, field, value, std::move(assumed), findings);
  if (is_watched) {
    watcher_->end_cell(&findings);
  } else if (!findings.empty()) {
    append(findings_, std::move(findings));
  }
  return true;
}

void FieldComputer::keep(Record& record, const Field& field, const Value& value, Assumptions assumed,
                         Findings& findings) {
  Value& cell = record[field.index];
  const std::size_t first_finding = findings.size();
  const auto check = [&](const std::optional<Problem>& problem) {
    if (problem)
      attribute_to_field(
          report(findings, *problem->kind, record.position, quote(field.name) + " " + problem->predicate), record,
          field);
    return problem.has_value();
  };
  bool fits = true;
  for_each_plain_value(value, *field.type, field, [&](const Value& item, const Type& type, const Field& holder) {
    if (!item.is_present() || &holder != &field || &type != &field.type->innermost()) return;
    fits = !(type.is(TypeKind::integer) && check(check_width(item, type))) && fits;
    if (fits) check(check_bounds(item, field));
  });
  if (value.is_collection()) check(check_size(value, field));
  cell = fits ? store_->keep(value).at(Position::none) : unknown_value;
  cell.marks = 0;
  if (assumed.fields().empty()) return;
  for (Finding& finding : std::span(findings).subspan(first_finding)) note_assumptions(finding, assumed);
  if (cell.is_known()) cell.marks = Value::outside;
  shared_.assumed_by_cell[&cell] = std::move(assumed);
}

}  // namespace tabard
