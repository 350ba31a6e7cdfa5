#include "evaluate/computed_fields.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "database/constraints.h"
#include "database/value_text.h"
#include "evaluate/circle_rounds.h"
#include "evaluate/evaluator.h"

namespace tabard {
namespace {

// Fields are computed when first needed, since one may need another of any record. That keeps this on one thread.
class FieldComputer {
 public:
  FieldComputer(Database& database, SharedWork& shared, Findings& findings)
      : database_(database),
        shared_(shared),
        findings_(findings),
        evaluator_(shared),
        costly_failures_(database.schema.fields.size()) {
    evaluator_.set_field_solver([this](Record& record, const Field& field) { return solve(record, field); });
    for (const Field* field : database.schema.fields) computes_.push_back(holds_field(*field, &Field::is_computed));
  }

  void run() {
    for (const Circle& circle : database_.schema.circles) work_out(circle);
    for_each_pending([&](Record& record, const Field& field) { compute_all(record, field); });
  }

 private:
  using Cell = std::pair<Record*, const Field*>;
  using CellVisitor = std::function<void(Record&, const Field&)>;

  void for_each_pending(Record& record, const Field& field, const CellVisitor& visit) {
    const Value& cell = cell_of(record, field);
    if (cell.is(ValueKind::pending)) {
      visit(record, field);
    } else if (!field.is_computed()) {
      for_each_pending(cell, visit);
    }
  }

  void for_each_pending(const Value& value, const CellVisitor& visit) {
    if (value.is_collection()) {
      for (const Value& item : value.items()) for_each_pending(item, visit);
    } else if (value.is(ValueKind::record) && value.record->shape->table == nullptr) {
      for (const Field& field : FieldsOf(*value.record)) {
        if (computes_[field.id]) for_each_pending(*value.record, field, visit);
      }
    }
  }

  void for_each_pending(const CellVisitor& visit) {
    for (const Table& table : database_.schema.tables) {
      const std::vector<const Field*> fields =
          fields_that(*table.shape, [&](const Field& field) { return computes_[field.id]; });
      if (fields.empty()) continue;
      for (Record* record : database_[table].records) {
        for (const Field* field : fields) for_each_pending(*record, *field, visit);
      }
    }
    for (const Field* field : database_.schema.fields) {
      const Value& value = database_.defaults[field->id];
      if (field->owner->table == nullptr && computes_[field->id] && value.is_present()) for_each_pending(value, visit);
    }
  }

  // The circle's other fields stay pending, and are computed as any are once it has settled.
  void work_out(const Circle& circle) {
    std::vector<CircularCell> cells;
    for_each_pending([&](Record& record, const Field& field) {
      if (!field.is_circular() || std::ranges::count(circle.fields, &field) == 0) return;
      cells.push_back({&record, &field});
      // A nested record may be met again.
      record[field.index] = Value::of(ValueKind::computing);
    });
    std::ranges::stable_sort(cells, {}, [](const CircularCell& cell) { return cell.field->id; });
    const auto compute_input = [&](Record& record, const Field& field) {
      compute_all(record, field);
      return true;
    };
    work_out_circle(circle, cells, database_, shared_, compute_input, findings_);
    for (CircularCell& cell : cells) keep(*cell.record, *cell.field, cell.value, std::move(cell.assumed));
  }

  // A chain of fields may be as long as its table, so it is worked out from its far end, a stretch at a time. The cells
  // in `waiting_` stay `computing`, as they would on the stack, so a circle shows however long it is.
  void compute_all(Record& record, const Field& field) {
    for (waiting_ = {{&record, &field}}; !waiting_.empty();) {
      const Cell next = waiting_.back();
      waiting_.pop_back();
      evaluator_.begin(0, nullptr);
      compute(*next.first, *next.second);
    }
  }

  bool solve(Record& record, const Field& field) {
    constexpr std::size_t most_nesting = 500;
    if (depth_ < 2 || evaluator_.nesting() <= most_nesting) return compute(record, field);
    waiting_.emplace_back(&record, &field);
    return false;
  }

  // False if it is put off, and left in `waiting_`.
  bool compute(Record& record, const Field& field) {
    record[field.index] = Value::of(ValueKind::computing);
    waiting_.emplace_back(&record, &field);
    Assumptions assumed;
    ++depth_;
    Value value = costly_failures_[field.id] < most_costly_failures
                      ? evaluator_.evaluate_apart(field.value, &self_of(record), assumed)
                      : unknown_value;
    --depth_;
    if (evaluator_.is_put_off()) return false;
    waiting_.pop_back();
    if (value.is(ValueKind::null) && !field.type->optional) value = evaluator_.fail_as_null(field);
    if (value.is(ValueKind::failed)) {
      costly_failures_[field.id] += evaluator_.failure().is_costly ? 1 : 0;
      attribute_to_field(
          report_failure(findings_, evaluator_.failure(), "the field " + quote(field.name), record.position), record,
          field);
      note_assumptions(findings_.back(), assumed);
      value = unknown_value;
    }
    if (assumed.stall() != nullptr) database_.stalls.attach(record[field.index], *assumed.take_stall());
    keep(record, field, value, std::move(assumed));
    return true;
  }

  void keep(Record& record, const Field& field, const Value& value, Assumptions assumed) {
    Value& cell = record[field.index];
    const std::size_t first_finding = findings_.size();
    const auto check = [&](const std::optional<Problem>& problem) {
      if (problem)
        attribute_to_field(
            report(findings_, *problem->kind, record.position, quote(field.name) + " " + problem->predicate), record,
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
    cell = fits ? database_.store.keep(value).at(Position::none) : unknown_value;
    cell.marks = 0;
    if (assumed.fields().empty()) return;
    for (Finding& finding : std::span(findings_).subspan(first_finding)) note_assumptions(finding, assumed);
    if (cell.is_known()) cell.marks = Value::outside;
    shared_.assumed_by_cell[&cell] = std::move(assumed);
  }

  Database& database_;
  SharedWork& shared_;
  Findings& findings_;
  Evaluator evaluator_;
  std::vector<Cell> waiting_;
  int depth_ = 0;
  // By field id.
  std::vector<bool> computes_;
  std::vector<int> costly_failures_;
};

}  // namespace

void compute_fields(Database& database, SharedWork& shared, Findings& findings) {
  FieldComputer(database, shared, findings).run();
}

Finding& attribute_to_field(Finding& finding, const Record& record, const Field& field) {
  const bool is_nested = record.shape->table == nullptr && record.parent != nullptr;
  return attribute(finding, is_nested ? *record.parent : record, field.name);
}

Finding& report_failure(Findings& findings, const EvaluationFailure& failure, const std::string& subject,
                        Range position) {
  const std::string inside = failure.function != nullptr ? " in " + quote(failure.function->name) : "";
  Finding& finding = report(findings, built_in::rule_failed, first_known(position, failure.at->range()),
                            fmt::format("{} failed{}: {}", subject, inside, failure.message));
  if (position == Position::none) return finding.with_help(failure.help);
  return finding.with_help(failure.help)
      .with_note(failure.at->range(), "while working out " + quote(on_one_line(failure.at->written)));
}

void note_assumptions(Finding& finding, const Assumptions& assumed) {
  if (assumed.fields().empty()) return;
  std::vector<std::string> names;
  for (const Field* field : assumed.fields()) {
    if (std::ranges::count(names, field->name) == 0) names.push_back(field->name);
  }
  finding.with_note(Position::none,
                    fmt::format("this assumes the default{} of {}, which a parent that is not here may set",
                                names.size() > 1 ? "s" : "", quoted_list(names, "and")));
}

}  // namespace tabard
