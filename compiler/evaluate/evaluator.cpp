#include "evaluate/evaluator.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/invariant.h"
#include "base/text.h"
#include "database/compare.h"
#include "database/value_text.h"
#include "evaluate/circle_values.h"
#include "evaluate/watcher.h"

namespace tabard {
namespace {

using O = Operation;

constexpr std::size_t most_bytes_kept = std::size_t{32} << 20;

}  // namespace

void Evaluator::forget() {
  store_ = {};
  memos_.clear();
  memo_index_.clear();
  dice_.clear();
  chains_.clear();
}

void Evaluator::begin(std::uint32_t slots, Record* self) {
  if (store_.bytes_used() > most_bytes_kept) forget();
  budget_ = Budget(shared_.budget());
  account_ = ++accounts_;
  assumed_ = {};
  is_put_off_ = false;
  stack_.assign(std::max(slots, 1U), Value());
  frame_ = 0;
  if (self != nullptr) stack_[0] = Value::of_record(self);
}

void Evaluator::clear_slots(std::uint32_t first) { std::fill(stack_.begin() + first, stack_.end(), Value()); }

Value Evaluator::fail(const Expression& at, std::string message, std::string help) {
  failure_ = {std::move(message), std::move(help), &at, function_, budget_.is_spent()};
  return Value::of(ValueKind::failed);
}

Value Evaluator::fail_as_null(const Field& field) {
  return fail(*field.value.root, "its value is null", "give it a fallback with `otherwise`, or make its type optional");
}

Value Evaluator::out_of_budget(const Expression& at) { return fail(at, budget_.failure().message); }

Value Evaluator::fail_null(const Expression& operand) {
  const std::string written = on_one_line(operand.written);
  return fail(operand, quote(written) + " is null",
              "test it with `!= null` first, or give it a fallback with `otherwise`");
}

bool Evaluator::need(const Expression& expression, Value& value) {
  value = evaluate(expression);
  if (value.is_present()) return true;
  value = value.is(ValueKind::null) ? fail_null(expression) : blamed(value, expression);
  return false;
}

Value Evaluator::text(std::string_view text, const Expression& at) {
  return budget_.spend(text.size() / 4) ? Value::of_text(store_.arena.text(text)) : out_of_budget(at);
}

Value Evaluator::list(std::span<const Value> items, const Expression& at) {
  const Value made = make_list(items, store_.arena);
  return budget_.spend(std::size_t{made.list->weight} * 4) ? made : out_of_budget(at);
}

Value Evaluator::field(const Expression& e) {
  const Expression& base = *e.operands[0];
  const Value record = base.operation == O::local ? slot(base.slot) : evaluate(base);
  if (!record.is(ValueKind::record)) return blamed(record, base);
  if (is_moving(e) && circle_->holds(*e.field)) return circle_->read_field(*record.record, e);
  if (watcher_ != nullptr && watcher_->moves(*e.field) && !record.record->is_made)
    watcher_->read(*record.record, *e.field);
  const Value& cell = cell_of(*record.record, *e.field);
  if (cell.is_known() && !cell.has(Value::outside) && !e.rests_on_circle) return cell;
  if (cell.is(ValueKind::computing)) {
    return fail(e, quote(e.field->name) + " is computed from itself",
                "where records may lead back to each other, give the field a `circular` start");
  }
  if (cell.is(ValueKind::pending) && (is_put_off_ || !solver_(*record.record, *e.field))) {
    is_put_off_ = true;
    return fail(e, "it is put off");
  }
  if (e.rests_on_circle) assumed_.add(database_.stalls.find(cell));
  if (!cell.is_known() || !cell.has(Value::outside)) return blamed(cell, e);
  if (e.field->is_computed()) {
    assumed_.add(shared_.assumed_by_cell.at(&cell));
  } else {
    assumed_.add(*e.field);
  }
  return cell;
}

Value Evaluator::access(const Expression& e) {
  const std::size_t first = stack_.size();
  Value result;
  for (const Expression* operand : e.operands) {
    result = evaluate(*operand);
    if (!result.is_present()) break;
    stack_.push_back(result);
  }
  const std::span<const Value> values = std::span(stack_).subspan(first);
  if (values.size() < e.operands.size()) {
    // Null, unknown or failed, it is passed on.
  } else if (e.operation == O::lookup) {
    const TableContent& table = database_[*e.table];
    Record* record = table.index.find(values);
    result = record != nullptr && !record->is_abstract ? Value::of_record(record) : null_value;
    const bool may_be_elsewhere =
        record == nullptr && (e.table->open || !e.table->external.empty() || !table.losses.is_empty());
    if (may_be_elsewhere && database_.look_elsewhere(*e.table, key_text(values, *e.table)) != Elsewhere::nowhere)
      result = unknown_value;
  } else if (e.operation == O::item) {
    const bool is_inside =
        values[1].is(ValueKind::integer) && values[1].integer >= 0 && values[1].integer < values[0].list->size;
    result = is_inside ? values[0].items()[static_cast<std::size_t>(values[1].integer)] : null_value;
  } else {
    result = entry(e, values[0], values[1]);
  }
  stack_.resize(first);
  return blamed(result, e);
}

Value Evaluator::entry(const Expression& e, const Value& map, const Value& key) {
  const std::span<const Value> entries = map.items();
  Value result = null_value;
  const auto test = [&](std::uint32_t i) {
    const std::optional<bool> is_it = are_equal(entries[i], key);
    if (is_it != false) result = is_it ? entries[i + 1] : unknown_value;
    return !result.is_present();
  };
  constexpr std::size_t least_indexed = 64;
  // An index goes by the map's address, so it is not for a copy that may be freed.
  const Expression& whole = *e.operands[0];
  const bool lasts =
      whole.operation == O::once || whole.operation == O::default_of ||
      (whole.operation == O::field && whole.field->owner->table != nullptr && !whole.field->is_computed());
  const bool is_indexed =
      entries.size() >= least_indexed && lasts && shared_.is_on() && watcher_ == nullptr && circle_ == nullptr;
  if (const std::optional<std::uint64_t> hash = is_indexed ? hash_value(key, true) : std::nullopt) {
    shared_.map_index(map).for_candidates(*hash, test);
    return result;
  }
  for (std::uint32_t i = 0; i < entries.size() && test(i);) i += 2;
  budget_.spend(entries.size() / 4);
  return result;
}

Value Evaluator::convert(const Expression& e) {
  const Expression& operand = *e.operands[0];
  const Value value = evaluate(operand);
  if (!value.is(ValueKind::list)) return convert(e, value, *operand.type);
  std::vector<Value> items;
  for (const Value& item : value.items()) {
    items.push_back(convert(e, item, *operand.type->element));
    if (items.back().is(ValueKind::failed)) return items.back();
  }
  return list(items, e);
}

Value Evaluator::convert(const Expression& e, const Value& value, const Type& type) {
  if (!value.is_present()) return value;
  if (e.field != nullptr) return (*value.record)[e.field->index];
  if (e.operation == O::key_of) return written_value(*value.record, type.target, store_.arena).at(value.range());
  if (e.operation == O::name_of) return text(to_text(value, type), e);
  if (e.operation == O::folded) return text(folded(value.view()), e);
  const Enumeration::Member* member = e.type->enumeration->find(value.view());
  return member != nullptr ? Value::of_integer(member->value) : null_value;
}

Value Evaluator::conditional(const Expression& e) {
  Value first;
  if (!need(*e.operands[0], first)) return first;
  if (e.operation == O::conditional && first.is(ValueKind::boolean))
    return evaluate(*e.operands[first.integer != 0 ? 1 : 2]);
  const Distribution* over = distribution(first, e);
  if (over == nullptr) return Value::of(ValueKind::failed);
  const bool is_coin = e.operands[0]->type->is(TypeKind::coin) || e.operands[0]->type->is(TypeKind::boolean);
  return mix(e, *over, [&](std::int64_t outcome) {
    if (e.operation == O::roll) slot(e.slot) = is_coin ? Value::of_boolean(outcome != 0) : Value::of_integer(outcome);
    Value branch;
    need(*e.operands[e.operation == O::roll || outcome != 0 ? 1 : 2], branch);
    return branch;
  });
}

Value Evaluator::record(const Expression& e) {
  const Shape& shape = *e.type->shape;
  Record* made = make_record(shape, Position::none, store_.arena);
  made->is_made = true;
  for (const Field& field : shape.fields) {
    const Expression& operand = *e.operands[field.index];
    const Value value = evaluate(operand);
    if (!value.is_known()) return blamed(value, operand);
    if (value.is(ValueKind::null) && !field.type->optional && !shape.is_anonymous) return fail_null(operand);
    (*made)[field.index] = value;
  }
  const Value value = Value::of_record(made);
  return budget_.spend(weight_of(value) * 4) ? value : out_of_budget(e);
}

Value Evaluator::evaluate(const Expression& e) {
  if (!budget_.spend(1)) return out_of_budget(e);
  switch (e.operation) {
    case O::null: return null_value;
    case O::boolean: return Value::of_boolean(e.integer != 0);
    case O::integer: return Value::of_integer(e.integer);
    case O::wide_integer: return Value::of_unsigned(e.integer);
    case O::real: return Value::of_real(e.real);
    case O::text: return Value::of_text(e.text);
    case O::dice: return Value::of_text(e.text, ValueKind::dice);
    case O::default_of: return database_.defaults[e.field->id];
    case O::local: return slot(e.slot);
    case O::named: {
      // Several values that are watched, or of a circle, may share a frame, and each must be seen to read what it uses.
      const bool must_be_read = e.variables == 0 && (is_moving(e) || watcher_ != nullptr);
      if (!slot(e.slot).is(ValueKind::absent) && !must_be_read) return slot(e.slot);
      const Value value = evaluate(*e.operands[0]);
      return value.is(ValueKind::failed) ? value : slot(e.slot) = value;
    }
    case O::let: slot(e.slot) = {}; return evaluate(*e.operands[0]);
    case O::table: return blamed(database_[*e.table].list, e);
    case O::once: return once(e);
    case O::field: return field(e);
    case O::item:
    case O::entry:
    case O::lookup: return access(e);
    case O::referrers: return referrers(e);
    case O::of_chain: return of_chain(e);
    case O::record: return record(e);
    case O::key_of:
    case O::name_of:
    case O::member_of:
    case O::folded: return convert(e);
    case O::conditional:
    case O::roll: return conditional(e);
    case O::otherwise: {
      const Value value = evaluate(*e.operands[0]);
      return value.is(ValueKind::null) ? evaluate(*e.operands[1]) : value;
    }
    case O::call: return call(e);
    case O::known: {
      const Value value = evaluate(*e.operands[0]);
      return value.is(ValueKind::failed) ? value : Value::of_boolean(value.is_known() && !value.has(Value::outside));
    }
    case O::at_hand: return database_[*e.operands[0]->table].list_at_hand;
    case O::exists: {
      Value path;
      if (!need(*e.operands[0], path)) return path;
      budget_.spend(100);
      return Value::of_boolean(database_.has_path && database_.has_path(path.view()));
    }
    default: break;
  }
  switch (family_of(e.operation)) {
    case Family::collection: return list_function(e);
    case Family::logic: return logic(e);
    case Family::arithmetic: return arithmetic(e);
    case Family::comparison: return comparison(e);
    case Family::membership: return membership(e);
    case Family::of_numbers: return number_function(e);
    case Family::of_lists: return e.is_grouped && !is_moving(e) ? grouped(e) : list_function(e);
    case Family::of_texts: return text_function(e);
    case Family::of_dice:
    case Family::makes_dice: return chance_function(e);
    case Family::constant:
    case Family::name:
    case Family::access:
    case Family::conversion:
    case Family::control: break;
  }
  stop_on_bug("every operation can be evaluated");
}

}  // namespace tabard
