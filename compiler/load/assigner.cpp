#include "load/assigner.h"

#include <fmt/format.h>

#include "base/suggest.h"
#include "base/text.h"
#include "database/addresses.h"
#include "database/value_text.h"
#include "load/completer.h"
#include "load/scalar.h"

namespace tabard {

void Assigner::assign(Record& record, const Assignment& assignment) {
  Value whole = Value::of_record(&record);
  Value* cell = &whole;
  const Step* last = nullptr;
  for (const Step& step : assignment.steps) {
    if (last != nullptr && !open(*cell, *last, *assignment.table)) return;
    cell = step.item && last != nullptr ? enter_item(*cell, *last->type, step) : enter_field(*cell, step, record);
    if (cell == nullptr) return;
    last = &step;
  }

  std::map<const Assignment*, Range>& done = database_[*assignment.table].assigned;
  Range place = cell->has(Value::inherited) ? record.position : first_known(cell->range(), record.position);
  if (const auto earlier = done.find(database_.schema.assignment_at(place)); earlier != done.end())
    place = earlier->second;
  done[&assignment] = place;
  const Step& leaf = assignment.steps.back();
  for_each_plain_value(*cell, *leaf.type, *leaf.field,
                       [&](const Value& old, const Type& /*type*/, const Field& /*holder*/) {
                         if (old.position != Position::none && !old.has(Value::inherited))
                           database_[*assignment.table].replaced.emplace(old.position, &record);
                       });
  const auto marks = static_cast<std::uint8_t>(cell->marks & Value::local);
  *cell = read(assignment);
  cell->marks = marks;
}

Value* Assigner::fail(const Step& step, std::string message, std::string help) {
  report(findings_, built_in::unknown_name, step.position, std::move(message)).with_help(std::move(help));
  return nullptr;
}

bool Assigner::open(Value& cell, const Step& step, const Table& table) {
  if (cell.is(ValueKind::unknown)) return fail(step, quote(step.field->name) + " could not be read") != nullptr;
  if (cell.is_present()) return true;
  Arena& arena = reader_.arena();
  const bool has_default = cell.is(ValueKind::absent) && !step.item && !step.field->is_variant();
  const Value fallback = has_default ? default_for(*step.field, table.missing_is_zero, database_, arena) : Value();
  if (fallback.is_present()) {
    cell = copy_value(fallback, arena).at(cell.range());
  } else if (step.type->is_collection()) {
    cell = make_list({}, arena, step.type->is(TypeKind::map) ? ValueKind::map : ValueKind::list);
  } else {
    cell = Value::of_record(make_record(*step.type->shape, step.position, arena));
  }
  cell.marks = 0;
  return true;
}

Value* Assigner::enter_field(Value& holder, const Step& step, Record& root) {
  return step.field->is_variant() ? enter_variant(*holder.record, step, root) : &(*holder.record)[step.field->index];
}

Value* Assigner::enter_variant(Record& holder, const Step& step, Record& root) {
  const Field& by = *holder.shape->by;
  Value& named = holder[by.index];
  if (named.is(ValueKind::absent) && by.default_value != nullptr) named = database_.defaults[by.id].at(named.range());
  if (!named.is_present() || holder.shape->variant_for(named.integer) != step.field) {
    return fail(step, fmt::format("this record is no {}: its {} is {}", quote(step.field->name), quote(by.name),
                                  named.is_present() ? quote(to_text(named, *by.type)) : "not given"));
  }
  Value& cell = last_cell(holder);
  cell = merger_.settle(cell, *step.field, RecordReader::Foreign::reported, &root);
  if (!cell.is(ValueKind::record))
    cell = Value::of_record(make_record(*step.type->shape, holder.position, reader_.arena()));
  return &cell;
}

Value* Assigner::enter_item(Value& collection, const Type& type, const Step& step) {
  const std::string item = step.item.value_or("");
  if (Value* found = find_item(collection, type, *step.field, item)) return found;
  const std::string name = quote(step.field->name);
  if (collection.is(ValueKind::list)) {
    std::vector<std::string> keys;
    std::size_t count = 0;
    for (const Value& one : collection.items()) {
      if (one.has(Value::removal)) continue;
      ++count;
      const Field* key = step.field->item_key;
      if (key != nullptr && one.is(ValueKind::record))
        keys.push_back(to_text(key_of_item(*one.record, *key), *key->type));
    }
    const bool is_by_key = !keys.empty() && !parse_integer(item);
    return fail(step, fmt::format("{} has no item {}", name, quote(item)),
                is_by_key ? suggest_or_list(item, keys).text : "it has " + counted(count, "item") + ", counted from 0");
  }

  std::optional<Problem> problem;
  const Value key = read_scalar(item, {}, *type.key, reader_.arena(), problem).at(step.position);
  if (problem) return fail(step, "the key of " + name + " " + problem->predicate, problem->help.text);
  std::vector<Value> entries(collection.items().begin(), collection.items().end());
  entries.insert(entries.end(), {key, Value()});
  collection.list = make_list(entries, reader_.arena()).list;
  return &collection.items().back();
}

Value Assigner::read(const Assignment& assignment) {
  const Step& step = assignment.steps.back();
  Field field = *step.field;
  field.type = step.type;
  if (step.item) {
    field.separators.clear();
    field.item_key = nullptr;
  }
  Node node = *assignment.value;
  if (node.kind == NodeKind::scalar && is_none(node.text, field, *step.type)) {
    const Value fallback = step.item ? Value() : default_for(field, false, database_, reader_.arena());
    if (fallback.is_known()) return copy_value(fallback, reader_.arena()).at(node.position);
    node.text = {};
  }

  Findings faults;
  Value value = reader_.read_literal(node, field, faults);
  // `50%` may be given as the files have it, or as `50`.
  const std::optional<std::string_view> group =
      !faults.empty() && field.extract ? field.extract->extract(node.text) : std::nullopt;
  if (group) {
    faults.clear();
    node.text =
        field.rewrite ? reader_.arena().copy(field.extract->rewrite(node.text, *field.rewrite).value_or("")) : *group;
    value = reader_.read_literal(node, field, faults);
  }
  for (const Finding& fault : faults)
    report(findings_, built_in::bad_setting, fault.position, fault.message).with_help(fault.help);
  return value.position == Position::none ? value.at(node.position) : value;
}

void drop_replaced_faults(Findings& findings, const Database& database) {
  if (database.schema.assignments.empty()) return;
  std::erase_if(findings, [&](const Finding& finding) {
    const bool is_of_value = finding.rule == built_in::bad_value.id || finding.rule == built_in::out_of_range.id ||
                             finding.rule == built_in::not_constant.id || finding.rule == built_in::missing_field.id;
    const Table* table = is_of_value ? find_named(database.schema.tables, finding.table) : nullptr;
    if (table == nullptr) return false;
    const auto [first, end] = database[*table].replaced.equal_range(finding.position);
    return std::any_of(first, end, [&](const auto& entry) {
      return finding.key ? finding.key == key_text(*entry.second) : finding.record == entry.second->position.begin;
    });
  });
}

bool refuses_assignment(const Finding& finding, const Schema& schema) {
  const bool is_about_others = finding.rule == built_in::duplicate_key.id ||
                               finding.rule == built_in::reference_cycle.id ||
                               finding.rule == built_in::missing_asset.id;
  return finding.severity == Severity::error && !is_about_others && schema.assignment_at(finding.position) != nullptr;
}

void place_in_files(Findings& findings, const Database& database) {
  for (Finding& finding : findings) {
    const Assignment* assignment = database.schema.assignment_at(finding.position);
    if (assignment == nullptr) continue;
    finding.position = database[*assignment->table].assigned.at(assignment);
    finding.with_note(Position::none,
                      fmt::format("`--set` makes {} {}", quote(assignment->path), quote(assignment->text)));
  }
}

}  // namespace tabard
