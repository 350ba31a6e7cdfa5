// Draws a distribution in the terminal.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "print/terminal.h"
#include "show/values.h"

namespace tabard {
namespace {

constexpr std::size_t most_bars = 40;
constexpr double longest_bar = 40;

struct Bar {
  std::string label;
  double chance = 0;
};

// Where there are too many outcomes for a bar each, the far tails get one bar apiece, and the rest equal stretches.
std::vector<Bar> bars_of(const Distribution& distribution) {
  const bool is_few = distribution.size() <= most_bars;
  const std::int64_t low = is_few ? distribution.lowest() : distribution.quantile(1e-4);
  const std::int64_t high = is_few ? distribution.highest() : distribution.quantile(1 - 1e-4);
  const auto from_low = [&](std::int64_t value) {
    return static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(low);
  };
  const std::uint64_t width = is_few ? 1 : from_low(high) / most_bars + 1;
  std::vector<Bar> bars;
  for (const Outcome& outcome : distribution.outcomes()) {
    const std::uint64_t start = from_low(outcome.value) / width * width;
    const auto value_at = [&](std::uint64_t offset) {
      return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + offset);
    };
    std::string label = std::to_string(outcome.value);
    if (outcome.value < low) {
      label = fmt::format("under {}", low);
    } else if (outcome.value > high) {
      label = fmt::format("over {}", high);
    } else if (width > 1) {
      label = fmt::format("{} to {}", value_at(start), value_at(start + std::min(width - 1, from_low(high) - start)));
    }
    if (bars.empty() || bars.back().label != label) bars.push_back({std::move(label)});
    bars.back().chance += outcome.chance;
  }
  return bars;
}

std::string percent(double chance) { return chance < 0.00005 ? "<0.01%" : fmt::format("{:.2f}%", chance * 100); }

}  // namespace

std::string draw_histogram(const Distribution& distribution) {
  const std::vector<Bar> bars = bars_of(distribution);
  const double tallest = std::ranges::max(bars, {}, &Bar::chance).chance;
  Grid grid{{"", "chance", "or more"}};
  double at_least = 1;
  for (const Bar& bar : bars) {
    std::string drawn;
    for (auto blocks = std::lround(bar.chance / tallest * longest_bar); blocks > 0; --blocks) drawn += "\xE2\x96\x88";
    grid.rows.push_back({{bar.label, true}, {percent(bar.chance), true}, {percent(at_least), true}, {drawn}});
    at_least -= bar.chance;
  }
  return grid.aligned() + fmt::format("mean {:.6g}, stddev {:.6g}, from {} to {}\n", distribution.mean(),
                                      distribution.standard_deviation(), distribution.lowest(), distribution.highest());
}

}  // namespace tabard
