// Dice as a bundle holds them: their notation, which is rolled without allocating.
#ifndef TABARD_DICE_H
#define TABARD_DICE_H

#include <cstdint>
#include <string_view>

namespace tabard::runtime {

// `count` dice of `sides` faces, times `factor`. A constant is dice of one face.
struct DiceTerm {
  std::int64_t count, sides, factor;
};

class Dice {
 public:
  static constexpr std::int64_t most_dice = 1000000;

  constexpr Dice() = default;
  // In lower case and without spaces: `2d6+1`, `d20`, `7`, `1d4x2`, or a range such as `2-4`.
  constexpr explicit Dice(std::string_view notation) : notation_(notation) {}

  constexpr std::string_view notation() const { return notation_; }

  // Calls `visit` with each term of the sum. Returns false, having stopped, if the notation is malformed.
  template <class Visit>
  bool for_each_term(Visit&& visit) const {
    std::string_view rest = notation_;
    if (const std::int64_t low = take_number(rest); low >= 0 && take(rest, '-')) {
      if (const std::int64_t high = take_number(rest); high >= 0 && !take(rest, 'd')) {
        if (!rest.empty() || high < low) return false;
        visit(DiceTerm{1, high - low + 1, 1});
        visit(DiceTerm{1, 1, low - 1});
        return true;
      }
    }
    rest = notation_;
    do {
      const bool first = rest.size() == notation_.size();
      const bool negative = take(rest, '-');
      if (!negative && !take(rest, '+') && !first) return false;
      DiceTerm term{};
      if (!take_term(rest, term)) return false;
      if (negative) term.factor = -term.factor;
      visit(term);
    } while (!rest.empty());
    return true;
  }

  // `die(sides)` is the game's own die: it gives a number from 1 to `sides`.
  template <class Die>
  std::int64_t roll_with(Die&& die) const {
    std::uint64_t total = 0;
    for_each_term([&](const DiceTerm& term) {
      for (std::int64_t i = 0; i < term.count; ++i) {
        const auto face = term.sides == 1 ? 1U : static_cast<std::uint64_t>(die(static_cast<int>(term.sides)));
        total += face * static_cast<std::uint64_t>(term.factor);
      }
    });
    return static_cast<std::int64_t>(total);
  }

  // Takes a generator such as std::mt19937. The same draws give the same result with every standard library.
  template <class Generator>
  std::int64_t roll(Generator& generator) const {
    return roll_with([&](int sides) {
      const auto faces = static_cast<std::uint32_t>(sides);
      std::uint32_t bits = draw(generator);
      while (bits < (0U - faces) % faces) bits = draw(generator);
      return bits % faces + 1;
    });
  }

  std::int64_t lowest() const { return extreme(false); }
  std::int64_t highest() const { return extreme(true); }
  double mean() const { return (static_cast<double>(lowest()) + static_cast<double>(highest())) / 2; }

 private:
  static bool take(std::string_view& text, char wanted) {
    const bool found = !text.empty() && text.front() == wanted;
    if (found) text.remove_prefix(1);
    return found;
  }

  // Up to nine digits; -1 if there are none.
  static std::int64_t take_number(std::string_view& text) {
    std::int64_t number = -1;
    for (int digits = 0; digits < 9 && !text.empty() && text.front() >= '0' && text.front() <= '9'; ++digits) {
      number = (number < 0 ? 0 : number * 10) + (text.front() - '0');
      text.remove_prefix(1);
    }
    return number;
  }

  static bool take_term(std::string_view& text, DiceTerm& term) {
    const std::int64_t number = take_number(text);
    term = take(text, 'd') ? DiceTerm{number < 0 ? 1 : number, take_number(text), 1} : DiceTerm{1, 1, number};
    if (term.count > most_dice || term.sides < 1 || term.factor < 0) return false;
    const std::int64_t times = take(text, 'x') ? take_number(text) : 1;
    term.factor *= times;
    return times >= 0;
  }

  std::int64_t extreme(bool high) const {
    std::uint64_t total = 0;
    for_each_term([&](const DiceTerm& term) {
      const std::int64_t face = (term.factor > 0) == high ? term.sides : 1;
      total += static_cast<std::uint64_t>(term.count * face) * static_cast<std::uint64_t>(term.factor);
    });
    return static_cast<std::int64_t>(total);
  }

  // 32 even bits, from a generator of any range.
  template <class Generator>
  static std::uint32_t draw(Generator& generator) {
    const auto range = static_cast<std::uint64_t>((Generator::max)() - (Generator::min)());
    int width = 32;
    while ((std::uint64_t{1} << width) - 1 > range) --width;
    const std::uint64_t mask = (std::uint64_t{1} << width) - 1;
    std::uint64_t bits = 0;
    for (int drawn = 0; drawn < 32;) {
      const auto number = static_cast<std::uint64_t>(generator() - (Generator::min)());
      if ((number | mask) > range) continue;
      bits = bits << width | (number & mask);
      drawn += width;
    }
    return static_cast<std::uint32_t>(bits);
  }

  std::string_view notation_ = "0";
};

}  // namespace tabard::runtime

#endif
