#include "tabard/dice.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "base/numbers.h"
#include "base/text.h"
#include "dice/notation.h"
#include "support/catch.h"
#include "support/json.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

// Every way that the dice can fall, one by one, with nothing merged.
using Ways = std::vector<std::pair<std::int64_t, double>>;

struct Sample {
  std::string text;
  Ways ways;
};

Ways pairs(const Ways& a, const Ways& b, const std::function<std::int64_t(std::int64_t, std::int64_t)>& operation) {
  Ways ways;
  for (const auto& [x, p] : a) {
    for (const auto& [y, q] : b) ways.emplace_back(operation(x, y), p * q);
  }
  return ways;
}

void keep_ways(const Ways& die, int left, int kept, bool highest, std::vector<std::int64_t> rolled, double chance,
               Ways& ways) {
  if (left == 0) {
    std::ranges::sort(rolled);
    if (highest) std::ranges::reverse(rolled);
    ways.emplace_back(std::accumulate(rolled.begin(), rolled.begin() + kept, std::int64_t{0}), chance);
    return;
  }
  rolled.push_back(0);
  for (const auto& [face, p] : die) {
    rolled.back() = face;
    keep_ways(die, left - 1, kept, highest, rolled, chance * p, ways);
  }
}

Sample die(Random& random) {
  const int low = random.between(-3, 2);
  const int sides = random.between(1, 4);
  Sample sample{"uniform(" + std::to_string(low) + ", " + std::to_string(low + sides - 1) + ")"};
  for (int i = 0; i < sides; ++i) sample.ways.emplace_back(low + i, 1.0 / sides);
  return sample;
}

Sample random_dice(Random& random, int depth) {
  if (depth == 0) return die(random);
  const Sample a = random_dice(random, depth - 1);
  const Sample b = die(random);
  const auto with = [&](const std::string& form, auto operation) {
    return Sample{replace_all(replace_all(form, "A", a.text), "B", b.text), pairs(a.ways, b.ways, operation)};
  };
  switch (random.between(0, a.ways.size() <= 16 ? 10 : 8)) {
    case 0: return with("(A + B)", std::plus());
    case 1: return with("(B - A)", [](auto x, auto y) { return y - x; });
    case 2: return with("(A * B)", std::multiplies());
    case 3: return with("(A div (B + 4))", [](auto x, auto y) { return x / (y + 4); });
    case 4: return with("(A mod (B + 4))", [](auto x, auto y) { return x % (y + 4); });
    case 5: return with("max(A, B)", [](auto x, auto y) { return std::max(x, y); });
    case 6:
      return with("clamp(A, -2, B + 1)", [](auto x, auto y) { return std::min(std::max<std::int64_t>(x, -2), y + 1); });
    case 7: return with("(if A <= B then 5 else 1)", [](auto x, auto y) { return x <= y ? 5 : 1; });
    case 8:
      return with("(roll r = A; if r > 0 then r * r else r + B)", [](auto x, auto y) { return x > 0 ? x * x : x + y; });
    default: break;
  }
  const int rolled = random.between(1, 3);
  const int kept = random.between(0, rolled);
  const bool highest = random.one_in(2);
  const std::string keeps = highest ? "keep_highest(" : "keep_lowest(";
  Sample sample{(kept == rolled ? "repeat(" : keeps + std::to_string(kept) + ", ") + std::to_string(rolled) + ", " +
                a.text + ")"};
  keep_ways(a.ways, rolled, kept, highest, {}, 1, sample.ways);
  return sample;
}

}  // namespace

TEST_CASE("random dice expressions agree with brute force", "[unit]") {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const Sample sample = random_dice(random, random.between(1, 3));
    std::map<std::int64_t, double> expected;
    for (const auto& [value, chance] : sample.ways) expected[value] += chance;
    const std::string json = Sandbox().eval(sample.text);
    INFO(sample.text << "\n" << json);
    const YAML::Node outcomes = parse_json(json)["outcomes"];
    REQUIRE(outcomes.size() == expected.size());
    for (const auto& outcome : outcomes)
      REQUIRE(std::abs(outcome[1].as<double>() - expected[outcome[0].as<std::int64_t>()]) < 1e-11);
  }
}

TEST_CASE("dice agree with icepool", "[unit]") {
  const std::string csv = replace_all(replace_all(Sandbox(root).read("tests/facts/dice.csv"), "\"", ""), "\r", "");
  const std::vector<std::string_view> rows = split(trim(csv), "\n");
  REQUIRE(rows.size() == 34);
  for (const std::string_view row : std::span(rows).subspan(1)) {
    INFO(row);
    const double expected = parse_real(row.substr(row.rfind(',') + 1)).value();
    CHECK(std::abs(parse_real(Sandbox().eval(std::string(row.substr(0, row.rfind(','))))).value() - expected) <=
          std::abs(expected) * 1e-9);
  }
}

TEST_CASE("the runtime rolls what the compiler works out", "[unit]") {
  for (const char* written : {"2d6+1", "d20", "7", "1d4x2+1", "2-4", "1D6 - 1d4", "-3", "10-1d4"}) {
    const std::string notation = *tidy_notation(written);
    Budget budget(1'000'000);
    const Distribution exact = *distribution_of(notation, budget);
    const runtime::Dice dice(notation);
    INFO(written);
    CHECK(dice.lowest() == exact.lowest());
    CHECK(dice.highest() == exact.highest());
    std::minstd_rand generator(3);
    std::map<std::int64_t, double> shares;
    for (int i = 0; i < 20'000; ++i) shares[dice.roll(generator)] += 1 / 20'000.0;
    CHECK(shares.size() == exact.size());
    for (const auto& [value, share] : shares) CHECK(std::abs(share - exact.chance_of(value)) < 0.015);
  }
  CHECK(runtime::Dice("2d6+1").roll_with([](int sides) { return sides; }) == 13);
  for (const char* malformed :
       {"", "d", "2d", "1d0", "2d6+", "4-2", "2-4+1", "1 2d6", "1d6x", "2d6d6", "1.5d6", "0x"}) {
    INFO(malformed);
    CHECK_FALSE(tidy_notation(malformed));
  }
}

}  // namespace tabard::test
