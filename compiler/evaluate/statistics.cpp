// The evaluator's figures of a list of numbers.
#include <algorithm>
#include <cmath>

#include "base/least_squares.h"
#include "base/text.h"
#include "database/compare.h"
#include "evaluate/evaluator.h"

namespace tabard {
namespace {

using O = Operation;

// Between two items it lies in proportion, so that a half gives the median.
double quantile_of(std::vector<Value>& numbers, double share) {
  std::ranges::sort(numbers, sorts_before);
  const double place = share * static_cast<double>(numbers.size() - 1);
  const double part = place - std::floor(place);
  return numbers[static_cast<std::size_t>(place)].as_real() * (1 - part) +
         numbers[static_cast<std::size_t>(std::ceil(place))].as_real() * part;
}

}  // namespace

double total(std::span<const Value> numbers) {
  double sum = 0;
  double lost = 0;
  for (const Value& number : numbers) {
    const double term = number.as_real();
    const double next = sum + term;
    lost += std::abs(sum) >= std::abs(term) ? (sum - next) + term : (term - next) + sum;
    sum = next;
  }
  return sum + lost;
}

// `sum` and `product`.
Value Evaluator::fold(const Expression& e, std::span<const Value> items) {
  const bool is_sum = e.operation == O::sum;
  if (e.type->is(TypeKind::real)) {
    if (is_sum) return finite(total(items), e);
    double product = 1;
    for (const Value& item : items) product *= item.as_real();
    return finite(product, e);
  }
  const Operation operation = is_sum ? O::add : O::multiply;
  Value result = Value::of_integer(is_sum ? 0 : 1);
  for (const Value& item : items) {
    if (item.is(ValueKind::wide)) return fail(e, "integer overflow");
    if (e.type->is(TypeKind::dice)) {
      result = lifted(e, result, item, operation);
      if (!result.is_known()) break;
      continue;
    }
    const std::optional<std::int64_t> next =
        is_sum ? checked_add(result.integer, item.integer) : checked_multiply(result.integer, item.integer);
    if (!next) return fail(e, "integer overflow");
    result.integer = *next;
  }
  return result;
}

Value Evaluator::fit(const Expression& e, std::span<const Value> ys) {
  std::vector<Value> rows;
  if (const Value status = collect(*e.operands[1], rows, false); !status.is_known()) return status;
  if (rows.size() != ys.size()) return fail(e, "`fit` needs one row for each of `ys`");
  if (rows.empty()) return null_value;
  const std::size_t width = rows[0].list->size;
  if (!budget_.spend(rows.size() * (width + 1) * (width + 4) / 2)) return out_of_budget(e);
  std::vector<std::vector<double>> columns(width);
  std::vector<double> wanted;
  for (const Value& row : rows) {
    if (row.list->size != width) return fail(e, "the rows of `fit` must all be of one length");
    for (std::size_t i = 0; i < width; ++i) {
      const Value& item = row.items()[i];
      if (!item.is_present()) return item.is_known() ? fail(e, "a row of `fit` holds a null") : blamed(item, e);
      columns[i].push_back(item.as_real());
    }
    wanted.push_back(ys[wanted.size()].as_real());
  }
  std::vector<Value> coefficients;
  for (const double coefficient : least_squares(std::move(columns), std::move(wanted))) {
    if (!coefficients.emplace_back(finite(coefficient, e)).is_known()) return coefficients.back();
  }
  return list(coefficients, e);
}

Value Evaluator::statistic(const Expression& e) {
  std::vector<Value> items;
  if (const Value status = collect(*e.operands[0], items, false); !status.is_known()) return status;
  if (e.operation == O::sum || e.operation == O::product) return fold(e, items);
  if (e.operation == O::fit) return fit(e, items);
  Value share = Value::of_real(0.5);
  if (e.operation == O::list_quantile && !need(*e.operands[1], share)) return share;
  if (share.as_real() < 0 || share.as_real() > 1)
    return fail(e, "a quantile is from 0 to 1, not " + readable_text(share.as_real()));
  if (items.empty()) return null_value;
  if (e.operation == O::least) return *std::ranges::min_element(items, sorts_before);
  if (e.operation == O::greatest) return *std::ranges::max_element(items, sorts_before);
  if (e.operation == O::median || e.operation == O::list_quantile)
    return finite(quantile_of(items, share.as_real()), e);
  const auto count = static_cast<double>(items.size());
  const double mean = total(items) / count;
  if (e.operation == O::mean) return finite(mean, e);
  for (Value& item : items) item = Value::of_real(std::pow(item.as_real() - mean, 2));
  return finite(std::sqrt(total(items) / count), e);
}

}  // namespace tabard
