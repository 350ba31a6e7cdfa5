// Parents and computed fields are worked out on several threads where they can be. That must give what one thread does.
#include <fmt/format.h>

#include "base/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

constexpr std::string_view schema = R"(enums: {kind: [blade, gem, cloth]}
types:
  part: {fields: {kind: kind, worth: {type: int, default: 1}, twice: {value: worth * 2}}}
tables:
  items:
    from: items.json
    key: id
    inherit: parent
    fields:
      id: string
      weight: {type: int, default: 5}
      next: optional<ref<items>>
      parts: {type: list<part>, key: kind}
      share: {value: 1000 div weight}
      gems: {value: 'sum(p.twice for p in parts if p.kind == "gem")', max: 190}
      gems_the_long_way: {value: 'sum(if p.kind == "gem" then p.twice else 0 for p in parts)'}
      both: {value: gems_the_long_way + share}
      depth: {type: int, value: if next == null then 0 else next.depth + 1}
rules:
  sieve: {for: items, require: gems == gems_the_long_way}
  light: {for: items, require: both < 1100, severity: warning})";

std::string random_items(Random& random) {
  const int slips = random.one_in(2) ? 100 : 1'000'000;
  std::vector<std::string> items;
  for (int i = 0; i < 400; ++i) {
    const auto earlier = [&] { return fmt::format("\"i{}\"", random.between(0, random.one_in(slips) ? 420 : i - 1)); };
    std::string item = fmt::format(R"({{"id": "i{}")", i);
    if (i > 0) item += ", \"parent\": [" + earlier() + (random.one_in(4) ? ", " + earlier() : "") + "]";
    if (i > 0 && random.one_in(2)) item += ", \"next\": " + earlier();
    if (random.one_in(2)) item += fmt::format(", \"weight\": {}", random.one_in(slips) ? 0 : random.between(1, 9));
    item += fmt::format(R"(, "parts": [{{"kind": "{}", "worth": {}}}]}})",
                        random.one_in(slips) ? "jem" : random.among({"blade", "gem", "cloth"}), random.between(1, 99));
    items.push_back(item);
  }
  return "[" + join(items, ",\n") + "]";
}

}  // namespace

TEST_CASE("several threads inherit and compute as one does", "[unit]") {
  for (int seed = 0; seed < rounds(12); ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    Sandbox sandbox;
    sandbox.write("tabard.yaml", schema).write("items.json", random_items(random));
    const Run plain = sandbox.run("check --format json -j 1");
    REQUIRE(plain.exit < 2);
    CHECK_FALSE(contains(plain.out, "\"rule\": \"sieve\""));
    CHECK(sandbox.run("check --format json -j 3").all == plain.all);
    const std::string figures = "eval '[[i.share, i.gems, i.both, i.depth] for i in items if i.weight > 4]'";
    CHECK(sandbox.run(figures + " -j 3").all == sandbox.run(figures + " -j 1").all);
  }
}

}  // namespace tabard::test
