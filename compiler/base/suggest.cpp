#include "base/suggest.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace tabard {
namespace {

// Edits between two names, ignoring ASCII case; any distance over `most` comes back as `most` + 1.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t most) {
  constexpr std::size_t longest = 127;
  if (a.size() < b.size()) std::swap(a, b);
  if (a.size() - b.size() > most || a.size() > longest) return most + 1;
  std::array<std::array<std::uint8_t, longest + 1>, 3> rows{};
  for (std::size_t j = 0; j <= b.size(); ++j) rows[0][j] = static_cast<std::uint8_t>(j);
  const auto same = [&](std::size_t i, std::size_t j) { return ascii_lower(a[i - 1]) == ascii_lower(b[j - 1]); };
  for (std::size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    std::uint8_t least = row[0] = static_cast<std::uint8_t>(i);
    for (std::size_t j = 1; j <= b.size(); ++j) {
      int cost = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) cost = std::min(cost, rows[(i + 1) % 3][j - 2] + 1);
      row[j] = static_cast<std::uint8_t>(cost);
      least = std::min(least, row[j]);
    }
    if (least > most) return most + 1;
  }
  return std::min<std::size_t>(rows[a.size() % 3][b.size()], most + 1);
}

}  // namespace

bool is_near_miss(std::string_view written, std::string_view known) {
  if (equal_ignoring_case(written, known)) return true;
  const std::size_t letters = count_characters(known);
  const std::size_t most = letters >= 8 ? 2 : letters >= 4 ? 1 : 0;
  return edit_distance(written, known, most) <= most;
}

bool is_within_one_edit(std::string_view written, std::string_view known) {
  return edit_distance(written, known, 1) <= 1;
}

Suggestion::Suggestion(std::string_view written)
    : written_(written), distance_(std::min<std::size_t>((written.size() + 1) / 3, 3) + 1) {}

void Suggestion::consider(std::string_view known) {
  if (distance_ == 0 || known == written_) return;
  const std::size_t distance = edit_distance(written_, known, distance_ - 1);
  if (distance >= distance_) return;
  distance_ = distance;
  best_ = known;
}

std::string Suggestion::help() const { return best_.empty() ? "" : "did you mean " + quote(best_) + "?"; }

std::string did_you_mean(std::string_view written, const std::vector<std::string>& known) {
  Suggestion suggestion(written);
  for (const std::string& name : known) suggestion.consider(name);
  return suggestion.help();
}

std::string suggest_or_list(std::string_view written, const std::vector<std::string>& known) {
  std::string help = did_you_mean(written, known);
  return !help.empty() || known.empty() ? help : "use " + quoted_list(known);
}

}  // namespace tabard
