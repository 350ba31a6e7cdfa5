// The indexes that keep large inputs linear give what going through everything would.
#include <fmt/format.h>

#include <map>

#include "base/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

std::string random_condition(Random& random) {
  std::vector<std::string> parts;
  for (int left = random.between(1, 4); left > 0; --left) {
    const std::string own = random.among({"a", "b", "r", "o", "a + 1", "2", "r / 3 * 3", "big"});
    const std::string other = random.among({"x.a", "x.b", "x.r", "x.o", "x.a * 0.1 * 10", "x.big", "6 div x.b"});
    const std::string order = random.among({" < ", " <= ", " > ", " >= ", " < ", " >= ", " == ", " != "});
    if (random.one_in(4))
      parts.push_back(random.among({"x.o != null", "o != null", "x != self", "x.a + a > 3", "b > 0"}));
    parts.push_back(random.one_in(2) ? join({other, own}, order) : join({own, other}, order));
  }
  return join(parts, " and ");
}

std::string verdicts(Sandbox& sandbox, const std::string& value) {
  sandbox.write("tabard.yaml", fmt::format(R"(tables:
  t: {{from: t.csv, key: id, fields: {{id: string, a: int, b: int, r: real, o: optional<int>, big: int}}}}
rules:
  r: {{for: t, let: {{v: '{}'}}, require: v == "", message: "{{v}}"}})",
                                           value));
  std::string all;
  for (const Found& found : sandbox.findings("check"))
    all += fmt::format("{} {} {}\n", found.rule, found.key, found.rule == "r" ? found.message : "");
  return all;
}

}  // namespace

TEST_CASE("bounds in a condition find the same items, failures and unknown values through their index", "[unit]") {
  Random random(11);
  int judged = 0;
  for (int round = 0; round < rounds(400); ++round) {
    std::string rows = "id,a,b,r,o,big\n";
    for (int i = 0; i < 40; ++i) {
      rows += fmt::format("k{},{},{},{},{},{}\n", i, random.one_in(300) ? "bad" : std::to_string(random.between(-3, 6)),
                          random.between(random.one_in(40) ? 0 : 1, 4), random.between(0, 12) / 2.0,
                          random.one_in(round % 2 == 0 ? 4 : 400) ? "" : std::to_string(random.between(0, 5)),
                          (std::int64_t{1} << 60) + random.between(0, 3));
    }
    Sandbox sandbox;
    sandbox.write("t.csv", rows);
    const std::string condition = random_condition(random);
    const std::string use = random.among({"join([x.id for x in t if C], \" \") + \".\"", "text(any(C for x in t))",
                                          "first(x.id for x in t if C) otherwise \"none\""});
    INFO(condition << " in " << use);
    // No index is made for what stands under `or`.
    const std::string plain = verdicts(sandbox, replace_all(use, "C", "(" + condition + ") or false"));
    REQUIRE(verdicts(sandbox, replace_all(use, "C", condition)) == plain);
    judged += contains(plain, "r k39") ? 1 : 0;
  }
  CHECK(judged > 150);
}

TEST_CASE("fields that read each other in the order of a bound are no circle", "[unit]") {
  Sandbox sandbox;
  sandbox.write("tabard.yaml", R"(tables:
  t:
    from: t.csv
    fields: {n: int, rank: {type: int, value: count(x for x in t if x.n < n and x.rank < 5)}})");
  CHECK(sandbox.write("t.csv", "n\n9\n8\n7\n6\n5\n4\n3\n2\n1\n").eval("sum(x.rank for x in t)") == "30");
}

TEST_CASE("a dominance rule over many records stays within its work", "[unit]") {
  std::string rows = "id,price,power\n";
  for (int i = 0; i < 30000; ++i) rows += fmt::format("k{0},{0},{1}\n", i, i == 777 ? 0 : i);
  Sandbox sandbox;
  sandbox.write("t.csv", rows)
      .write("tabard.yaml", "tables: {t: {from: t.csv, key: id, fields: {id: string, price: int, power: int}}}");
  CHECK(sandbox.eval("join([w.id for w in t if any(x.price < w.price and x.power >= w.power for x in t)], '')") ==
        "\"k777\"");
}

TEST_CASE("many patches of one record give its lists and maps as a model does", "[unit]") {
  Random random(2);
  std::vector<std::string> rows, appended, keys;
  std::map<std::string, int> values;
  for (int i = 0; i < 600; ++i) {
    const std::string key = "n" + std::to_string(random.between(0, 200));
    rows.push_back(fmt::format(
        R"({{"id": "a", "list": ["{0}"], "map": {{"{0}": {1}}}, "items": [{{"name": "{0}", "n": {1}}}]}})", key, i));
    appended.push_back(key);
    if (values.insert_or_assign(key, i).second) keys.push_back(key);
  }
  Sandbox sandbox;
  sandbox.write("t.json",
                "[" + join(rows, ",") + R"(, {"id": "b", "parent": "a", "list": ["own"], "map": {"own": 1}}])");
  sandbox.write("tabard.yaml", R"(types: {item: {fields: {name: string, n: int}}}
tables:
  t:
    from: t.json
    key: id
    duplicates: merge
    inherit: parent
    fields: {id: string, list: {type: list<string>, merge: append}, map: map<int>, items: {type: list<item>, key: name}})");
  for (std::string& key : keys) key += std::to_string(values[key]);
  const auto joined = [&](const std::string& list) { return sandbox.eval("join(" + list + ", ' ')"); };
  CHECK(joined("t['a'].list") == '"' + join(appended, " ") + '"');
  CHECK(joined("t['b'].list") == '"' + join(appended, " ") + " own\"");
  CHECK(joined("[x.name + text(x.n) for x in t['a'].items]") == '"' + join(keys, " ") + '"');
  CHECK(joined("[k + text(t['a'].map[k]) for k in keys(t['a'].map)]") == '"' + join(keys, " ") + '"');
  CHECK(joined("[text(r.map[k] otherwise 0) for r in t for k in ['own', 'N1']]") == "\"0 0 1 0\"");
}

TEST_CASE("JSON reads alike with a comment at its end, which the plain reader gives up on", "[unit]") {
  const std::string sample =
      R"({"t": [{"id": "a", "n": -1.5, "s": "sword of the é north", "l": [0, 12,]}, {"id":"b","s":null,"b":true}], "u": {}})";
  const std::vector<std::string> damage{"",  " ", "\n", "\t", ",", ":",    "\"",    "[", "]",   "{",
                                        "}", "0", "-",  ".",  "e", "null", "false", "x", "\x01"};
  Random random(4);
  Sandbox sandbox;
  sandbox.write("tabard.yaml", R"(tables:
  t: {from: t.json, fields: {id: string, n: optional<real>, s: optional<string>, l: list<int>, b: optional<bool>}}
rules: {r: {for: t, require: false, at: s, message: "{id} {n} {s} {l} {b}"}})");
  for (int round = 0; round < rounds(1500); ++round) {
    std::string text = sample;
    for (int left = random.between(0, 2); left > 0; --left)
      text.replace(random.bits() % (text.size() - 8), static_cast<std::size_t>(random.between(0, 1)),
                   random.among(damage));
    INFO(text);
    const std::string plain = sandbox.write("t.json", text + "\n").run("check --format json").out;
    const std::string general = sandbox.write("t.json", text + "\n/**/").run("check --format json").out;
    REQUIRE((plain == general || (contains(plain, "syntax/json") && contains(general, "syntax/json"))));
  }
}

TEST_CASE("a slip is told among thousands of members and files", "[unit]") {
  std::vector<std::string> members;
  Sandbox sandbox;
  for (int i = 0; i < 3000; ++i) {
    members.push_back(fmt::format("SOUND_EFFECT_{}", i));
    sandbox.write(fmt::format("art/icon_{}.dds", i), "");
  }
  sandbox.write("tabard.yaml",
                "enums: {e: [" + join(members, ", ") + "]}\ntables: {t: {from: t.csv, fields: {e: e, icon: asset}}}");
  const std::string out =
      sandbox.write("t.csv", "e,icon\nSOND_EFFECT_2517,art/icon_2999.png\nsound_effect_7,art/ICON_5.dds\n")
          .run("check")
          .out;
  for (const char* wanted :
       {"mean `SOUND_EFFECT_2517`", "mean `icon_2999.dds`", "the file `art/icon_5.dds`", "3 errors"})
    CHECK(contains(out, wanted));
}

}  // namespace tabard::test
