#include "base/suggest.h"

#include <algorithm>
#include <array>
#include <bitset>

#include "base/text.h"

namespace tabard {
namespace {

// A bit for each, in either case. Other bytes share bits.
std::uint64_t letters_of(std::string_view name) {
  std::uint64_t letters = 0;
  for (const char c : name) letters |= std::uint64_t{1} << (static_cast<unsigned char>(c) & 31U);
  return letters;
}

// Edits between two names, ignoring ASCII case; any distance over `most` comes back as `most` + 1.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t most) {
  constexpr std::size_t longest = 127;
  if (a.size() < b.size()) std::swap(a, b);
  if (a.size() - b.size() > most || a.size() > longest) return most + 1;
  // An edit brings one letter at most that the other name lacks.
  if (static_cast<std::size_t>(std::bitset<64>(letters_of(a) & ~letters_of(b)).count()) > most) return most + 1;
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
  if (letters < 4) return false;
  const std::size_t most = letters >= 8 ? 2 : 1;
  return edit_distance(written, known, most) <= most;
}

bool is_within_one_edit(std::string_view written, std::string_view known) {
  return edit_distance(written, known, 1) <= 1;
}

bool has_in_order(std::string_view text, std::string_view letters) {
  for (const char c : text) {
    if (!letters.empty() && ascii_lower(c) == ascii_lower(letters[0])) letters.remove_prefix(1);
  }
  return letters.empty();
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

Help Help::respelling(std::string_view its_written, std::string_view its_meant) {
  if (its_meant.empty()) return {};
  Help help("did you mean " + quote(its_meant) + "?");
  help.written = its_written;
  help.meant = its_meant;
  return help;
}

Help did_you_mean(std::string_view written, const std::vector<std::string>& known) {
  Suggestion suggestion(written);
  for (const std::string& name : known) suggestion.consider(name);
  return suggestion.help();
}

Help suggest_or_list(std::string_view written, const std::vector<std::string>& known) {
  Help help = did_you_mean(written, known);
  if (help.text.empty() && !known.empty()) help.text = "use " + quoted_list(known);
  return help;
}

}  // namespace tabard
