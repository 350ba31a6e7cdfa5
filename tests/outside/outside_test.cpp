// Other people's real content, which is not part of the repository. Its lists of known faults are model-labelled.
#include <algorithm>
#include <iostream>

#include "base/file_finder.h"
#include "base/paths.h"
#include "base/text.h"
#include "source/encoding.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/yaml_trees.h"

namespace tabard::test {
namespace {

const std::string outside = TABARD_OUTSIDE;

bool is_absent() {
  if (DiskFileSystem().status(outside).kind == FileKind::folder) return false;
  std::cout << "Skipped: " << outside << " is absent\n";
  return true;
}

std::set<std::string> rows_of(const std::string& path) {
  const std::string text = replace_all(Sandbox(outside).read(path), "\r", "");
  const std::vector<std::string_view> lines = split(trim(text), "\n");
  return {lines.begin() + 1, lines.end()};
}

std::set<std::string> places(const std::vector<Found>& findings, const std::string& rule) {
  std::set<std::string> found;
  for (const Found& finding : findings) {
    if (finding.rule == rule || finding.severity == rule)
      found.insert(finding.file.substr(finding.file.rfind('/') + 1) + ":" + std::to_string(finding.line));
  }
  return found;
}

std::vector<Found> check(const std::string& project, const std::string& layers) {
  return Sandbox(outside).findings("check " + root + "/tests/outside/" + project + " --layer " + layers);
}

}  // namespace

TEST_CASE("Heaven7's weapons have exactly their known findings", "[outside]") {
  if (is_absent()) return;
  const std::set<std::string> rules{"name",       "type",   "wc-limit", "enchanted", "hit-bonus",
                                    "hit-player", "weight", "elder",    "price",     "rare"};
  std::set<std::string> found;
  for (const Found& finding : Sandbox(outside).findings("check --pack mud mud/heaven7")) {
    if (!finding.rule.starts_with("mud/") || rules.contains(finding.rule.substr(4)))
      found.insert(finding.key + "," + finding.rule);
  }
  CHECK(found == rows_of("mud/heaven7-expected.csv"));
}

TEST_CASE("Jagged Alliance's data has its known faults, and no other error", "[outside]") {
  if (is_absent()) return;
  std::set<std::string> found;
  for (const std::string top : {"Data", "Data-1.13"}) {
    for (const Found& finding :
         Sandbox(outside + "/ja2")
             .findings("check --pack ja2 --layer Data" + (top == "Data" ? "" : " --layer " + top))) {
      if (finding.severity != "error" && finding.rule != "data/duplicate-field") continue;
      const std::string place =
          finding.rule == "ja2/no-magazine" ? "," + finding.key : std::to_string(finding.line) + ",";
      found.insert(join({top, finding.file, place, finding.rule}, ","));
    }
  }
  std::set<std::string> expected = rows_of("ja2/expected.csv");
  // That list leaves out the table of pockets, one of which gives a capacity twice.
  expected.insert("Data-1.13,Data-1.13/TableData/Items/Pockets.xml,493,,data/duplicate-field");
  CHECK(found == expected);
}

TEST_CASE("every file under Jagged Alliance's `Items` is read", "[outside]") {
  if (is_absent()) return;
  for (const std::string layers : {"Data", "Data --layer Data-1.13"}) {
    for (const Found& finding : Sandbox(outside + "/ja2").findings("check --pack ja2 --coverage --layer " + layers)) {
      if (finding.rule == "coverage/unread-file") CHECK_FALSE(contains(finding.file, "/Items/"));
    }
  }
}

TEST_CASE("The Forgotten Server has its known faults", "[outside]") {
  if (is_absent()) return;
  const std::vector<Found> findings = check("tfs", "tfs");
  CHECK(places(findings, "data/unknown-reference").size() == 7);
  CHECK(places(findings, "data/unknown-reference").contains("thul.xml:47"));
  CHECK(places(findings, "min-over-max").size() == 3);
  CHECK(places(findings, "min-over-max").contains("rage_squid.xml:18"));
  CHECK(places(findings, "error").size() == 10);
  CHECK(places(findings, "data/duplicate-field") == std::set<std::string>{"items.xml:31635"});
  CHECK(places(findings, "loot-name").contains("behemoth.xml:67"));
  CHECK(std::ranges::count_if(findings, [](const Found& f) {
          return contains(f.message, "`lenght`") || contains(f.message, "`legth`");
        }) == 3);
}

TEST_CASE("OpenXcom has its dangling corpses, and each mod loads over its base game", "[outside]") {
  if (is_absent()) return;
  const std::map<std::string, std::set<std::string>> faults{{"xcom1", {"armors.rul:587"}},
                                                            {"xcom2", {"armors.rul:415", "armors.rul:442"}}};
  const DiskFileSystem disk;
  const std::vector<std::string> mods = FileFinder(disk).find(outside, "openxcom/*/metadata.yml");
  CHECK(mods.size() == 43);
  for (const std::string& metadata : mods) {
    const std::string mod = metadata.substr(0, metadata.rfind('/'));
    const std::string text = Sandbox(outside).read(metadata);
    const std::string base = mod == "openxcom/xcom2" || contains(text, "master: xcom2") ? "xcom2" : "xcom1";
    INFO(mod);
    CHECK(places(check("openxcom", "openxcom/" + base + (mod.ends_with(base) ? "" : " --layer " + mod)), "error") ==
          faults.at(base));
  }
}

TEST_CASE("rAthena has no findings", "[outside]") {
  if (is_absent()) return;
  CHECK(check("rathena", "rathena").empty());
  CHECK(Sandbox(outside).eval("[count(items), count(monsters)]", root + "/tests/outside/rathena --layer rathena") ==
        "[6169, 1004]");
}

TEST_CASE("Space Station 14 has its missing entity, and a typo in a component is found", "[outside]") {
  if (is_absent()) return;
  Sandbox sandbox(outside + "/ss14");
  const std::string project = root + "/tests/outside/ss14 --layer .";
  const std::vector<Found> findings = sandbox.findings("check " + project);
  CHECK(findings.size() == 1);
  CHECK(places(findings, "error") == std::set<std::string>{"packs.yml:122"});
  CHECK(sandbox.eval("count(entities)", project) == "7706");

  const std::string packs = "Prototypes/Entities/Objects/Consumable/Smokeables/Cigarettes/packs.yml";
  sandbox.write(packs, replace_all(sandbox.read(packs), "materialComposition", "materialCompositon"));
  const std::string cargo = "Prototypes/Catalog/Cargo/cargo_emergency.yml";
  sandbox.write(cargo, replace_all(sandbox.read(cargo), "cost: 800", "cost: 8"));
  const std::vector<Found> planted = sandbox.findings("check " + project);
  CHECK(places(planted, "data/unknown-field").contains("packs.yml:110"));
  CHECK_FALSE(places(planted, "sells-back-for-more").empty());
}

TEST_CASE("Farmer's Delight has no findings until an item is misspelt", "[outside]") {
  if (is_absent()) return;
  Sandbox sandbox(outside + "/minecraft");
  const std::string project = root + "/tests/outside/minecraft --layer main/resources --layer generated/resources";
  CHECK(sandbox.findings("check " + project).empty());
  CHECK(sandbox.eval("[count(recipes), count(r.type == 'other' for r in recipes), count(loot_tables)]", project) ==
        "[345, 29, 103]");

  const std::string data = "generated/resources/data/";
  for (const std::string file : {"farmersdelight/recipes/cooking/dumplings.json", "forge/tags/items/crops/rice.json",
                                 "farmersdelight/loot_tables/blocks/rice_bag.json"}) {
    const std::string text = sandbox.read(data + file);
    const std::size_t item = text.rfind(contains(file, "loot") ? "\"name\": \"farmersdelight:" : "\"farmersdelight:");
    sandbox.write(data + file, std::string(text).insert(text.find(':', item + 8) + 2, "x"));
    const std::vector<Found> findings = sandbox.findings("check " + project);
    INFO(file);
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].rule == "data/unknown-reference");
    sandbox.write(data + file, text);
  }
}

TEST_CASE("a crate that unpacks to more than it packs is named", "[outside]") {
  if (is_absent()) return;
  Sandbox sandbox(outside + "/minecraft");
  const std::string check =
      "check " + root + "/tests/outside/minecraft/loops.yaml --layer main/resources --layer generated/resources";
  CHECK(sandbox.findings(check).empty());
  const std::string file = "generated/resources/data/farmersdelight/recipes/potato_from_crate.json";
  const std::vector<Found> findings =
      sandbox.write(file, replace_all(sandbox.read(file), "\"count\": 9", "\"count\": 10")).findings(check);
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].rule == "data/endless-circle");
  CHECK(contains(findings[0].message, "farmersdelight:potato_crate → farmersdelight:potato_from_crate → "));
}

TEST_CASE("Luban's layouts are read as their cells show them", "[outside]") {
  if (is_absent()) return;
  CHECK(check("workbooks", "workbooks").empty());
  const auto eval = [](const std::string& expression) {
    return Sandbox(outside).eval(expression, root + "/tests/outside/workbooks --layer workbooks");
  };
  CHECK(eval("[[p.z2, p.z3] for p in titles[11].x2 + titles[11].x4]") ==
        "[[11, 12], [13, 14], [112, 113], [122, 123], [132, 133]]");
  CHECK(eval("[titles[1].x1.y2.z3, titles[11].x2_0.H2.z3, primitives[4].v3.z]") == "[3.0, 2.0, 3.4]");
  CHECK(eval("[s.second_ratio for s in bonuses[1001].steps]") == "[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]");
  CHECK(eval("levels[9].skills + [sum(values(items[1020100001].clothes.styles))]") == "[14, 15, 1300]");
}

TEST_CASE("what `init` infers checks with no error but true ones", "[outside]") {
  if (is_absent()) return;
  const std::map<std::string, std::set<std::string>> faults{{"tfs/items", {}}, {"rathena", {}},
                                                            {"ja2/Data", {}},  {"ja2/Data-1.13", {"Pockets.xml:493"}},
                                                            {"godot", {}},     {"translations", {}}};
  for (const auto& [folder, expected] : faults) {
    Sandbox sandbox(resolve_path(outside, folder));
    INFO(folder);
    CHECK(sandbox.run("init").exit == 0);
    CHECK(places(sandbox.findings("check"), "error") == expected);
  }
}

TEST_CASE("`init` on Space Station 14 is short, and finds its missing messages", "[outside]") {
  if (is_absent()) return;
  Sandbox sandbox(outside + "/ss14");
  REQUIRE(sandbox.run("init").exit == 0);
  const std::string project = sandbox.read("tabard.yaml");
  CHECK(std::ranges::count(project, '\n') < 1500);
  CHECK((contains(project, "inherit: parent") && contains(project, "variants:")));
  sandbox.write("Prototypes/New/new.yml", "- type: entity\n  id: Fresh\n  parent: BaseItme\n");
  std::set<std::string> faults{"glass.yml:36",      "glass.yml:44",          "glass.yml:52", "metals.yml:29",
                               "space_cash.yml:50", "speech_emotes.yml:388", "new.yml:3"};
  for (const int line : {3, 8, 13}) faults.insert("devicenet_frequencies.yml:" + std::to_string(line));
  for (const int line : {77, 146, 170, 191, 198, 199, 200, 201, 205, 394})
    faults.insert("word_replacements.yml:" + std::to_string(line));
  CHECK(places(sandbox.findings("check"), "error") == faults);
}

TEST_CASE("`init` on Farmer's Delight finds its missing comma and its stale keys", "[outside]") {
  if (is_absent()) return;
  Sandbox sandbox(outside + "/minecraft");
  sandbox.run("init");
  const std::vector<Found> findings = sandbox.findings("check");
  CHECK(places(findings, "error") == std::set<std::string>{"zh_tw.json:313"});
  CHECK(places(findings, "translations/stale").size() == 40);
  CHECK(places(findings, "translations/stale").contains("ca_es.json:139"));
}

TEST_CASE("a baseline of real faults stays green until something new breaks", "[outside]") {
  if (is_absent()) return;
  Sandbox sandbox(outside + "/ja2");
  const std::string check = "check --pack ja2 --layer Data --layer Data-1.13 ";
  const std::string items = "Data-1.13/TableData/Items/Items.xml";
  CHECK(sandbox.run(check + "--write-baseline known.json").exit == 0);
  std::string text = replace_all(sandbox.read(items), "<ITEM>", "\n\n<ITEM>");
  CHECK(sandbox.write(items, text).findings(check + "--baseline known.json").empty());
  const std::vector<Found> findings =
      sandbox.write(items, text.insert(text.rfind("<usPrice>") + 9, "99999")).findings(check + "--baseline known.json");
  REQUIRE(findings.size() == 1);
  CHECK(contains(findings[0].message, "`usPrice` is 99999"));
}

TEST_CASE("fixing Heaven7's weapons clears every price, and then changes nothing", "[outside]") {
  if (is_absent()) return;
  Sandbox sandbox(outside + "/mud/heaven7");
  // The original may be read-only.
  sandbox.write("weapons.csv", sandbox.read("weapons.csv"));
  CHECK_FALSE(sandbox.findings("check --pack mud --rule mud/price").empty());
  CHECK(places(sandbox.findings("check --pack mud --fix"), "mud/price").empty());
  const std::string fixed = sandbox.read("weapons.csv");
  CHECK(places(sandbox.findings("check --pack mud --fix"), "mud/price").empty());
  CHECK(sandbox.read("weapons.csv") == fixed);
}

TEST_CASE("Qud's mods raise no false alarm", "[outside]") {
  if (is_absent()) return;
  const std::vector<Found> findings = Sandbox(outside).findings("check --pack qud qud/sow-reap");
  CHECK(findings.size() == 1);
  CHECK(places(findings, "qud/tier") == std::set<std::string>{"ObjectBlueprints.xml:205"});
  CHECK(Sandbox(outside).findings("check --pack qud qud/labyrinthine-trail").empty());
}

TEST_CASE("libyaml and yaml-cpp give the same records and positions on real YAML", "[outside]") {
  if (is_absent()) return;
  const DiskFileSystem disk;
  const std::vector<std::string> paths = FileFinder(disk).find(outside, "**/*.{yaml,yml,rul}");
  std::size_t compared = 0;
  for (const std::string& path : paths) {
    INFO(path);
    const YamlTrees trees = read_both_ways(decode(Sandbox(outside).read(path), "").text);
    if (!trees.by_libyaml) {
      std::cout << "Left to yaml-cpp: " << path << "\n";
      continue;
    }
    ++compared;
    CHECK((trees.by_libyaml == trees.by_yaml_cpp));
  }
  CHECK(compared * 100 >= paths.size() * 99);
  CHECK(compared > 500);
}

}  // namespace tabard::test
