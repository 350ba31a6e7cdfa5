// Exact distributions over integers. A coin is one over 0 and 1.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/result.h"

namespace tabard {

// Steps of work that are left. Counting steps, not seconds, gives the same verdict on every machine.
class Budget {
 public:
  explicit Budget(std::int64_t steps) : limit_(steps), left_(steps) {}
  bool spend(std::size_t steps) { return (left_ -= static_cast<std::int64_t>(steps)) >= 0; }
  bool is_spent() const { return left_ < 0; }
  std::size_t spent() const { return static_cast<std::size_t>(limit_ - left_); }
  Failure failure() const;

 private:
  std::int64_t limit_, left_;
};

struct Outcome {
  std::int64_t value;
  double chance;
};

// An outcome that can happen never gets less, so that `highest(1000d6)` is 6000 although its chance underflows.
inline constexpr double least_chance = 1e-300;

// Outcomes that could go on for ever are cut where the chance of all the rest is less.
inline constexpr double least_tail = 1e-15;

class Distribution {
 public:
  // `outcomes` are in rising order, and each can happen.
  explicit Distribution(std::vector<Outcome> outcomes) : outcomes_(std::move(outcomes)) {}
  static Distribution sure(std::int64_t value) { return Distribution({{value, 1}}); }
  // Both chances are given, since 1 - p would lose a small one.
  static Distribution coin(double heads, double tails);
  static Result<Distribution> uniform(std::int64_t low, std::int64_t high, Budget& budget);

  std::span<const Outcome> outcomes() const { return outcomes_; }
  std::size_t size() const { return outcomes_.size(); }
  std::int64_t lowest() const { return outcomes_.front().value; }
  std::int64_t highest() const { return outcomes_.back().value; }
  double chance_of(std::int64_t value) const;
  double mean() const;
  double standard_deviation() const;
  // The lowest outcome that at least this share of rolls does not exceed.
  std::int64_t quantile(double share) const;

 private:
  std::vector<Outcome> outcomes_;
};

Failure too_many_outcomes();

// Gathers weighted outcomes, in any order, into a distribution.
class Mixture {
 public:
  explicit Mixture(Budget& budget) : budget_(budget) {}
  // These return false once a limit is passed; `finish` then says which.
  bool add(std::int64_t value, double chance);
  bool add(const Distribution& distribution, double weight, std::int64_t shift = 0);

  Result<Distribution> finish();

 private:
  void combine_equal();

  Budget& budget_;
  std::vector<Outcome> outcomes_;
  std::size_t combined_ = 0;
  bool overflowed_ = false;
};

}  // namespace tabard
