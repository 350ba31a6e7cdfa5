// Turns are counted in two stages: the hits that it takes, and the misses between those. As in all of dice/, chances
// are only added and multiplied.
#include "dice/turns.h"

#include <algorithm>
#include <numeric>

#include "base/limits.h"

namespace tabard {
namespace {

// So many multiplications in a row make a step.
constexpr std::size_t per_step = 32;

// The damage of a turn that does some: `least`, and a number of `unit`s more.
struct Hit {
  std::int64_t least = 0, unit = 0;
  // Their values are in units.
  std::vector<Outcome> extras;
  // Of each outcome and all above it.
  std::vector<double> at_least;
};

Hit hit_of(std::span<const Outcome> outcomes, double chance) {
  Hit hit{.least = outcomes[0].value, .at_least = std::vector<double>(outcomes.size() + 1)};
  for (const Outcome& outcome : outcomes) hit.unit = std::gcd(hit.unit, outcome.value - hit.least);
  hit.unit = std::max<std::int64_t>(hit.unit, 1);
  for (const Outcome& outcome : outcomes)
    hit.extras.push_back({(outcome.value - hit.least) / hit.unit, outcome.chance / chance});
  for (std::size_t i = outcomes.size(); i-- > 0;) hit.at_least[i] = hit.at_least[i + 1] + hit.extras[i].chance;
  return hit;
}

// The chances of the totals of those that still stand, in a row from `first` units up.
struct Standing {
  std::int64_t first = 0;
  std::vector<double> chances{1};

  // The chance that the next hit brings the total to `deadly` units or more.
  double falls(const Hit& hit, std::int64_t deadly) const {
    double fallen = 0;
    std::size_t weakest = 0;
    for (std::size_t i = chances.size(); i-- > 0;) {
      const std::int64_t needed = deadly - first - static_cast<std::int64_t>(i);
      if (needed > hit.extras.back().value) break;
      while (hit.extras[weakest].value < needed) ++weakest;
      fallen += chances[i] * hit.at_least[weakest];
    }
    return fallen;
  }

  // False if that is past the budget. `next` is only memory to work in.
  bool take(const Hit& hit, std::int64_t deadly, std::vector<double>& next, Budget& budget) {
    const auto room = static_cast<std::size_t>(std::max<std::int64_t>(deadly - first, 0));
    const auto fitting = std::ranges::lower_bound(hit.extras, deadly - first, {}, &Outcome::value);
    const std::span extras(hit.extras.begin(), fitting);
    const std::size_t size =
        extras.empty() ? 0 : std::min(room, chances.size() + static_cast<std::size_t>(extras.back().value));
    const std::size_t growth = size - std::min(size, chances.size());
    if (!budget.spend(4 + growth * 2 + size / 8 + extras.size() * (chances.size() + 16) / per_step)) return false;
    next.assign(size, 0);
    for (const Outcome& extra : extras) {
      const auto offset = static_cast<std::size_t>(extra.value);
      const std::size_t count = std::min(chances.size(), size - offset);
      const double chance = extra.chance;
      const double* from = chances.data();
      double* to = next.data() + offset;
      for (std::size_t i = 0; i < count; ++i) to[i] += chance * from[i];
    }
    // Arithmetic on what is about to underflow is slow, and adds nothing.
    const auto matters = [](double chance) { return chance >= least_chance; };
    while (!next.empty() && !matters(next.back())) next.pop_back();
    const auto begin = std::ranges::find_if(next, matters);
    first += begin - next.begin();
    chances.assign(begin, next.end());
    return true;
  }
};

// The chance of each number of hits, from none. With `is_cut`, it ends where the rest could not show in any result.
Result<std::vector<double>> count_hits(const Hit& hit, std::int64_t hit_points, bool is_cut, Budget& budget) {
  const std::int64_t fewest = (hit_points - 1) / (hit.least + hit.extras.back().value * hit.unit) + 1;
  const std::int64_t most = (hit_points - 1) / hit.least + 1;
  if ((is_cut ? fewest : most) > static_cast<std::int64_t>(limits::outcomes))
    return Failure{"it takes more turns than the limit of 1,000,000"};
  std::vector<double> chances{0};
  Standing standing;
  std::vector<double> scratch;
  double fallen = 0;
  for (std::int64_t hits = 1; hits <= most; ++hits) {
    const std::int64_t left = hit_points - (hits - 1) * hit.least - hit.least;
    const std::int64_t deadly = left <= 0 ? 0 : (left - 1) / hit.unit + 1;
    chances.push_back(hits < fewest ? 0 : std::max(standing.falls(hit, deadly), least_chance));
    fallen += chances.back();
    if (!standing.take(hit, deadly, scratch, budget)) return budget.failure();
    if (is_cut && fallen > 0.5 && chances.back() < 1e-26 &&
        std::accumulate(standing.chances.begin(), standing.chances.end(), 0.0) < 1e-26)
      break;
  }
  return chances;
}

// `needed[k]` is the chance that k more hits are needed, and goes on being that from turn to turn.
Result<Distribution> with_misses(std::vector<double> needed, double hit, double miss, Budget& budget) {
  auto low = static_cast<std::size_t>(std::ranges::find_if(needed, [](double p) { return p > 0; }) - needed.begin());
  std::vector<Outcome> outcomes;
  double ended = 0;
  needed.push_back(0);
  for (std::int64_t turn = 1;; ++turn) {
    if (outcomes.size() == limits::outcomes) return too_many_outcomes();
    if (!budget.spend(4 + (needed.size() - low) / 8)) return budget.failure();
    if (low > 0) --low;
    needed[0] = 0;
    for (std::size_t k = low; k + 1 < needed.size(); ++k) {
      const double chance = needed[k] * miss + needed[k + 1] * hit;
      needed[k] = chance < least_chance ? 0 : chance;
    }
    while (needed.size() > 2 && needed[needed.size() - 2] == 0) needed.pop_back();
    if (low > 0) continue;
    outcomes.push_back({turn, std::max(needed[0], least_chance)});
    ended += needed[0];
    if (ended < 0.5 || needed[0] * miss >= least_tail) continue;
    if (const double tail = std::accumulate(needed.begin() + 1, needed.end(), 0.0); tail < least_tail) {
      outcomes.back().chance += tail;
      return Distribution(std::move(outcomes));
    }
  }
}

Result<Distribution> turns(const Distribution& damage, std::int64_t hit_points, Budget& budget) {
  if (hit_points <= 0) return Distribution::sure(0);
  const double miss = damage.chance_of(0);
  const std::span<const Outcome> harmful = damage.outcomes().subspan(miss > 0 ? 1 : 0);
  double hit = 0;
  for (const Outcome& outcome : harmful) hit += outcome.chance;
  budget.spend(harmful.size() * 4);
  Result<std::vector<double>> hits = count_hits(hit_of(harmful, hit), hit_points, miss > 0, budget);
  if (!hits) return hits.failure();
  if (miss > 0) return with_misses(std::move(*hits), hit / (hit + miss), miss / (hit + miss), budget);
  Mixture mixture(budget);
  for (std::size_t count = 0; count < hits->size(); ++count) {
    if ((*hits)[count] > 0) mixture.add(static_cast<std::int64_t>(count), (*hits)[count]);
  }
  return mixture.finish();
}

}  // namespace

Result<Distribution> turns(const Distribution& damage, const Distribution& hit_points, Budget& budget) {
  if (damage.lowest() < 0) return Failure{"the damage can be below 0, as low as " + std::to_string(damage.lowest())};
  if (damage.highest() == 0) return Failure{"the damage is never above 0, so no number of turns is enough"};
  if (hit_points.size() == 1) return turns(damage, hit_points.lowest(), budget);
  Mixture mixture(budget);
  for (const Outcome& outcome : hit_points.outcomes()) {
    Result<Distribution> part = turns(damage, outcome.value, budget);
    if (!part) return part;
    if (!mixture.add(*part, outcome.chance)) break;
  }
  return mixture.finish();
}

}  // namespace tabard
