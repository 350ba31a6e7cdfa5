#include "evaluate/computed_fields.h"

#include <fmt/core.h>

#include "base/text.h"
#include "database/constraints.h"
#include "database/value_text.h"
#include "evaluate/evaluator.h"

namespace tabard {
namespace {

// Fields are computed when first needed, since one may need another of any record. That keeps this on one thread.
class FieldComputer {
 public:
  FieldComputer(Database& database, SharedWork& shared, Findings& findings)
      : database_(database), findings_(findings), evaluator_(shared), costly_failures_(database.schema.fields.size()) {
    evaluator_.set_field_solver([this](Record& record, const Field& field) { compute(record, field); });
    for (const Field* field : database.schema.fields) computes_.push_back(holds_field(*field, &Field::is_computed));
  }

  bool computes(const Field& field) const { return computes_[field.id]; }

  void visit(Record& record, const Field& field) {
    const Value& cell = record[field.index];
    if (cell.is(ValueKind::pending)) {
      evaluator_.begin(0, nullptr);
      compute(record, field);
    } else if (!field.is_computed()) {
      visit(cell);
    }
  }

  void visit(const Value& value) {
    if (value.is_collection()) {
      for (const Value& item : value.items()) visit(item);
    } else if (value.is(ValueKind::record) && value.record->shape->table == nullptr) {
      for (const Field& field : value.record->shape->fields) {
        if (computes(field)) visit(*value.record, field);
      }
    }
  }

 private:
  Finding& about(Finding& finding, const Record& record, const Field& field) {
    const bool is_nested = record.shape->table == nullptr && record.parent != nullptr;
    return attribute(finding, is_nested ? *record.parent : record, field.name);
  }

  void compute(Record& record, const Field& field) {
    Value& cell = record[field.index];
    // Pending with a mark means "being computed", by which the evaluator tells a circle.
    cell.integer = 1;
    Value value = costly_failures_[field.id] < most_costly_failures ? evaluator_.evaluate_apart(field.value, &record)
                                                                    : unknown_value;
    if (value.is(ValueKind::null) && !field.type->optional) {
      value = evaluator_.fail(*field.value.root, "its value is null",
                              "give it a fallback with `otherwise`, or make its type optional");
    }
    if (value.is(ValueKind::failed)) {
      costly_failures_[field.id] += evaluator_.failure().is_costly ? 1 : 0;
      about(report_failure(findings_, evaluator_.failure(), "the field " + quote(field.name), record.position), record,
            field);
      value = unknown_value;
    }
    const auto check = [&](const std::optional<Problem>& problem) {
      if (problem)
        about(report(findings_, *problem->kind, record.position, quote(field.name) + " " + problem->predicate), record,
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
  }

  Database& database_;
  Findings& findings_;
  Evaluator evaluator_;
  // By field id.
  std::vector<bool> computes_;
  std::vector<int> costly_failures_;
};

}  // namespace

void compute_fields(Database& database, SharedWork& shared, Findings& findings) {
  FieldComputer computer(database, shared, findings);
  for (const Table& table : database.schema.tables) {
    std::vector<const Field*> fields;
    for (const Field& field : table.shape->fields) {
      if (computer.computes(field)) fields.push_back(&field);
    }
    if (fields.empty()) continue;
    for (Record* record : database[table].records) {
      for (const Field* field : fields) computer.visit(*record, *field);
    }
  }
  for (const Field* field : database.schema.fields) {
    const Value& value = database.defaults[field->id];
    if (field->owner->table == nullptr && computer.computes(*field) && value.is_present()) computer.visit(value);
  }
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

}  // namespace tabard
