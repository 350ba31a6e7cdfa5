// The evaluator's dice and coins.
#include <algorithm>
#include <array>
#include <cmath>

#include "base/invariant.h"
#include "dice/arithmetic.h"
#include "dice/notation.h"
#include "dice/pools.h"
#include "dice/turns.h"
#include "evaluate/evaluator.h"
#include "tabard/dice.h"

namespace tabard {
namespace {

using O = Operation;

const Value failed = Value::of(ValueKind::failed);

Distribution verdict(Ordering ordering, Operation operation) {
  const auto [less, equal, greater] = ordering;
  switch (operation) {
    case O::equal: return Distribution::coin(equal, less + greater);
    case O::unequal: return Distribution::coin(less + greater, equal);
    case O::less: return Distribution::coin(less, equal + greater);
    case O::at_most: return Distribution::coin(less + equal, greater);
    case O::greater: return Distribution::coin(greater, less + equal);
    case O::at_least: return Distribution::coin(greater + equal, less);
    default: stop_on_bug("only a comparison has a verdict");
  }
}

Ordering compare_with_real(const Distribution& dice, double number, bool is_reversed) {
  Ordering ordering;
  for (const Outcome& outcome : dice.outcomes()) {
    const auto value = static_cast<double>(outcome.value);
    if (nearly_equal(value, number)) {
      ordering.equal += outcome.chance;
    } else if ((value < number) != is_reversed) {
      ordering.less += outcome.chance;
    } else {
      ordering.greater += outcome.chance;
    }
  }
  return ordering;
}

Result<Distribution> weighted(std::span<const Value> values, std::span<const Value> weights, Budget& budget) {
  if (values.size() != weights.size()) return Failure{"`weighted` needs one weight for each value"};
  double total = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!values[i].is(ValueKind::integer) || !weights[i].is_present()) return Failure{"`weighted` cannot take a null"};
    if (weights[i].as_real() < 0) return Failure{"a weight cannot be negative"};
    total += weights[i].as_real();
  }
  if (total <= 0 || !std::isfinite(total)) return Failure{"`weighted` needs a weight above 0"};
  Mixture mixture(budget);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (weights[i].as_real() > 0 && !mixture.add(values[i].integer, weights[i].as_real() / total)) break;
  }
  return mixture.finish();
}

}  // namespace

Value Evaluator::keep(Result<Distribution> distribution, const Expression& at) {
  if (!distribution) return fail(at, distribution.failure().message);
  return budget_.spend(distribution->size() + 16) ? store_.add(std::move(*distribution)) : out_of_budget(at);
}

const Distribution* Evaluator::distribution(const Value& value, const Expression& at) {
  if (value.is(ValueKind::distribution)) return value.distribution;
  const Distribution** known = value.is(ValueKind::dice) ? &dice_[std::string(value.view())] : nullptr;
  if (known != nullptr && *known != nullptr) return *known;
  const Value made =
      value.is(ValueKind::wide)
          ? fail(at, "integer overflow")
          : keep(known != nullptr ? distribution_of(value.view(), budget_) : Distribution::sure(value.integer), at);
  if (!made.is_present()) return nullptr;
  if (known != nullptr) *known = made.distribution;
  return made.distribution;
}

// A branch is evaluated only for an outcome that can happen.
Value Evaluator::mix(const Expression& e, const Distribution& over, const std::function<Value(std::int64_t)>& branch) {
  Mixture mixture(budget_);
  for (const Outcome& outcome : over.outcomes()) {
    const Value result = branch(outcome.value);
    if (!result.is_known() || over.size() == 1) return result;
    const bool is_sure = result.is(ValueKind::integer) || result.is(ValueKind::boolean);
    const Distribution* part = is_sure ? nullptr : distribution(result, e);
    if (!is_sure && part == nullptr) return failed;
    if (!(is_sure ? mixture.add(result.integer, outcome.chance) : mixture.add(*part, outcome.chance))) break;
  }
  return keep(mixture.finish(), e);
}

Value Evaluator::lifted(const Expression& e, const Value& left, const Value& right, Operation operation) {
  if (left.is(ValueKind::real) || right.is(ValueKind::real)) {
    const bool is_reversed = left.is(ValueKind::real);
    const Distribution* dice = distribution(is_reversed ? right : left, e);
    if (dice == nullptr) return failed;
    budget_.spend(dice->size());
    return keep(verdict(compare_with_real(*dice, is_reversed ? left.real : right.real, is_reversed), operation), e);
  }
  const Distribution* a = distribution(left, e);
  const Distribution* b = a != nullptr ? distribution(right, e) : nullptr;
  if (b == nullptr) return failed;
  budget_.spend(a->size() + b->size());
  if (family_of(operation) == Family::comparison) return keep(verdict(compare(*a, *b), operation), e);
  if (operation == O::min || operation == O::max) return keep(extreme(*a, *b, operation == O::max, budget_), e);
  if (operation == O::add) return keep(add(*a, *b, budget_), e);
  if (operation == O::subtract) {
    const Result<Distribution> negated = multiply(*b, -1, budget_);
    return keep(negated ? add(*a, *negated, budget_) : negated, e);
  }
  const auto apply = [operation](std::int64_t x, std::int64_t y) {
    return operation == O::abs ? integer_arithmetic(O::multiply, x, x < 0 ? -1 : 1)
                               : integer_arithmetic(operation, x, y);
  };
  return keep(combine(*a, *b, apply, budget_), e);
}

Value Evaluator::make_distribution(const Expression& e, std::span<const Value> arguments) {
  if (e.operation == O::uniform) {
    if (arguments[0].integer > arguments[1].integer)
      return fail(e, "`uniform` has no outcome, since its low end is above its high end");
    return keep(Distribution::uniform(arguments[0].integer, arguments[1].integer, budget_), e);
  }
  if (e.operation == O::coin) {
    const double heads = nearly_equal(arguments[0].as_real(), 1) ? 1 : arguments[0].as_real();
    if (heads < -1e-15 || heads > 1) return fail(e, "a coin's chance is from 0 to 1, not " + readable_text(heads));
    return keep(Distribution::coin(heads, 1 - heads), e);
  }
  if (e.operation == O::weighted) {
    for (const Value& list : arguments) {
      if (!std::ranges::all_of(list.items(), &Value::is_known)) return unknown_value;
    }
    return keep(weighted(arguments[0].items(), arguments[1].items(), budget_), e);
  }
  const Distribution* die = distribution(arguments.back(), e);
  if (die == nullptr) return failed;
  if (e.operation == O::explode) return keep(explode(*die, budget_), e);
  if (e.operation == O::keep_highest || e.operation == O::keep_lowest)
    return keep(tabard::keep(arguments[0].integer, arguments[1].integer, *die, e.operation == O::keep_highest, budget_),
                e);
  const Distribution* first = distribution(arguments[0], e);
  if (first == nullptr) return failed;
  return keep(e.operation == O::turns ? turns(*first, *die, budget_) : repeat(*first, *die, budget_), e);
}

Value Evaluator::chance_function(const Expression& e) {
  std::array<Value, 3> arguments;
  for (std::size_t i = 0; i < e.operands.size(); ++i) {
    if (!need(*e.operands[i], arguments[i])) return arguments[i];
  }
  if (family_of(e.operation) == Family::makes_dice)
    return make_distribution(e, std::span(arguments).first(e.operands.size()));
  if (arguments[0].is(ValueKind::dice)) {
    // Notation gives these without its distribution.
    const runtime::Dice dice(arguments[0].view());
    if (e.operation == O::expectation) return Value::of_real(dice.mean());
    if (e.operation == O::lowest || e.operation == O::highest)
      return Value::of_integer(e.operation == O::lowest ? dice.lowest() : dice.highest());
  }
  const Distribution* outcomes = distribution(arguments[0], e);
  if (outcomes == nullptr) return failed;
  budget_.spend(outcomes->size() / 2);
  switch (e.operation) {
    case O::chance: return Value::of_real(std::min(outcomes->chance_of(1), 1.0));
    case O::expectation: return Value::of_real(outcomes->mean());
    case O::spread: return Value::of_real(outcomes->standard_deviation());
    case O::lowest: return Value::of_integer(outcomes->lowest());
    case O::highest: return Value::of_integer(outcomes->highest());
    case O::quantile: {
      const double share = arguments[1].as_real();
      return share >= 0 && share <= 1 ? Value::of_integer(outcomes->quantile(share))
                                      : fail(e, "a quantile is from 0 to 1, not " + readable_text(share));
    }
    default: stop_on_bug("each figure of dice has its case");
  }
}

}  // namespace tabard
