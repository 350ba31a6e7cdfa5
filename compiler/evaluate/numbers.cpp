// The evaluator's arithmetic, comparisons and logic.
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "base/invariant.h"
#include "base/text.h"
#include "database/compare.h"
#include "evaluate/circle_values.h"
#include "evaluate/evaluator.h"
#include "evaluate/watcher.h"

namespace tabard {
namespace {

using O = Operation;

bool is_random(const Value& value) { return value.is(ValueKind::dice) || value.is(ValueKind::distribution); }

std::optional<std::int64_t> integer_power(std::int64_t base, std::int64_t exponent) {
  std::optional<std::int64_t> result = 1;
  for (std::optional<std::int64_t> square = base; result && exponent > 0; exponent /= 2) {
    if (!square) return std::nullopt;
    if (exponent % 2 == 1) result = checked_multiply(*result, *square);
    square = checked_multiply(*square, *square);
  }
  return result;
}

// A number that is equal, as reals are, to a whole or a half counts as that: 0.29 * 100 is 29. In a large
// number that tolerance would reach real digits, so there it is only the last few bits.
double snapped(double number) {
  const double half = std::round(number * 2) / 2;
  const double reach = std::clamp(std::abs(number) * 1e-15, 1e-6, 1.0 / 64);
  return nearly_equal(number, half) && std::abs(number - half) <= reach ? half : number;
}

// A chance, or a product of chances and constants. It takes no subtraction to work out, so however small it is, it is
// not the noise of one.
bool is_free_of_cancellation(const Expression& e, bool& has_chance, int& steps_left) {
  if (--steps_left < 0) return false;
  has_chance = has_chance || e.operation == O::chance;
  const auto is_free = [&](const Expression* part) { return is_free_of_cancellation(*part, has_chance, steps_left); };
  if (e.operation == O::call) return is_free(e.function->body.root);
  if (e.operation == O::field) return !e.field->is_computed() || is_free(e.field->value.root);
  if (e.operation == O::once || e.operation == O::named || e.operation == O::let || e.operation == O::multiply ||
      e.operation == O::divide)
    return std::ranges::all_of(e.operands, is_free);
  return e.operation == O::chance || e.operation == O::integer || e.operation == O::real ||
         e.operation == O::default_of || e.type->is(TypeKind::integer);
}

// The sign of `a - b`, for two numbers that count as equal only because both are tiny, if they are chances.
int compare_tiny_chances(const Expression& comparison, const Value& a, const Value& b) {
  if (!a.is(ValueKind::real) && !b.is(ValueKind::real)) return 0;
  const double gap = a.as_real() - b.as_real();
  if (std::abs(gap) <= 1e-12 * std::max(std::abs(a.as_real()), std::abs(b.as_real()))) return 0;
  bool has_chance = false;
  int steps_left = 100;
  for (const Expression* side : comparison.operands) {
    if (!is_free_of_cancellation(*side, has_chance, steps_left)) return 0;
  }
  if (!has_chance) return 0;
  return gap < 0 ? -1 : 1;
}

}  // namespace

Result<std::int64_t> integer_arithmetic(Operation operation, std::int64_t a, std::int64_t b) {
  std::optional<std::int64_t> result;
  switch (operation) {
    case O::add: result = checked_add(a, b); break;
    case O::subtract: result = checked_subtract(a, b); break;
    case O::multiply: result = checked_multiply(a, b); break;
    case O::power:
      if (b < 0) return Failure{"a negative power of an int is no int; write the base as a real, such as `2.0`"};
      result = integer_power(a, b);
      break;
    case O::quotient:
    case O::remainder:
      if (b == 0) return Failure{"division by zero"};
      if (b == -1) {
        result = operation == O::quotient ? checked_subtract(0, a) : 0;
      } else {
        result = operation == O::quotient ? a / b : a % b;
      }
      break;
    default: stop_on_bug("each operation on ints has its case");
  }
  if (result) return *result;
  return Failure{"integer overflow"};
}

Value Evaluator::finite(double number, const Expression& at) {
  return std::isfinite(number) ? Value::of_real(number)
                               : fail(at, quote(on_one_line(at.written)) + " is not a finite number");
}

void Evaluator::note_order(const Expression& at, const Value& a, const Value& b) {
  const auto is_number = [](const Value& value) { return value.is(ValueKind::integer) || value.is(ValueKind::real); };
  if (!is_number(a) || !is_number(b)) return;
  const double gap = at.operation == O::add ? a.as_real() + b.as_real() : a.as_real() - b.as_real();
  watcher_->note_turn(at, gap < 0 ? -1 : static_cast<int>(gap > 0));
}

Value Evaluator::arithmetic(const Expression& e) {
  const bool is_minus = e.operation == O::minus;
  const Operation operation = is_minus ? O::subtract : e.operation;
  Value a = Value::of_integer(0);
  Value b;
  if (!is_minus && !need(*e.operands[0], a)) return a;
  if (!need(*e.operands.back(), b)) return b;
  if (watcher_ != nullptr && (operation == O::subtract || operation == O::add)) note_order(e, a, b);
  if (e.type->is(TypeKind::real)) {
    const double x = a.as_real();
    const double y = b.as_real();
    if (operation == O::divide) return y == 0 ? fail(e, "division by zero") : finite(x / y, e);
    if (operation == O::add) return finite(x + y, e);
    if (operation == O::subtract) return finite(x - y, e);
    return finite(operation == O::multiply ? x * y : std::pow(x, y), e);
  }
  if (a.is(ValueKind::text))
    return budget_.spend(a.text->size / 4) ? text(std::string(a.view()).append(b.view()), e) : out_of_budget(e);
  if (a.is(ValueKind::list)) {
    std::vector<Value> items(a.items().begin(), a.items().end());
    items.insert(items.end(), b.items().begin(), b.items().end());
    return list(items, e);
  }
  if (is_minus && b.is(ValueKind::wide) && b.integer == INT64_MIN) return Value::of_integer(INT64_MIN);
  if (a.is(ValueKind::wide) || b.is(ValueKind::wide)) return fail(e, "integer overflow");
  if (is_random(a) || is_random(b)) return lifted(e, a, b, operation);
  if (watcher_ != nullptr && operation == O::remainder && b.integer > 0) watcher_->note_turn(e, a.integer / b.integer);
  const Result<std::int64_t> result = integer_arithmetic(operation, a.integer, b.integer);
  return result ? Value::of_integer(*result) : fail(e, result.failure().message);
}

Value Evaluator::comparison(const Expression& e) {
  const Value a = evaluate(*e.operands[0]);
  if (!a.is_known()) return blamed(a, *e.operands[0]);
  const Value b = evaluate(*e.operands[1]);
  if (!b.is_known()) return blamed(b, *e.operands[1]);
  if (watcher_ != nullptr) note_order(e, a, b);
  const bool is_equality = e.operation == O::equal || e.operation == O::unequal;
  if (a.is_present() && b.is_present() && (is_random(a) || is_random(b))) return lifted(e, a, b, e.operation);
  if (is_equality) {
    if (a.is_collection()) budget_.spend(a.list->weight);
    const std::optional<bool> is_equal = are_equal(a, b);
    if (!is_equal) return unknown_value;
    return Value::of_boolean((*is_equal && compare_tiny_chances(e, a, b) == 0) == (e.operation == O::equal));
  }
  if (!a.is_present() || !b.is_present()) return fail_null(*e.operands[a.is_present() ? 1 : 0]);
  int sign = compare_values(a, b);
  if (sign == 0) sign = compare_tiny_chances(e, a, b);
  if (e.operation == O::less) return Value::of_boolean(sign < 0);
  if (e.operation == O::at_most) return Value::of_boolean(sign <= 0);
  return Value::of_boolean(e.operation == O::greater ? sign > 0 : sign >= 0);
}

Value Evaluator::logic(const Expression& e) {
  const std::size_t first_read = is_moving(e) ? circle_->count_reads() : 0;
  Value first;
  if (!need(*e.operands[0], first)) return first;
  const std::size_t second_read = is_moving(e) ? circle_->count_reads() : 0;
  const auto given = [&](std::int64_t truth) {
    Value result = Value::of_boolean((truth != 0) != (e.operation == O::negation));
    if (e.operation != O::negation && (truth != 0) == (e.operation == O::both)) need(*e.operands[1], result);
    return result;
  };
  if (!first.is(ValueKind::boolean)) return mix(e, *first.distribution, given);
  const Value result = given(first.integer);
  if (is_moving(e) && e.operation != O::negation && result.is(ValueKind::boolean) && result.integer != first.integer)
    circle_->mark_indecisive(first_read, second_read);
  return result;
}

Value Evaluator::number_function(const Expression& e) {
  Value a;
  if (!need(*e.operands[0], a)) return a;
  if (e.operation == O::min || e.operation == O::max || e.operation == O::clamp) {
    for (std::size_t i = 1; i < e.operands.size() && a.is_present(); ++i) {
      Value b;
      if (!need(*e.operands[i], b)) return b;
      if (watcher_ != nullptr) note_order(*e.operands[i], a, b);
      const bool takes_higher = e.operation == O::max || (e.operation == O::clamp && i == 1);
      if (is_random(a) || is_random(b)) {
        a = lifted(e, a, b, takes_higher ? O::max : O::min);
      } else if (takes_higher ? compare_values(b, a) > 0 : compare_values(b, a) < 0) {
        a = b;
      }
    }
    return a;
  }
  Value b;
  if (e.operands.size() > 1 && !need(*e.operands[1], b)) return b;
  switch (e.operation) {
    case O::abs:
      if (is_random(a)) return lifted(e, a, Value::of_integer(0), O::abs);
      if (a.is(ValueKind::real)) return Value::of_real(std::abs(a.real));
      if (a.is(ValueKind::wide) || a.integer >= 0) return a;
      return a.integer == INT64_MIN ? fail(e, "integer overflow") : Value::of_integer(-a.integer);
    case O::sqrt: return finite(std::sqrt(a.as_real()), e);
    case O::exp: return finite(std::exp(a.as_real()), e);
    case O::log: return finite(std::log(a.as_real()) / (b.is_present() ? std::log(b.as_real()) : 1), e);
    case O::bit_and:
    case O::bit_or: {
      const std::int64_t bits = e.operation == O::bit_and ? a.integer & b.integer : a.integer | b.integer;
      return e.type->is_unsigned ? Value::of_unsigned(bits) : Value::of_integer(bits);
    }
    default: break;
  }
  if (b.is_present()) {
    const double scale = std::pow(10.0, b.as_real());
    return finite(std::round(snapped(a.as_real() * scale)) / scale, e);
  }
  if (!a.is(ValueKind::real)) return a;
  const double near = snapped(a.real);
  double whole = std::round(near);
  if (e.operation == O::floor) whole = std::floor(near);
  if (e.operation == O::ceil) whole = std::ceil(near);
  return whole >= -0x1p63 && whole < 0x1p63 ? Value::of_integer(static_cast<std::int64_t>(whole))
                                            : fail(e, "integer overflow");
}

}  // namespace tabard
