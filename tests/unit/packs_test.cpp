#include <map>

#include "base/text.h"
#include "driver/compilation.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

const std::vector<std::string> packs{"mud", "dungeon-master", "ja2", "qud", "tribes", "translations"};

// The keys of each rule's findings.
std::map<std::string, std::string> keys_by_rule(const std::string& project) {
  std::map<std::string, std::string> keys;
  for (const Found& found : Sandbox(root).findings("check " + project))
    keys[found.rule] += (keys[found.rule].empty() ? "" : " ") + found.key;
  return keys;
}

}  // namespace

TEST_CASE("each pack's content builds", "[unit]") {
  for (const std::string& pack : packs) {
    const Run run = Sandbox(root).run("build content/" + pack + " -o out.tbd");
    INFO(run.all);
    CHECK(run.exit == 0);
  }
  CHECK(Sandbox(root).eval("all(any(w.base == b for w in weapons) for b in base_weapons)", "content/mud") == "true");
}

TEST_CASE("every rule of every pack has a doc, and examples that pass and fail", "[unit]") {
  for (const std::string& pack : packs) {
    Sandbox sandbox;
    const Run run = sandbox.run("test --pack " + pack);
    INFO(run.all);
    CHECK(run.exit == 0);
    Compilation compilation(sandbox.files(), {});
    REQUIRE(compilation.read_schema({"/project", "", {pack}}));
    for (const Rule& rule : compilation.schema().rules) {
      INFO(rule.id);
      CHECK((!rule.doc.empty() && !rule.passing.empty() && !rule.failing.empty()));
    }
  }
}

TEST_CASE("the manual's generated pages are current", "[cases]") {
  CHECK(matches_file("docs/findings.md", Sandbox().run("explain --format markdown").out));
  for (const std::string& pack : packs) {
    CHECK(matches_file("docs/packs/" + pack + ".md", Sandbox().run("explain --format markdown --pack " + pack).out));
  }
}

TEST_CASE("the tutorial's sample, and the README's finding, are as they are shown", "[unit]") {
  Sandbox sample(root + "/samples/your-own-game");
  const std::string shown = sample.read("tabard.yaml") + sample.read("spells.csv") + sample.read("monsters/cave.xml") +
                            sample.run("check").out + sample.run("tune --vary spells.damage").out;
  const std::string tutorial = Sandbox(root).read("docs/tutorial.md");
  const std::vector<std::string_view> parts = split(tutorial, "```");
  REQUIRE(parts.size() == 15);
  for (std::size_t i = 1; i < parts.size(); i += 2) CHECK(contains(shown, parts[i].substr(parts[i].find('\n') + 1)));
  CHECK(sample.run("build -o game.tbd --set starting_health=21").exit == 0);
  const std::string readme = Sandbox(root).read("README.md");
  CHECK(contains(Sandbox(root).run("check samples/faulty").out, split(readme, "```")[1]));
}

TEST_CASE("Dungeon Master has its known findings", "[unit]") {
  CHECK(keys_by_rule("content/dungeon-master") ==
        std::map<std::string, std::string>{{"dungeon-master/weaker-unlock", "17 21"},
                                           {"dungeon-master/slower-unlock", "17 21"},
                                           {"dungeon-master/dominated-weapon", "ITEM010 ITEM028"},
                                           {"dungeon-master/unused-combo", "3 4 25 34"},
                                           {"dungeon-master/unused-attack", "3 14 18 26 40"},
                                           {"dungeon-master/duplicate-combo", "40"}});
  CHECK(Sandbox(root).eval("[a.label for a in offered_attacks(combos[13], [0, 0, 0, 0, 0, 0, 0, 1])]",
                           "content/dungeon-master") == R"(["SWING", "PARRY"])");
}

TEST_CASE("Tribes has its known findings and figures", "[unit]") {
  CHECK(keys_by_rule("tests/facts/tribes") ==
        std::map<std::string, std::string>{{"tribes/noted-rate", "Sling"},
                                           {"tribes/skill-cap", "KeldriniteLS"},
                                           {"tribes/no-range", "RShortBow RLightCrossbow"},
                                           {"tribes/curve-precision", ""}});
  CHECK(contains(Sandbox(root).run("check tests/facts/tribes").out,
                 "Checked 97 records in 3 files: 4 warnings, 1 note.\n"));
}

TEST_CASE("kicks as a chain equal their closed form, in every edition", "[unit]") {
  for (const std::string edition : {"vanilla", "stracciatella", "v113", "article"}) {
    INFO(edition);
    CHECK(
        Sandbox(root).eval("[kicks(s, d, 3, s > 50, 60, m).mean_steps == expected_kicks(s, d, 3, s > 50, 60, m) "
                           "for s in [40, 95] for d in [0, 75, 128] for m in [10, 80]] == [true for n in range(1, 12)]",
                           "content/ja2 --set edition=" + edition) == "true");
  }
}

TEST_CASE("a key behind its own door is named, with the lock in the way", "[unit]") {
  Sandbox sandbox(root + "/content/ja2");
  const std::string areas = replace_all(sandbox.read("map-areas.yaml"), "holds: [27]", "holds: []");
  std::string messages;
  for (const Found& found : sandbox.write("map-areas.yaml", replace_all(areas, "[2, 9]", "[27]")).findings("check")) {
    if (contains(found.rule, "unreachable")) messages += found.message + "\n";
  }
  CHECK(messages ==
        "the roster can never reach laboratory: lock 11 (Passcard Orta K4) is in the way\n"
        "Pass card lies in laboratory, which the roster can never reach: lock 11 (Passcard Orta K4) is in the way, and "
        "this is its key\n");
}

TEST_CASE("Jagged Alliance's chances are the game's own, in every edition", "[unit]") {
  for (const std::string edition : {"vanilla", "stracciatella", "v113", "article"}) {
    CHECK(Sandbox(root)
              .run("check tests/facts/ja2 --set edition=" + edition)
              .all.starts_with("Checked 7,300 records in 6 files: no findings.\n"));
  }
}

TEST_CASE("Qud's penetration is as published and computed", "[unit]") {
  CHECK(contains(Sandbox(root).run("check tests/facts/qud").all, " in 2 files: no findings.\n"));
  CHECK(Sandbox(root).eval("round_damage(loadouts['duellist'], 6, 3) == mean(swing_damage(1d6, 3, 3, 3, 6, 3, true)) + "
                           "mean(swing_damage(1d6, 3, 4, 4, 6, 3))",
                           "content/qud") == "true");
}

}  // namespace tabard::test
