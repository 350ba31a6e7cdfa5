#include "dice/distribution.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/numbers.h"
#include "base/text.h"

namespace tabard {

Failure Budget::failure() const {
  return {"the work limit of " + counted(static_cast<std::size_t>(limit_), "step") + " was passed"};
}

Failure too_many_outcomes() { return {"a distribution is past the limit of " + counted(limits::outcomes, "outcome")}; }

Distribution Distribution::coin(double heads, double tails) {
  if (heads <= 0) return sure(0);
  if (tails <= 0) return sure(1);
  return Distribution({{0, std::min(tails, 1.0)}, {1, std::min(heads, 1.0)}});
}

Result<Distribution> Distribution::uniform(std::int64_t low, std::int64_t high, Budget& budget) {
  const std::uint64_t width = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  if (width >= limits::outcomes) return too_many_outcomes();
  if (!budget.spend(width * 4)) return budget.failure();
  std::vector<Outcome> outcomes(width + 1);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    outcomes[i] = {low + static_cast<std::int64_t>(i), 1 / static_cast<double>(outcomes.size())};
  }
  return Distribution(std::move(outcomes));
}

double Distribution::chance_of(std::int64_t value) const {
  const auto found = std::ranges::lower_bound(outcomes_, value, {}, &Outcome::value);
  return found != outcomes_.end() && found->value == value ? found->chance : 0;
}

double Distribution::mean() const {
  double sum = 0;
  double size = 0;
  for (const Outcome& outcome : outcomes_) {
    sum += static_cast<double>(outcome.value) * outcome.chance;
    size += std::abs(static_cast<double>(outcome.value)) * outcome.chance;
  }
  // Gains and losses that cancel leave rounding noise, which a relative comparison with 0 would not forgive.
  return std::abs(sum) < size * 1e-14 ? 0 : sum;
}

double Distribution::standard_deviation() const {
  const double centre = mean();
  double sum = 0;
  for (const Outcome& outcome : outcomes_)
    sum += std::pow(static_cast<double>(outcome.value) - centre, 2) * outcome.chance;
  return outcomes_.size() == 1 ? 0 : std::sqrt(sum);
}

std::int64_t Distribution::quantile(double share) const {
  double reached = 0;
  for (const Outcome& outcome : outcomes_) {
    reached += outcome.chance;
    if (share < 1 && reached >= share * (1 - 1e-12)) return outcome.value;
  }
  return highest();
}

bool Mixture::add(std::int64_t value, double chance) {
  outcomes_.push_back({value, std::max(chance, least_chance)});
  if (outcomes_.size() > combined_ * 2 + 4096) combine_equal();
  return budget_.spend(2) && combined_ <= limits::outcomes;
}

bool Mixture::add(const Distribution& distribution, double weight, std::int64_t shift) {
  overflowed_ =
      overflowed_ || !checked_add(distribution.lowest(), shift) || !checked_add(distribution.highest(), shift);
  return !overflowed_ && std::ranges::all_of(distribution.outcomes(), [&](const Outcome& outcome) {
    return add(outcome.value + shift, outcome.chance * weight);
  });
}

void Mixture::combine_equal() {
  const auto [low, high] = std::ranges::minmax(outcomes_, {}, &Outcome::value);
  const std::uint64_t width = static_cast<std::uint64_t>(high.value) - static_cast<std::uint64_t>(low.value);
  std::size_t kept = 0;
  if (width < outcomes_.size() * 4) {
    std::vector<double> chances(width + 1);
    for (const Outcome& outcome : outcomes_)
      chances[static_cast<std::size_t>(outcome.value - low.value)] += outcome.chance;
    for (std::size_t i = 0; i < chances.size(); ++i) {
      if (chances[i] > 0) outcomes_[kept++] = {low.value + static_cast<std::int64_t>(i), chances[i]};
    }
  } else {
    budget_.spend(outcomes_.size() * 2);
    std::ranges::stable_sort(outcomes_, {}, &Outcome::value);
    for (const Outcome outcome : outcomes_) {
      if (kept > 0 && outcomes_[kept - 1].value == outcome.value) {
        outcomes_[kept - 1].chance += outcome.chance;
      } else {
        outcomes_[kept++] = outcome;
      }
    }
  }
  outcomes_.resize(kept);
  combined_ = kept;
}

Result<Distribution> Mixture::finish() {
  if (overflowed_) return Failure{"integer overflow"};
  combine_equal();
  if (outcomes_.size() > limits::outcomes) return too_many_outcomes();
  if (budget_.is_spent()) return budget_.failure();
  // Chances that should add up to exactly 1 may not quite.
  if (outcomes_.size() == 1 && nearly_equal(outcomes_[0].chance, 1)) return Distribution::sure(outcomes_[0].value);
  return Distribution({outcomes_.begin(), outcomes_.end()});
}

}  // namespace tabard
