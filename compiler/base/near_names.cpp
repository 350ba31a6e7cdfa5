#include "base/near_names.h"

#include <algorithm>

#include "base/text.h"

namespace tabard {
namespace {

constexpr std::ptrdiff_t neighbours = 16;
constexpr std::size_t most_tried_in_turn = 200;

std::string reversed(const std::string& name) { return {name.rbegin(), name.rend()}; }

}  // namespace

NearNames::NearNames(std::vector<std::string> names) : names_(std::move(names)) {
  for (std::uint32_t i = 0; i < names_.size() && names_.size() > most_tried_in_turn; ++i) {
    forwards_.emplace_back(lower(names_[i]), i);
    backwards_.emplace_back(reversed(forwards_.back().first), i);
  }
  std::ranges::sort(forwards_);
  std::ranges::sort(backwards_);
}

void NearNames::offer(std::string_view written, Suggestion& suggestion) const {
  if (forwards_.empty()) {
    for (const std::string& name : names_) suggestion.consider(name);
    return;
  }
  std::vector<std::uint32_t> chosen;
  const auto choose = [&](const Order& order, const std::string& name) {
    const std::ptrdiff_t place = std::ranges::lower_bound(order, name, {}, &Order::value_type::first) - order.begin();
    const std::ptrdiff_t end = std::min<std::ptrdiff_t>(place + neighbours, std::ssize(order));
    for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(place - neighbours, 0); i < end; ++i)
      chosen.push_back(order[i].second);
  };
  choose(forwards_, lower(written));
  choose(backwards_, reversed(lower(written)));
  std::ranges::sort(chosen);
  for (const std::uint32_t i : chosen) suggestion.consider(names_[i]);
}

}  // namespace tabard
