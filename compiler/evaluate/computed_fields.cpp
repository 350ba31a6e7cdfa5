#include "evaluate/computed_fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "database/value_text.h"
#include "evaluate/field_computer.h"
#include "evaluate/head_start.h"

namespace tabard {
namespace {

class CellFinder {
 public:
  CellFinder(const Database& database, const CellVisitor& visit) : database_(database), visit_(visit) {
    computes_.reserve(database.schema.fields.size());
    for (const Field* field : database.schema.fields) computes_.push_back(holds_field(*field, &Field::is_computed));
  }

  void run() {
    for (const Table& table : database_.schema.tables) {
      const std::vector<const Field*> fields =
          fields_that(*table.shape, [&](const Field& field) { return computes_[field.id]; });
      if (fields.empty()) continue;
      for (Record* record : database_[table].records) {
        for (const Field* field : fields) look_at(*record, *field);
      }
    }
    for (const Field* field : database_.schema.fields) {
      const Value& value = database_.defaults[field->id];
      if (field->owner->table == nullptr && computes_[field->id] && value.is_present()) look_into(value);
    }
  }

 private:
  void look_at(Record& record, const Field& field) {
    if (field.is_computed()) {
      visit_(record, field);
    } else {
      look_into(cell_of(record, field));
    }
  }

  void look_into(const Value& value) {
    if (value.is_collection()) {
      for (const Value& item : value.items()) look_into(item);
    } else if (value.is(ValueKind::record) && value.record->shape->table == nullptr) {
      for (const Field& field : FieldsOf(*value.record)) {
        if (computes_[field.id]) look_at(*value.record, field);
      }
    }
  }

  const Database& database_;
  const CellVisitor& visit_;
  // By field id.
  std::vector<bool> computes_;
};

}  // namespace

void for_each_computed_cell(const Database& database, const CellVisitor& visit) { CellFinder(database, visit).run(); }

void compute_fields(Database& database, SharedWork& shared, Findings& findings, unsigned jobs) {
  FieldComputer computer(database, shared, findings);
  for (const Circle& circle : database.schema.circles) {
    std::vector<CircularCell> cells;
    for_each_computed_cell(database, [&](Record& record, const Field& field) {
      Value& cell = record[field.index];
      if (!field.is_circular() || !cell.is(ValueKind::pending) || std::ranges::count(circle.fields, &field) == 0)
        return;
      cells.push_back({&record, &field});
      // A nested record may be met again.
      cell = Value::of(ValueKind::computing);
    });
    computer.work_out(circle, std::move(cells));
  }
  if (jobs > 1) compute_in_parallel(database, shared, computer, jobs);
  for_each_computed_cell(database, [&](Record& record, const Field& field) {
    if (record[field.index].is(ValueKind::pending)) computer.compute_all(record, field);
  });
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
