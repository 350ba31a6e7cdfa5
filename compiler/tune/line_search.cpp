#include "tune/line_search.h"

#include <algorithm>
#include <cmath>

namespace tabard {
namespace {

// Distances that differ by less are the same.
constexpr double slack = 1e-6;

// How many indices lie nearer than `distance`.
std::int64_t count_nearer(double offset, double distance, std::int64_t length) {
  return static_cast<std::int64_t>(std::clamp(std::ceil(distance - offset), 0.0, static_cast<double>(length)));
}

}  // namespace

LineSearch::LineSearch(const Axis& axis, double most_cost, const std::size_t& steps) : steps_(steps) {
  const double below = std::min(std::ceil(axis.origin) - 1, static_cast<double>(axis.highest));
  const double above = std::max(std::floor(axis.origin) + 1, static_cast<double>(axis.lowest));
  rays_[0] = {static_cast<std::int64_t>(below), -1, static_cast<std::int64_t>(below) - axis.lowest + 1,
              axis.origin - below};
  rays_[1] = {static_cast<std::int64_t>(above), 1, axis.highest - static_cast<std::int64_t>(above) + 1,
              above - axis.origin};
  for (Ray& ray : rays_)
    ray.length = count_nearer(ray.offset, most_cost / axis.weight - slack, std::max<std::int64_t>(ray.length, 0));
}

Probe LineSearch::probe(Ray& ray, std::int64_t index) {
  const std::int64_t position = ray.first + ray.direction * index;
  const Probe result = (*prober_)(position);
  if (result.is_costly && !result.passes) {
    ray.limit = std::min(ray.limit, index);
  } else if (result.passes) {
    best_ = position;
    ray.limit = index;
    Ray& other = rays_[ray.direction < 0 ? 1 : 0];
    const double distance = ray.offset + static_cast<double>(index) + slack * static_cast<double>(ray.direction);
    other.limit = count_nearer(other.offset, distance, other.limit);
  }
  return result;
}

Probe LineSearch::recall(Ray& ray, std::int64_t index) {
  const auto [found, is_new] = ray.probed.try_emplace(index);
  if (is_new) found->second = probe(ray, index);
  return found->second;
}

void LineSearch::scan(std::int64_t end, std::size_t steps) {
  last_step_ = steps_ + steps;
  const auto is_open = [&](const Ray& ray) { return ray.scanned < std::min(ray.limit, end); };
  const auto next_distance = [](const Ray& ray) { return ray.offset + static_cast<double>(ray.scanned); };
  while ((is_open(rays_[0]) || is_open(rays_[1])) && has_steps()) {
    const bool is_down =
        is_open(rays_[0]) && (!is_open(rays_[1]) || next_distance(rays_[0]) <= next_distance(rays_[1]));
    Ray& ray = rays_[is_down ? 0 : 1];
    if (!probe(ray, ray.scanned).passes) ++ray.scanned;
  }
}

// The way to the edge of what passes is always gone to its end.
void LineSearch::halve(Ray& ray, std::int64_t near, std::int64_t far, Guide guide) {
  if (far - near < 2 || near + 1 >= ray.limit) return;
  const Probe at_near = recall(ray, near);
  const Probe at_far = recall(ray, far);
  if (!at_far.passes) {
    const bool are_alike =
        at_near.reason == at_far.reason && (guide == Guide::reasons || at_near.turns == at_far.turns);
    if (are_alike || at_far.is_costly || !has_steps() || --halvings_left_ < 0) return;
  }
  const std::int64_t middle = near + (std::min(far, ray.limit + 1) - near) / 2;
  recall(ray, middle);
  halve(ray, near, middle, guide);
  halve(ray, middle, far, guide);
}

void LineSearch::stride(Guide guide, std::size_t steps) {
  // However dear a trial is, a plain band is found with these.
  constexpr int least_strides = 24;
  constexpr int most_halvings = 200;
  last_step_ = steps_ + steps;
  std::array<std::int64_t, 2> reached{rays_[0].scanned - 1, rays_[1].scanned - 1};
  const auto is_open = [&](std::size_t side) { return reached[side] + 1 < rays_[side].limit; };
  for (int strides = 0; is_open(0) || is_open(1); ++strides) {
    if (!has_steps() && (guide == Guide::turns || strides >= least_strides)) {
      has_looked_everywhere_ = has_looked_everywhere_ && guide == Guide::turns;
      return;
    }
    for (std::size_t side = 0; side < 2; ++side) {
      if (!is_open(side)) continue;
      Ray& ray = rays_[side];
      const std::int64_t near = reached[side];
      const std::int64_t length = guide == Guide::turns && near < 1'000'000 ? near / 8 : near;
      reached[side] = std::min(near + std::max<std::int64_t>(length, 1), ray.limit - 1);
      recall(ray, reached[side]);
      halvings_left_ = most_halvings;
      if (near >= 0) halve(ray, near, reached[side], guide);
    }
  }
}

std::optional<std::int64_t> LineSearch::nearest(const Prober& prober, const Effort& effort) {
  prober_ = &prober;
  best_.reset();
  for (Ray& ray : rays_) {
    ray.limit = ray.length;
    ray.probed.clear();
  }
  const std::size_t first_step = steps_;
  stride(Guide::reasons, effort.steps);
  // Where there is no hope of trying all, only the very nearest are.
  const std::size_t per_probe = (steps_ - first_step) / (rays_[0].probed.size() + rays_[1].probed.size() + 1);
  const auto wanted =
      static_cast<std::size_t>(std::min(rays_[0].limit, effort.scan) + std::min(rays_[1].limit, effort.scan));
  const std::size_t thrift = wanted * per_probe > effort.steps * 4 ? 16 : 1;
  scan(effort.scan, effort.steps / thrift);
  is_certain_ =
      std::ranges::all_of(rays_, [&](const Ray& ray) { return ray.scanned >= std::min(ray.limit, effort.scan); });
  stride(Guide::turns, effort.steps / 4 / thrift);
  scan(INT64_MAX, effort.spare_steps / thrift);
  return best_;
}

std::pair<std::int64_t, std::int64_t> LineSearch::ruled_out() const {
  return {rays_[0].first - rays_[0].scanned + 1, rays_[1].first + rays_[1].scanned - 1};
}

}  // namespace tabard
