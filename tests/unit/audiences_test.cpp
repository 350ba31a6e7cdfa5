// On random schemas that the compiler accepts, nothing that only the server sees shows in what the client gets.
#include "base/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

// Of type int. `@` is a record of `items`.
std::string random_expression(Random& random, const std::string& record, int computed, int depth) {
  const std::vector<std::string> open{"1",
                                      "@.level",
                                      "@.box.size",
                                      "len(@.id)",
                                      "count(items)",
                                      "limit",
                                      "(@.next.level otherwise 0)",
                                      "highest(@.hit)",
                                      "count(b for b in @.boxes)",
                                      "number(@ == first(items))"};
  const std::vector<std::string> secret{"@.secret",
                                        "@.box.code",
                                        "len(@.word)",
                                        "count(vault)",
                                        "boss.gold",
                                        "highest(@.crit)",
                                        "len(text(@.box))",
                                        "len(join(@.boxes))",
                                        "count(distinct(@.boxes))",
                                        "number(@.box == first(items).box)",
                                        "number(@.box in @.boxes)",
                                        "number(\"v2\" in vault)",
                                        "(@.friend.level otherwise 0)",
                                        "number(@.rank)",
                                        "len(text(@.boxes))",
                                        "number([@.box] == @.boxes)",
                                        "@.box.both",
                                        "len(text(boss))"};
  std::string text = random.among(random.one_in(12) ? secret : open);
  const auto inner = [&](const std::string& of) { return random_expression(random, of, computed, depth - 1); };
  const std::string variable = "v" + std::to_string(depth);
  switch (depth > 0 ? random.between(0, 7) : -1) {
    case 0: return "(" + inner(record) + " + " + inner(record) + ")";
    case 1: return "sum(" + inner(variable) + " for " + variable + " in items)";
    case 2:
      return "count(" + variable + " for " + variable + " in items if " + inner(variable) + " == " + inner(record) +
             ")";
    case 3: return "highest(d4 + " + inner(record) + ")";
    case 4: text = computed >= 0 ? "f" + std::to_string(random.between(0, 1)) + "(@, 1)" : text; break;
    case 5: text = computed > 0 ? "highest(@.c" + std::to_string(random.between(0, computed - 1)) + ")" : text; break;
    case 6: text = record == "self" && random.one_in(6) ? "count(referrers(items.friend))" : text; break;
    default: break;
  }
  return replace_all(text, "@", record);
}

std::string random_project(Random& random) {
  std::string text = R"(audiences: [client, server]
enums: {rank: [low, high]}
params: {limit: 3, boss: {type: ref<vault>, default: v1}}
types:
  box: {fields: {size: int, code: {type: int, only: [server]}, both: {value: size + code, only: [server]}}}
functions:
)";
  for (int i = 0; i < 2; ++i) {
    text += "  f" + std::to_string(i) + ": {args: {r: ref<items>, n: int}, returns: int, value: 'if n > 0 then f" +
            std::to_string(1 - i) + "(r, n - 1) else " + random_expression(random, "r", -1, 1) + "'}\n";
  }
  text += R"(tables:
  vault: {from: data.yaml, key: id, only: [server], fields: {id: string, gold: int}}
  items:
    from: data.yaml
    key: id
    fields:
      id: string
      level: int
      hit: dice
      box: box
      boxes: list<box>
      next: optional<ref<items>>
      secret: {type: int, only: [server], default: DEFAULT}
      word: {type: string, only: [server]}
      crit: {type: dice, only: []}
      rank: {type: rank, only: [server]}
      friend: {type: optional<ref<items>>, only: [server]}
)";
  for (int i = 0; i < 4; ++i) {
    text += "      c" + std::to_string(i) + ": {value: '" + (random.one_in(4) ? "d2 + " : "") +
            random_expression(random, "self", i, 2) + "'" + (random.one_in(4) ? ", only: [server]" : "") + "}\n";
  }
  return text;
}

// What the client gets, where the server's values are drawn from `seed`. Empty if the schema is refused.
std::string client_files(const std::string& project, std::uint64_t seed) {
  Random random(seed);
  const auto number = [&] { return random.among({"1", "2", "300", "70000"}); };
  std::string data =
      "vault: [{id: v1, gold: " + number() + "}" + (random.one_in(2) ? ", {id: v2, gold: 1}" : "") + "]\nitems:\n";
  for (const std::string id : {"a", "bb", "ccc"}) {
    data += "  - {id: " + id + ", level: " + std::to_string(id.size()) +
            ", hit: 1d6, next: a, box: {size: 1, code: " + number() + "}, boxes: [{size: 1, code: " + number() +
            "}, {size: 1, code: " + number() + "}], word: " + random.among({"a", "bb", "other"}) + ", crit: 1d" +
            random.among({"4", "8"}) + ", rank: " + random.among({"low", "high"}) +
            ", friend: " + random.among({"a", "bb", "null"}) + (random.one_in(2) ? "" : ", secret: " + number()) +
            "}\n";
  }
  Sandbox sandbox;
  sandbox.write("tabard.yaml", replace_all(project, "DEFAULT", number())).write("data.yaml", data);
  const Run run = sandbox.run("build --for client -o client.tbd");
  INFO(run.all);
  if (run.exit != 0) {
    REQUIRE(contains(run.all, "must state its own `only`"));
    return "";
  }
  std::string files = sandbox.read("client.tbd");
  for (const std::string language : {"cpp", "csharp"})
    REQUIRE(sandbox.run("generate --for client -o code --language " + language).exit == 0);
  const Result<std::vector<FolderEntry>> entries = sandbox.files().list("/project/code");
  for (const FolderEntry& entry : *entries) files += sandbox.read("code/" + entry.name);
  return files;
}

}  // namespace

TEST_CASE("no server-only value changes the client's bundle or code", "[unit]") {
  int accepted = 0;
  for (int seed = 0; seed < rounds(200); ++seed) {
    Random random(seed);
    const std::string project = random_project(random);
    INFO(project);
    const std::string first = client_files(project, random.bits());
    for (int i = 0; i < 3 && !first.empty(); ++i) REQUIRE((client_files(project, random.bits()) == first));
    accepted += first.empty() ? 0 : 1;
  }
  CHECK(accepted > rounds(200) / 4);
  CHECK(accepted < rounds(200) * 9 / 10);
}

}  // namespace tabard::test
