#include "evaluate/evaluator.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "database/compare.h"
#include "database/value_text.h"

namespace tabard {
namespace {

using O = Operation;

// Expression levels on the stack at once, over all calls. At a few hundred bytes each, a thread's stack holds them.
constexpr std::size_t most_nesting = 30'000;
constexpr std::size_t most_bytes_kept = std::size_t{32} << 20;

// Stricter than are_equal: a function could tell nearly equal reals apart, and `at` could tell equal records.
bool is_identical(const Value& a, const Value& b) {
  if (a.kind != b.kind) return false;
  if (a.is(ValueKind::text) || a.is(ValueKind::dice)) return a.view() == b.view();
  return a.is_collection() && a.list != b.list ? std::ranges::equal(a.items(), b.items(), is_identical)
                                               : a.integer == b.integer;
}

std::uint64_t hash_identity(const Value& value, std::uint64_t seed) {
  if (value.is(ValueKind::text) || value.is(ValueKind::dice)) return hash_text(value.view(), seed);
  if (!value.is_collection()) return hash_number(static_cast<std::uint64_t>(value.integer), seed);
  for (const Value& item : value.items().first(std::min<std::size_t>(value.list->size, 8)))
    seed = hash_identity(item, seed);
  return hash_number(value.list->size, seed);
}

}  // namespace

void Evaluator::begin(std::uint32_t slots, Record* self) {
  if (store_.arena.bytes_used() + store_.outcomes * sizeof(Outcome) > most_bytes_kept) {
    store_ = {};
    memos_.clear();
    memo_index_.clear();
    dice_.clear();
  }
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
  const Value& cell = cell_of(*record.record, *e.field);
  if (cell.is_known() && !cell.has(Value::outside)) return cell;
  if (cell.is(ValueKind::computing)) return fail(e, quote(e.field->name) + " is computed from itself");
  if (cell.is(ValueKind::pending) && (is_put_off_ || !solver_(*record.record, *e.field))) {
    is_put_off_ = true;
    return fail(e, "it is put off");
  }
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
    const std::span<const Value> entries = values[0].items();
    result = null_value;
    for (std::size_t i = 0; i < entries.size() && !result.is_present(); i += 2) {
      const std::optional<bool> is_it = are_equal(entries[i], values[1]);
      if (is_it != false) result = is_it ? entries[i + 1] : unknown_value;
    }
    budget_.spend(entries.size() / 4);
  }
  stack_.resize(first);
  return blamed(result, e);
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

// The frame, from `frame` to the top of the stack, holds its first slots.
Value Evaluator::run(const Program& program, std::size_t frame, const Expression& at) {
  Value result;
  if (calls_ >= limits::call_depth || nesting_ + program.root->height > most_nesting) {
    result = fail(at, "calls are past the depth limit of " + counted(limits::call_depth, "level"),
                  "check that the recursion ends");
  } else {
    stack_.resize(frame + std::max(program.slots, 1U));
    const std::size_t outer = std::exchange(frame_, frame);
    ++calls_;
    nesting_ += program.root->height;
    result = evaluate(*program.root);
    nesting_ -= program.root->height;
    --calls_;
    frame_ = outer;
  }
  stack_.resize(frame);
  return result;
}

Evaluator::Account Evaluator::set_aside() {
  return {std::exchange(budget_, Budget(shared_.budget())), std::exchange(account_, ++accounts_),
          std::exchange(assumed_, {})};
}

Evaluator::Account Evaluator::resume(Account outer) {
  std::swap(budget_, outer.budget);
  std::swap(account_, outer.number);
  std::swap(assumed_, outer.assumed);
  return outer;
}

Value Evaluator::evaluate_apart(const Program& program, Record* self, Assumptions& assumed) {
  Account outer = set_aside();
  const Function* caller = std::exchange(function_, nullptr);
  const std::size_t calls = std::exchange(calls_, 0);
  stack_.push_back(Value::of_record(self));
  const Value result = run(program, stack_.size() - 1, *program.root);
  calls_ = calls;
  function_ = caller;
  assumed = resume(std::move(outer)).assumed;
  return result;
}

Value Evaluator::call(const Expression& e) {
  const std::size_t frame = stack_.size();
  std::uint64_t hash = hash_text(e.function->name);
  for (const Field& argument : e.function->arguments->fields) {
    Value value = evaluate(*e.operands[argument.index]);
    if (value.is(ValueKind::null) && !argument.type->optional) value = fail_null(*e.operands[argument.index]);
    if (!value.is_known()) {
      stack_.resize(frame);
      return blamed(value, *e.operands[argument.index]);
    }
    // A remembered result must not carry the position of another call's argument.
    stack_.push_back(value.is(ValueKind::record) ? Value::of_record(value.record) : value.at(Position::none));
    hash = hash_identity(value, hash);
  }
  const std::span<const Value> given = std::span(stack_).subspan(frame);
  const std::uint32_t known = memo_index_.find(hash, [&](std::uint32_t i) {
    return memos_[i].function == e.function && std::ranges::equal(memos_[i].arguments.items(), given, is_identical);
  });
  if (known != HashIndex::none && shared_.is_on()) {
    stack_.resize(frame);
    assumed_.add(memos_[known].assumed);
    return memos_[known].result;
  }
  const Value arguments = make_list(given, store_.arena);
  const Function* caller = std::exchange(function_, e.function);
  budget_.spend(24 + given.size() * 4);
  Assumptions assumed = std::exchange(assumed_, {});
  const Value result = run(e.function->body, frame, e);
  function_ = caller;
  std::swap(assumed, assumed_);
  assumed_.add(assumed);
  if (result.is(ValueKind::failed) || !shared_.is_on()) return result;
  memo_index_.find_or_add(hash, static_cast<std::uint32_t>(memos_.size()),
                          [](std::uint32_t /*other*/) { return false; });
  memos_.push_back({e.function, arguments, result, std::move(assumed)});
  return result;
}

Value Evaluator::recall(const SharedWork::Answer& answer) {
  if (answer.value.is(ValueKind::failed)) failure_ = answer.failure;
  assumed_.add(answer.assumed);
  return answer.value;
}

// It has a budget of its own, so that a record's result does not depend on whether it came first.
Value Evaluator::once(const Expression& e) {
  if (!shared_.is_on()) return evaluate(*e.operands[0]);
  if (const SharedWork::Answer* answer = shared_.answer(e.shared)) return recall(*answer);
  Account outer = set_aside();
  const Value value = evaluate(*e.operands[0]);
  const Account own = resume(std::move(outer));
  return is_put_off_ ? value : recall(shared_.keep_answer(e.shared, {value, failure_, own.assumed}));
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
      if (!slot(e.slot).is(ValueKind::absent)) return slot(e.slot);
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
    case O::both:
    case O::either:
    case O::negation: return logic(e);
    case O::contains: return membership(e);
    case O::list:
    case O::each:
    case O::each_nested: return list_function(e);
    default: break;
  }
  if (e.operation <= O::power) return arithmetic(e);
  if (e.operation <= O::at_least) return comparison(e);
  if (e.operation <= O::bit_or) return number_function(e);
  if (e.operation <= O::range) return e.is_grouped ? grouped(e) : list_function(e);
  return e.operation <= O::number ? text_function(e) : chance_function(e);
}

}  // namespace tabard
