// The evaluator's functions of lists.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.h"
#include "database/compare.h"
#include "evaluate/circle_values.h"
#include "evaluate/evaluator.h"

namespace tabard {
namespace {

using O = Operation;

}  // namespace

// `count`, `any`, `all` and `first`, which need not hold the list, and may stop early.
Value Evaluator::tally(const Expression& e) {
  const Expression& source = *e.operands[0];
  const bool counts_truth = source.type->element->is(TypeKind::boolean);
  if (e.operation == O::count && !counts_truth && source.operation != O::each && source.operation != O::each_nested) {
    Value whole;
    return need(source, whole) ? Value::of_integer(whole.list->size) : whole;
  }
  Value result = e.operation == O::count ? Value::of_integer(0) : null_value;
  const bool is_test = e.operation == O::any || e.operation == O::all;
  if (is_test) result = Value::of_boolean(e.operation == O::all);
  // In a circle, one item that decides outweighs any that are unknown, so that the order of records plays no part.
  Pass pass{.skips_unknown = is_test && is_moving(e)};
  const std::size_t first_read = pass.skips_unknown ? circle_->count_reads() : 0;
  std::size_t passed_reads = first_read;
  const auto visit = [&](const Value& item) {
    if (e.operation == O::first) {
      result = item;
    } else if (counts_truth && !item.is_present()) {
      result = fail_null(source.operation == O::each ? *source.operands[1] : source);
    } else if (e.operation == O::count) {
      result.integer += counts_truth ? item.integer : 1;
      return true;
    } else if (item.integer == result.integer) {
      if (pass.skips_unknown) passed_reads = circle_->count_reads();
      return true;
    } else {
      result = Value::of_boolean(item.integer != 0);
    }
    return false;
  };
  const Value status = for_each(source, visit, pass);
  if (!status.is_known()) return status;
  if (pass.skips_unknown && pass.is_stopped) circle_->mark_indecisive(first_read, passed_reads);
  return pass.unknown.is(ValueKind::unknown) && !pass.is_stopped ? pass.unknown : result;
}

// It looks at no more items than it takes.
Value Evaluator::take(const Expression& e) {
  Value count;
  if (!need(*e.operands[1], count)) return count;
  if (count.as_real() < 0) return fail(e, "`take` cannot take " + std::to_string(count.integer) + " items");
  std::vector<Value> items;
  const auto wants_more = [&] { return static_cast<double>(items.size()) < count.as_real(); };
  const auto add = [&](const Value& item) {
    items.push_back(item);
    return wants_more();
  };
  const Value status = wants_more() ? for_each(*e.operands[0], add) : null_value;
  return status.is_known() ? list(items, e) : status;
}

// `sorted` and `distinct`.
Value Evaluator::arrange(const Expression& e) {
  std::vector<Value> items;
  if (const Value status = collect(*e.operands[0], items, e.operation == O::distinct || e.operands.size() > 1);
      !status.is_known())
    return status;
  std::vector<Value> result;
  if (e.operation == O::distinct) {
    HashIndex seen;
    const bool is_real = e.type->innermost().is(TypeKind::real);
    for (const Value& item : items) {
      const auto fresh = static_cast<std::uint32_t>(result.size());
      const auto is_same = [&](std::uint32_t i) { return are_equal(result[i], item) == true; };
      if (seen.find_or_add(hash_value(item, is_real).value_or(0), fresh, is_same) == fresh) result.push_back(item);
    }
    return list(result, e);
  }
  std::vector<Value> given;
  if (const Value status = e.operands.size() > 1 ? collect(*e.operands[1], given, false) : null_value;
      !status.is_known())
    return status;
  const std::vector<Value>& keys = e.operands.size() > 1 ? given : items;
  if (keys.size() != items.size()) return fail(e, "`sorted` needs one value to sort by for each item");
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) { return sorts_before(keys[a], keys[b]); });
  for (const std::size_t i : order) result.push_back(items[i]);
  budget_.spend(items.size() * 8);
  return list(result, e);
}

Value Evaluator::range(const Expression& e) {
  std::vector<Value> given(3, Value::of_integer(1));
  for (std::size_t i = 0; i < e.operands.size(); ++i) {
    if (!need(*e.operands[i], given[i])) return given[i];
  }
  const std::int64_t step = given[2].integer;
  if (step == 0) return fail(e, "the step of a `range` cannot be 0");
  const double count = std::floor((given[1].as_real() - given[0].as_real()) / static_cast<double>(step)) + 1;
  if (!budget_.spend(static_cast<std::size_t>(std::clamp(count, 0.0, 1e15)) * 4)) return out_of_budget(e);
  std::vector<Value> items;
  for (std::optional<std::int64_t> n = given[0].integer;
       n && (step > 0 ? *n <= given[1].integer : *n >= given[1].integer); n = checked_add(*n, step)) {
    items.push_back(Value::of_integer(*n));
  }
  return list(items, e);
}

Value Evaluator::list_function(const Expression& e) {
  std::vector<Value> items;
  Value whole;
  switch (e.operation) {
    case O::list:
      for (const Expression* operand : e.operands) {
        if (!items.emplace_back(evaluate(*operand)).is_known()) return items.back();
      }
      return list(items, e);
    case O::each:
    case O::each_nested: whole = collect(e, items, true); return whole.is_known() ? list(items, e) : whole;
    case O::count:
    case O::any:
    case O::all:
    case O::first: return tally(e);
    case O::distinct:
    case O::sorted: return arrange(e);
    case O::take: return take(e);
    case O::reversed:
      whole = collect(*e.operands[0], items, true);
      std::ranges::reverse(items);
      return whole.is_known() ? list(items, e) : whole;
    case O::range: return range(e);
    case O::len:
      if (!need(*e.operands[0], whole)) return whole;
      return Value::of_integer(
          static_cast<std::int64_t>(whole.is(ValueKind::text) ? count_characters(whole.view()) : whole.list->size));
    case O::keys:
    case O::values:
      if (!need(*e.operands[0], whole)) return whole;
      if (whole.is(ValueKind::map)) {
        for (std::size_t i = e.operation == O::keys ? 0 : 1; i < whole.list->size; i += 2)
          items.push_back(whole.items()[i]);
      } else {
        for (const auto* flag : e.operands[0]->type->enumeration->members_in(whole.integer))
          items.push_back(Value::of_integer(flag->value).at(whole.range()));
      }
      return list(items, e);
    default: return statistic(e);
  }
}

}  // namespace tabard
