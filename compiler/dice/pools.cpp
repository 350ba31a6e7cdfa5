#include "dice/pools.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/numbers.h"
#include "dice/arithmetic.h"

namespace tabard {
namespace {

// By doubling, so that it takes few additions.
Result<Distribution> sum_of_rolls(std::int64_t count, const Distribution& die, Budget& budget) {
  if (count == 0) return Distribution::sure(0);
  if (count == 1) return die;
  if (static_cast<double>(count) * static_cast<double>(die.size() - 1) >= limits::outcomes) return too_many_outcomes();
  Result<Distribution> half = sum_of_rolls(count / 2, die, budget);
  if (!half) return half;
  Result<Distribution> both = add(*half, *half, budget);
  return both && count % 2 == 1 ? add(*both, die, budget) : both;
}

// The chance of each number of successes in `tries`, given the weights of success and of failure.
std::vector<double> binomial(std::int64_t tries, double success, double failure) {
  std::vector<double> chances(static_cast<std::size_t>(tries) + 1);
  const auto n = static_cast<double>(tries);
  // Worked out from the likeliest count outward, and then scaled to sum to 1, so that nothing overflows.
  const auto peak = static_cast<std::size_t>(std::min(n, std::floor((n + 1) * success / (success + failure))));
  chances[peak] = 1;
  for (std::size_t k = peak; k + 1 < chances.size(); ++k) {
    chances[k + 1] = chances[k] * (n - static_cast<double>(k)) / static_cast<double>(k + 1) * success / failure;
  }
  for (std::size_t k = peak; k > 0; --k) {
    chances[k - 1] = chances[k] * static_cast<double>(k) / (n - static_cast<double>(k - 1)) * failure / success;
  }
  double total = 0;
  for (const double chance : chances) total += chance;
  for (double& chance : chances) chance /= total;
  return chances;
}

// Goes through the faces from the highest down, deciding how many dice show each. `partial[n]` holds the sums of the
// ways in which n dice are settled so far.
Result<Distribution> keep_highest(std::int64_t kept, std::int64_t rolled, const Distribution& die, Budget& budget) {
  const auto faces = die.outcomes();
  std::vector<double> below(faces.size());
  for (std::size_t i = 1; i < faces.size(); ++i) below[i] = below[i - 1] + faces[i - 1].chance;
  Mixture result(budget);
  std::vector<Distribution> partial{Distribution::sure(0)};

  for (std::size_t face = faces.size(); face-- > 0;) {
    std::vector<Mixture> next(static_cast<std::size_t>(kept), Mixture(budget));
    for (std::size_t settled = 0; settled < partial.size(); ++settled) {
      const auto wanted = static_cast<std::size_t>(kept) - settled;
      const std::int64_t left = rolled - static_cast<std::int64_t>(settled);
      if (!budget.spend(static_cast<std::size_t>(left) * 2)) return budget.failure();
      const std::vector<double> showing = binomial(left, faces[face].chance, below[face]);
      double enough = 0;
      for (std::size_t count = wanted; count < showing.size(); ++count) enough += showing[count];
      for (std::size_t count = face == 0 ? wanted : 0; count <= wanted; ++count) {
        Mixture& target = count == wanted ? result : next[settled + count];
        const double chance = count == wanted ? enough : showing[count];
        const std::int64_t sum = faces[face].value * static_cast<std::int64_t>(count);
        if (!target.add(partial[settled], chance, sum)) return target.finish();
      }
    }
    partial.clear();

    for (std::size_t settled = 0; face > 0 && settled < next.size(); ++settled) {
      Result<Distribution> sums = next[settled].finish();
      if (!sums) return sums;

      partial.push_back(std::move(*sums));
    }
  }
  return result.finish();
}

}  // namespace

Result<Distribution> repeat(const Distribution& times, const Distribution& die, Budget& budget) {
  if (times.lowest() < 0) return Failure{"`repeat` cannot roll " + std::to_string(times.lowest()) + " times"};
  if (times.size() == 1) return sum_of_rolls(times.lowest(), die, budget);
  Mixture mixture(budget);
  Result<Distribution> sum = Distribution::sure(0);
  std::int64_t rolled = 0;
  for (const Outcome& count : times.outcomes()) {
    Result<Distribution> more = sum_of_rolls(count.value - rolled, die, budget);
    if (!more) return more;
    sum = add(*sum, *more, budget);
    if (!sum) return sum;
    rolled = count.value;
    if (!mixture.add(*sum, count.chance)) break;
  }
  return mixture.finish();
}

Result<Distribution> keep(std::int64_t kept, std::int64_t rolled, const Distribution& die, bool highest,
                          Budget& budget) {
  if (kept < 0 || rolled < 0) return Failure{"a number of dice cannot be negative"};
  if (kept == 0 || kept >= rolled) return sum_of_rolls(std::min(kept, rolled), die, budget);
  if (!checked_multiply(die.lowest(), -kept) || !checked_multiply(die.highest(), -kept) ||
      !checked_multiply(die.lowest(), kept) || !checked_multiply(die.highest(), kept)) {
    return Failure{"integer overflow"};
  }
  if (rolled > static_cast<std::int64_t>(limits::outcomes)) return too_many_outcomes();
  if (highest) return keep_highest(kept, rolled, die, budget);
  Result<Distribution> mirrored = multiply(die, -1, budget);
  if (mirrored) mirrored = keep_highest(kept, rolled, *mirrored, budget);
  return mirrored ? multiply(*mirrored, -1, budget) : mirrored;
}

Result<Distribution> explode(const Distribution& die, Budget& budget) {
  if (die.size() == 1) return Failure{"a die with one outcome would explode for ever"};
  const Outcome top = die.outcomes().back();
  const Distribution others({die.outcomes().begin(), die.outcomes().end() - 1});
  Mixture mixture(budget);
  std::optional<std::int64_t> sum = 0;
  for (double reach = 1; sum; reach *= top.chance) {
    const bool is_last = reach * top.chance < least_tail;
    if (!mixture.add(is_last ? die : others, reach, *sum) || is_last) return mixture.finish();
    sum = checked_add(*sum, top.value);
  }
  return Failure{"integer overflow"};
}

}  // namespace tabard
