#include "dice/arithmetic.h"

#include <algorithm>

#include "base/limits.h"
#include "base/numbers.h"

namespace tabard {
namespace {

// Chances are multiplied by this during a convolution, so that no product of two underflows.
constexpr double headroom = 1e150;

std::uint64_t width(const Distribution& d) {
  return static_cast<std::uint64_t>(d.highest()) - static_cast<std::uint64_t>(d.lowest());
}

bool is_dense(const Distribution& d) { return width(d) < d.size() * 8; }

Result<std::int64_t> or_overflow(std::optional<std::int64_t> number) {
  if (number) return *number;
  return Failure{"integer overflow"};
}

Result<Distribution> convolve(const Distribution& a, const Distribution& b, Budget& budget) {
  if (a.size() + b.size() - 1 > limits::outcomes) return too_many_outcomes();
  if (!budget.spend(a.size() * (width(b) + 1) / 32 + (width(a) + width(b)) * 2)) return budget.failure();
  std::vector<double> row(width(b) + 1);
  for (const Outcome& y : b.outcomes()) row[static_cast<std::size_t>(y.value - b.lowest())] = y.chance * headroom;
  std::vector<double> sums(width(a) + width(b) + 1);
  for (const Outcome& x : a.outcomes()) {
    double* target = &sums[static_cast<std::size_t>(x.value - a.lowest())];
    const double chance = x.chance * headroom;
    for (std::size_t i = 0; i < row.size(); ++i) target[i] += chance * row[i];
  }
  std::vector<Outcome> outcomes;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (sums[i] == 0) continue;
    const double chance = std::max(sums[i], least_chance * headroom * headroom) / headroom / headroom;
    outcomes.push_back({a.lowest() + b.lowest() + static_cast<std::int64_t>(i), chance});
  }
  if (outcomes.size() > limits::outcomes) return too_many_outcomes();
  return Distribution(std::move(outcomes));
}

// Calls `visit(outcome, passed, tied)` for each outcome of `a`, with the chances that `b` is below it (above it, if
// not `rising`) and equal to it.
template <class Visit>
void sweep(const Distribution& a, const Distribution& b, bool rising, Visit visit) {
  const auto nth = [&](const Distribution& d, std::size_t i) { return d.outcomes()[rising ? i : d.size() - 1 - i]; };
  double passed = 0;
  for (std::size_t i = 0, j = 0; i < a.size(); ++i) {
    const Outcome x = nth(a, i);
    while (j < b.size() && (rising ? nth(b, j).value < x.value : nth(b, j).value > x.value))
      passed += nth(b, j++).chance;
    visit(x, passed, j < b.size() && nth(b, j).value == x.value ? nth(b, j).chance : 0.0);
  }
}

double joint(double a, double b) { return b == 0 ? 0 : std::max(a * b, least_chance); }

}  // namespace

Result<Distribution> combine(const Distribution& a, const Distribution& b, const OutcomeOperation& operation,
                             Budget& budget) {
  Mixture mixture(budget);
  for (const Outcome& x : a.outcomes()) {
    for (const Outcome& y : b.outcomes()) {
      const Result<std::int64_t> value = operation(x.value, y.value);
      if (!value) return value.failure();
      if (!budget.spend(2) || !mixture.add(*value, x.chance * y.chance)) return mixture.finish();
    }
  }
  return mixture.finish();
}

Result<Distribution> add(const Distribution& a, const Distribution& b, Budget& budget) {
  if (is_dense(a) && is_dense(b) && checked_add(a.lowest(), b.lowest()) && checked_add(a.highest(), b.highest())) {
    return a.size() < b.size() ? convolve(a, b, budget) : convolve(b, a, budget);
  }
  return combine(a, b, [](std::int64_t x, std::int64_t y) { return or_overflow(checked_add(x, y)); }, budget);
}

Result<Distribution> multiply(const Distribution& a, std::int64_t factor, Budget& budget) {
  const auto times = [](std::int64_t x, std::int64_t y) { return or_overflow(checked_multiply(x, y)); };
  return combine(a, Distribution::sure(factor), times, budget);
}

Result<Distribution> extreme(const Distribution& a, const Distribution& b, bool highest, Budget& budget) {
  Mixture mixture(budget);
  sweep(a, b, highest, [&](Outcome x, double passed, double tied) {
    if (passed + tied > 0) mixture.add(x.value, x.chance * (passed + tied));
  });
  sweep(b, a, highest, [&](Outcome y, double passed, double /*tied*/) {
    if (passed > 0) mixture.add(y.value, y.chance * passed);
  });
  return mixture.finish();
}

Ordering compare(const Distribution& a, const Distribution& b) {
  Ordering ordering;
  sweep(a, b, true, [&](Outcome x, double below, double tied) {
    ordering.greater += joint(x.chance, below);
    ordering.equal += joint(x.chance, tied);
  });
  sweep(a, b, false, [&](Outcome x, double above, double /*tied*/) { ordering.less += joint(x.chance, above); });
  return ordering;
}

}  // namespace tabard
