#include "edit/change.h"

#include <unordered_map>

#include "base/invariant.h"
#include "base/text.h"
#include "database/compare.h"
#include "database/constraints.h"
#include "load/scalar.h"

namespace tabard {
namespace {

// The value inside `value` that is the record `wanted`. `holders` gains the fields on the way to it.
const Value* find_nested(const Value& value, const Record* wanted, std::vector<const Field*>& holders) {
  for (const Value& item : value.is_collection() ? value.items() : std::span<Value>()) {
    if (const Value* found = find_nested(item, wanted, holders)) return found;
  }
  if (!value.is(ValueKind::record) || (value.record->shape->table != nullptr && !holders.empty())) return nullptr;
  if (value.record == wanted) return &value;
  for (const Field& field : FieldsOf(*value.record)) {
    holders.push_back(&field);
    if (const Value* found = field.is_computed() ? nullptr : find_nested((*value.record)[field.index], wanted, holders))
      return found;
    holders.pop_back();
  }
  return nullptr;
}

bool is_own_value(const Field& field) {
  const auto is_derived = [](const Path& path) {
    return path.special != Special::none && path.special != Special::text;
  };
  return !field.is_computed() && !field.extract && std::ranges::none_of(field.from, is_derived);
}

template <class Visit>
void for_each_own_value(const Record& record, Visit visit) {
  for (const Field& field : FieldsOf(record)) {
    if (field.is_computed()) continue;
    for_each_plain_value(record[field.index], *field.type, field,
                         [&](const Value& value, const Type& /*type*/, const Field& /*holder*/) {
                           if (value.position != Position::none && !value.has(Value::inherited)) visit(value);
                         });
  }
}

}  // namespace

bool is_exactly(const Value& a, const Value& b) {
  return a.kind == b.kind && (a.is(ValueKind::real) ? a.real == b.real : are_equal(a, b) == true);
}

Result<Value> ChangeChecker::read_value(const Edit& edit) {
  const Field& field = *edit.field;
  std::optional<Problem> problem;
  const Value value = read_scalar(edit.value, {}, edit.type(), arena_, problem);
  if (!problem) problem = check_bounds(value, field);
  if (problem) return Failure{"the field cannot hold the new value, which " + problem->predicate};
  return value;
}

// A mod's new value belongs in the mod, not in the game that it patches.
Position ChangeChecker::latest_statement(const Record& record) const {
  Position latest = record.position;
  std::size_t highest_layer = 0;
  for_each_own_value(record, [&](const Value& value) {
    const auto layer = value.has(Value::patched) ? database_.files.find(sources_.file_at(value.position)->path)
                                                 : database_.files.end();
    if (layer == database_.files.end() || layer->second < highest_layer) return;
    highest_layer = layer->second;
    latest = value.position;
  });
  return latest;
}

bool ChangeChecker::is_spanned(const Table& table, Position position) {
  const auto [spanned, is_new] = spanned_.try_emplace(&table);
  if (is_new && table.span_first) {
    std::unordered_map<Position, const Record*> users;
    for (const Record* record : database_[table].index.records) {
      const auto use = [&, &shared = spanned->second](Position place) {
        if (users.emplace(place, record).first->second != record) shared.insert(place);
      };
      if (record == nullptr) continue;
      use(record->position);
      for_each_own_value(*record, [&](const Value& value) { use(value.position); });
    }
  }
  return spanned->second.contains(position);
}

Result<Change> ChangeChecker::check(const Edit& edit) {
  const Field& field = *edit.field;
  ensure(!edit.type().is_collection() && !edit.type().is(TypeKind::record), "an edit is of one plain value");
  if (edit.record == nullptr) return Failure{"the record that would hold " + quote(field.name) + " is not there"};
  if (field.names_variant()) return Failure{quote(field.name) + " decides which fields the record has"};
  if (field.owner->is_either) return Failure{"a reference to several tables is written as a whole"};
  if (!is_own_value(field)) return Failure{quote(field.name) + " is not written as a value of its own"};

  Change change{.edit = &edit, .root = edit.record->shape->table != nullptr ? edit.record : edit.record->parent};
  if (edit.root != nullptr) change.root = edit.root;
  if (change.root == nullptr) return Failure{"the value belongs to a pack or a project file"};
  const Value root = Value::of_record(const_cast<Record*>(change.root));
  const Value* holder = find_nested(root, edit.record, change.holders);
  Value& old = change.old = edit.item != nullptr ? *edit.item : (*edit.record)[field.index];
  if (database_.schema.assignment_at(old.position) != nullptr) return Failure{"`--set` gives the value"};
  const bool is_overridden = edit.overrides && edit.kind == Edit::Kind::set && edit.item == nullptr;
  if (is_overridden && old.has(Value::inherited)) old = {};
  if (holder == nullptr || holder->has(Value::inherited) || old.has(Value::inherited))
    return Failure{"the value is inherited, and other records may rely on it"};
  if (holder->has(Value::defaulted) || (edit.item != nullptr && (*edit.record)[field.index].has(Value::defaulted)))
    return Failure{"the record that would hold " + quote(field.name) + " is not written"};

  if (edit.kind == Edit::Kind::remove) {
    change.is_needless = old.position == Position::none || (old.has(Value::defaulted) && old.length == 0);
  } else {
    const Result<Value> value = read_value(edit);
    if (!value) return value.failure();
    change.value = *value;
    change.is_needless =
        is_exactly(*value, old.is(ValueKind::record) ? written_value(*old.record, edit.type().target, arena_) : old);
  }

  change.anchor = old.position;
  if (change.anchor == Position::none)
    change.anchor = edit.record == change.root ? latest_statement(*edit.record) : edit.record->position.begin;
  const bool is_new_in_span =
      old.position == Position::none && is_spanned(change.table(), latest_statement(*change.root));
  if (is_new_in_span || is_spanned(change.table(), change.anchor)) return Failure{shared_value};
  return change;
}

}  // namespace tabard
