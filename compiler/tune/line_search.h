// Finds the nearest position on an axis that passes, and of two the lower. Nothing is assumed of the rules: what
// passes may be a single value, or have gaps.
//
// It first strides outward and halves the gaps between positions that fail for different reasons, which is quick and
// finds the edge of any plain band. It then tries every nearer position, as far as its effort goes, which makes the
// answer certain. Beyond that it halves the gaps across which any comparison came out differently.
#pragma once

#include <functional>
#include <unordered_map>

#include "tune/scale.h"

namespace tabard {

struct Probe {
  bool passes = false;
  // Why it does not, and the turns that were taken on the way.
  std::uint64_t reason = 0, turns = 0;
  // Further out it would be no cheaper.
  bool is_costly = false;
};

struct Effort {
  // How many positions on each side are tried one by one.
  std::int64_t scan = 0;
  // The steps for each part of the search, and for trying further positions one by one.
  std::size_t steps = 0, spare_steps = 0;
};

class LineSearch {
 public:
  using Prober = std::function<Probe(std::int64_t)>;

  // Only positions that cost less than `most_cost` are tried. `steps` counts the work that probes do.
  LineSearch(const Axis& axis, double most_cost, const std::size_t& steps);

  // It may be asked again, with a stricter prober.
  std::optional<std::int64_t> nearest(const Prober& prober, const Effort& effort);

  // Every nearer position, as far as the effort's `scan`, was tried.
  bool is_certain() const { return is_certain_; }
  // No stride was cut short.
  bool has_looked_everywhere() const { return has_looked_everywhere_; }
  // The positions on either side up to which all are known to fail.
  std::pair<std::int64_t, std::int64_t> ruled_out() const;

 private:
  struct Ray {
    std::int64_t first = 0, direction = 1, length = 0;
    // From the origin to `first`.
    double offset = 0;
    // By index: all before `scanned` fail, and none from `limit` on is wanted.
    std::int64_t scanned = 0, limit = 0;
    std::unordered_map<std::int64_t, Probe> probed;
  };
  enum class Guide : std::uint8_t { reasons, turns };

  Probe probe(Ray& ray, std::int64_t index);
  Probe recall(Ray& ray, std::int64_t index);
  bool has_steps() const { return steps_ < last_step_; }
  void scan(std::int64_t end, std::size_t steps);
  void stride(Guide guide, std::size_t steps);
  void halve(Ray& ray, std::int64_t near, std::int64_t far, Guide guide);

  // Downward, and upward.
  std::array<Ray, 2> rays_;
  const std::size_t& steps_;
  const Prober* prober_ = nullptr;
  std::size_t last_step_ = 0;
  int halvings_left_ = 0;
  std::optional<std::int64_t> best_;
  bool is_certain_ = false, has_looked_everywhere_ = true;
};

}  // namespace tabard
