#include "rules/violation.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "base/numbers.h"
#include "base/text.h"
#include "database/value_text.h"
#include "evaluate/computed_fields.h"
#include "evaluate/sweep.h"

namespace tabard {
namespace {

using O = Operation;

// The way from `value` down to `wanted`, such as `.attacks[1]`. `wanted` becomes the cell that is found.
std::optional<std::string> path_to(const Value& value, const Type& type, Value& wanted) {
  const bool is_nested = value.is(ValueKind::record) && type.is(TypeKind::record);
  if (value.kind == wanted.kind && value.integer == wanted.integer &&
      (is_nested || value.position == wanted.position)) {
    wanted = value;
    return "";
  }
  for (std::size_t i = 0; value.is_collection() && i < value.list->size; ++i) {
    const bool is_map = value.is(ValueKind::map);
    const auto rest = path_to(value.items()[i], is_map && i % 2 == 0 ? *type.key : *type.element, wanted);
    if (rest) return (is_map ? "." + to_text(value.items()[i - i % 2], *type.key) : fmt::format("[{}]", i)) + *rest;
  }
  if (!is_nested) return std::nullopt;
  for (const Field& field : FieldsOf(*value.record)) {
    const auto rest = field.is_computed() ? std::nullopt : path_to((*value.record)[field.index], *field.type, wanted);
    if (rest) return "." + field.name + *rest;
  }
  return std::nullopt;
}

// A value that a rule points at.
struct Place {
  Value value;
  Range position;
  // From the table's record that is, or holds, the rule's; nothing if the value is not part of it.
  std::optional<std::string> path;
};

Place locate_subject(Record& subject, Record& root) {
  Place place{Value::of_record(&subject), subject.position};
  place.path = path_to(Value::of_record(&root), {TypeKind::record}, place.value);
  if (place.path && !place.path->empty()) place.path->erase(0, 1);
  return place;
}

Place locate(const Expression& at, Record* record, Evaluator& evaluator) {
  const Expression* inner = &at;
  while (inner->operation == O::named || inner->operation == O::once) inner = inner->operands[0];
  Place place{evaluator.evaluate(at)};
  place.position = place.value.range();
  Value sought = place.value;
  if (inner->operation == O::field) {
    // A field that is absent or computed has no position, but its record has.
    sought = evaluator.evaluate(*inner->operands[0]);
    if (sought.is(ValueKind::record)) place.position = first_known(place.position, sought.record->position);
  }
  if (record == nullptr || !sought.is_known()) return place;
  place.path = path_to(Value::of_record(record), {TypeKind::record}, sought);
  const bool is_reference =
      sought.is(ValueKind::record) && sought.record != record && sought.record->shape->table != nullptr;
  if (inner->operation == O::field && is_reference) place.path.reset();
  if (place.path && inner->operation == O::field) *place.path += "." + inner->field->name;
  if (place.path && !place.path->empty()) place.path->erase(0, 1);
  return place;
}

// What tells an item of an `each` from the others, whatever their order. Nothing for the value that is at fault, since
// another wrong value there is the same finding; nor for a mere position in a list.
std::optional<std::string> name_item(const Value& item, const Type& type, const Place& place, const Schema& schema) {
  if (item.is(ValueKind::record) && item.record->shape->table != nullptr) return key_text(*item.record);
  if (item.is(ValueKind::record) && !item.record->shape->is_either) {
    for (const Field* field : schema.fields) {
      const Field* key = field->item_key;
      if (key != nullptr && key->owner == item.record->shape) return to_text((*item.record)[key->index], *key->type);
    }
    return std::nullopt;
  }
  if (!item.is_present() || item.is_collection()) return std::nullopt;
  const bool is_at_fault = item.position != Position::none && item.position == place.value.position;
  const bool is_position =
      item.is(ValueKind::integer) && place.path && contains(*place.path, fmt::format("[{}]", item.integer));
  return is_at_fault || is_position ? std::nullopt : std::optional(to_text(item, type));
}

void add_notes(const Rule::See& see, Record* record, Evaluator& evaluator, Finding& finding) {
  const Place place = locate(*see.at, record, evaluator);
  const std::string label =
      see.label.parts.empty() ? "see " + quote(on_one_line(see.at->written)) : render(see.label, evaluator);
  const bool is_several = place.value.is(ValueKind::list) && place.value.position == Position::none;
  if (!is_several && place.value.is_present() && place.position != Position::none)
    finding.with_note(place.position, label);
  for (std::size_t i = 0; is_several && i < std::min(place.value.list->size, 10U); ++i) {
    if (place.value.items()[i].position != Position::none) finding.with_note(place.value.items()[i].range(), label);
  }
}

void add_fix(const Rule::Fix& fix, Evaluator& evaluator, Finding& finding) {
  const Value value = evaluator.evaluate(*fix.value);
  const Value holder = evaluator.evaluate(*fix.at->operands[0]);
  if (!value.is_present()) return;
  finding.fix.push_back(
      {holder.is(ValueKind::record) && !holder.record->is_made ? holder.record : nullptr, fix.at->field,
       value.is(ValueKind::real) ? exact_text(without_noise(value.real)) : to_text(value, *fix.value->type)});
}

void collect_values(const Expression& e, Evaluator& evaluator, std::vector<std::string>& values) {
  const Family family = family_of(e.operation);
  const bool is_constant = family == Family::constant || e.operation == O::table ||
                           (e.operation == O::minus && family_of(e.operands[0]->operation) == Family::constant);
  const bool is_operator = family == Family::logic || family == Family::arithmetic || family == Family::comparison ||
                           family == Family::membership;
  const bool is_wrapper = e.operation == O::once || e.operation == O::list || family == Family::conversion;
  if (is_constant) return;
  const Value value = is_operator || is_wrapper ? Value() : evaluator.evaluate(e);
  const bool is_test =
      value.is(ValueKind::boolean) && (e.operation == O::call || e.operation == O::known || e.operation == O::exists ||
                                       e.operation == O::first || family == Family::of_texts);
  if (is_operator || is_wrapper || is_test) {
    for (const Expression* operand : e.operands) {
      // `key in table` is a lookup that is not null, which the reader never wrote.
      const bool is_implied = operand->operation == O::lookup && operand->written == e.written;
      collect_values(is_implied ? *operand->operands[0] : *operand, evaluator, values);
    }
    return;
  }
  if (!value.is_known() || (value.is_collection() && value.list->weight > 20)) return;
  std::string text = to_text(value, *e.type);
  if (value.is(ValueKind::text)) text = quote(text);
  if (value.is_collection() || e.type->is(TypeKind::flags)) text = "[" + text + "]";
  text = on_one_line(e.written) + " is " + text;
  if (std::ranges::count(values, text) == 0) values.push_back(std::move(text));
}

}  // namespace

std::string explain_condition(const Expression& condition, Evaluator& evaluator) {
  std::vector<std::string> values;
  collect_values(condition, evaluator, values);
  return "`" + on_one_line(condition.written) + "` does not hold" + (values.empty() ? "" : ": " + join(values, ", "));
}

Finding describe_failure(const Rule& rule, const Record* record, Evaluator& evaluator) {
  Findings findings;
  Finding& finding = report_failure(findings, evaluator.failure(), "the rule " + quote(rule.id),
                                    record != nullptr ? record->position : Range());
  if (record != nullptr) attribute(finding, *root_of(*record));
  note_assumptions(finding, evaluator.assumed());
  return finding;
}

Finding describe_violation(const Rule& rule, Record* subject, Evaluator& evaluator) {
  const bool is_nested = subject != nullptr && subject->shape->table == nullptr;
  Record* record = is_nested ? subject->parent : subject;
  Finding finding{rule.id, rule.severity};
  note_assumptions(finding, evaluator.assumed());
  const Stall* stall = evaluator.assumed().stall();

  Place place = rule.at != nullptr ? locate(*rule.at, record, evaluator) : Place();
  if (rule.at == nullptr && is_nested) place = locate_subject(*subject, *record);
  finding.position = first_known(place.position,
                                 subject != nullptr ? first_known(subject->position, record->position) : rule.position);
  std::vector<std::string> items;
  if (auto name = is_nested ? name_item(Value::of_record(subject), {}, place, evaluator.schema()) : std::nullopt)
    items.push_back(std::move(*name));
  for (std::uint32_t i = 0; i < rule.sweep.loops.size(); ++i) {
    if (auto name = name_item(evaluator.slot(i + 1), *rule.sweep.loops[i]->type->element, place, evaluator.schema()))
      items.push_back(std::move(*name));
  }
  finding.item = join(items, ", ");
  finding.message = rule.message.parts.empty() ? explain_condition(*rule.require, evaluator)
                                               : render(rule.message, evaluator, &finding);
  finding.help = render(rule.help, evaluator, &finding);
  if (record != nullptr) {
    if (rule.message.parts.empty() && key_text(*record)) finding.message.insert(0, "in " + record_name(*record) + ", ");
    attribute(finding, *record, place.path.value_or(rule.at != nullptr ? on_one_line(rule.at->written) : ""));
    if (place.path) {
      note_origin(finding, place.value, *record);
    } else if (finding.position != record->position.begin) {
      finding.with_note(record->position, record_name(*record) + " uses this value");
    }
  }
  for (const Rule::See& see : rule.see) add_notes(see, record, evaluator, finding);
  if (stall != nullptr) std::ranges::move(explain(*stall), std::back_inserter(finding.notes));
  for (const Rule::Fix& fix : rule.fixes) add_fix(fix, evaluator, finding);
  const Expression* picker = place.path && contains(*place.path, "[") ? rule.at : rule.require;
  for (const Value& part : parts_in_hand(rule.sweep, {&picker, 1}, evaluator)) finding.parts.push_back(part.position);
  return finding;
}

}  // namespace tabard
