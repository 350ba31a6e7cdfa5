#include "dice/notation.h"

#include <cmath>

#include "base/text.h"
#include "dice/arithmetic.h"
#include "dice/pools.h"
#include "tabard/dice.h"

namespace tabard {

Result<std::string> tidy_notation(std::string_view written) {
  const Failure malformed{"write dice as `2d6+1`, `d20`, `1d4x2`, `7`, or a range such as `2-4`"};
  std::string notation;
  for (std::size_t i = 0; i < written.size(); ++i) {
    if (is_space(written[i])) continue;
    // `1 2d6` must not become `12d6`.
    if (is_digit(written[i]) && !notation.empty() && is_digit(notation.back()) && is_space(written[i - 1]))
      return malformed;
    notation += written[i] == '*' ? 'x' : ascii_lower(written[i]);
  }
  notation = replace_all(replace_all(notation, "\xC3\x97", "x"), "d%", "d100");
  double size = 0;
  const bool is_valid = runtime::Dice(notation).for_each_term([&](const runtime::DiceTerm& term) {
    size += static_cast<double>(term.count * term.sides) * std::abs(static_cast<double>(term.factor));
  });
  if (!is_valid && contains(notation, "d") && contains(notation, "k"))
    return Failure{"to keep some of the dice, use an expression such as `keep_highest(3, 4, d6)`"};
  if (!is_valid) return malformed;
  if (size > 9e18) return Failure{"their total does not fit in 64 bits"};
  return notation;
}

Result<Distribution> distribution_of(std::string_view notation, Budget& budget) {
  Result<Distribution> total = Distribution::sure(0);
  runtime::Dice(notation).for_each_term([&](const runtime::DiceTerm& term) {
    if (!total) return;
    Result<Distribution> part = Distribution::uniform(1, term.sides, budget);
    if (part) part = repeat(Distribution::sure(term.count), *part, budget);
    if (part && term.factor != 1) part = multiply(*part, term.factor, budget);
    total = part ? add(*total, *part, budget) : part;
  });
  return total;
}

}  // namespace tabard
