#include "evaluate/sweep.h"

#include <set>

#include "database/value_text.h"

namespace tabard {
namespace {

bool run_loops(const Sweep& sweep, std::uint32_t depth, Evaluator& evaluator,
               const std::function<bool(const Value&)>& visit) {
  if (depth == sweep.loops.size()) {
    Value holds = Value::of_boolean(true);
    if (sweep.when != nullptr && evaluator.need(*sweep.when, holds) && holds.integer == 0) return true;
    return visit(holds);
  }
  const Value list = evaluator.evaluate(*sweep.loops[depth]);
  // An optional list that is not there has no items.
  if (!list.is_present()) return list.is_known() || visit(blamed(list, *sweep.loops[depth]));
  const Assumptions of_list = evaluator.assumed();
  for (const Value& item : list.items()) {
    evaluator.assumed() = of_list;
    evaluator.clear_slots(depth + 1);
    evaluator.slot(depth + 1) = item;
    if (!run_loops(sweep, depth + 1, evaluator, visit)) return false;
  }
  return true;
}

void add_picked_items(const Expression& e, Evaluator& evaluator, std::set<const Expression*>& seen,
                      std::vector<Value>& parts) {
  if (e.operation == Operation::each || e.operation == Operation::once || !seen.insert(&e).second) return;
  if (e.operation == Operation::item || e.operation == Operation::entry) parts.push_back(evaluator.evaluate(e));
  for (const Expression* operand : e.operands) add_picked_items(*operand, evaluator, seen, parts);
}

}  // namespace

Subjects::Subjects(const Sweep& sweep, const Database& database) : sweep_(sweep) {
  if (sweep.subject == nullptr) {
    found_ = {nullptr};
    return;
  }
  if (sweep.table() != nullptr && sweep.variant == nullptr) {
    table_ = &database[*sweep.table()];
    return;
  }
  for (const Field* field : database.schema.fields) leads_there_.push_back(holds_shape(*field, *sweep.shape()));
  for (const Table& table : database.schema.tables) {
    const auto leads_there = [&](const Field& field) { return leads_there_[field.id]; };
    if (&table != sweep.table() && fields_that(*table.shape, leads_there).empty()) continue;
    for (Record* record : database[table].records) add(Value::of_record(record), *record);
  }
}

void Subjects::add(const Value& value, const Record& root) {
  if (value.is(ValueKind::unknown)) hidden_.emplace_back(&root, value);
  const std::size_t step = value.is(ValueKind::map) ? 2 : 1;
  for (const Value& item : value.is_collection() ? value.items() : std::span<Value>()) {
    if (item.is(ValueKind::record)) prefetch(item.record);
  }
  for (std::size_t i = step - 1; value.is_collection() && i < value.list->size; i += step) add(value.items()[i], root);
  if (!value.is(ValueKind::record)) return;

  Record& record = *value.record;
  const bool is_subject = record.shape == sweep_.shape() &&
                          (sweep_.variant == nullptr || !cell_of(record, *sweep_.subject->variant).is(ValueKind::null));
  if (is_subject) found_.push_back(&record);
  for (const Field& field : FieldsOf(record)) {
    if (leads_there_[field.id]) add(record[field.index], root);
  }
}

void run_sweep(const Sweep& sweep, Record* record, Evaluator& evaluator,
               const std::function<bool(const Value&)>& visit) {
  evaluator.begin(sweep.slots, record);
  if (const Value variant = sweep.variant != nullptr ? evaluator.evaluate(*sweep.variant) : null_value;
      !variant.is_known()) {
    visit(variant);
    return;
  }
  run_loops(sweep, 0, evaluator, visit);
}

std::vector<Value> parts_in_hand(const Sweep& sweep, std::span<const Expression* const> reads, Evaluator& evaluator) {
  std::vector<Value> parts;
  if (sweep.subject != nullptr && sweep.table() == nullptr) parts.push_back(evaluator.slot(0));
  bool has_positions = false;
  for (std::uint32_t i = 1; i <= sweep.loops.size(); ++i) {
    parts.push_back(evaluator.slot(i));
    has_positions = has_positions || parts.back().position == Position::none;
  }
  std::set<const Expression*> seen;
  for (const Expression* read : reads) {
    if (read != nullptr && has_positions) add_picked_items(*read, evaluator, seen, parts);
  }
  std::erase_if(parts, [](const Value& part) { return !part.is_present() || part.position == Position::none; });
  return parts;
}

std::string render(const Message& message, Evaluator& evaluator, Finding* finding) {
  std::string text;
  for (const Message::Part& part : message.parts) {
    text += part.text;
    if (part.value == nullptr) continue;
    const Value value = evaluator.evaluate(*part.value);
    if (value.is(ValueKind::failed) && finding != nullptr)
      finding->with_note(evaluator.failure().at->range(),
                         "`?` stands for this, which failed: " + evaluator.failure().message);
    if (!value.is_known()) {
      text += "?";
    } else if (value.is_present() && !part.format.empty()) {
      text += format_number(value, part.format);
    } else {
      text += to_text(value, *part.value->type);
    }
  }
  return text;
}

}  // namespace tabard
