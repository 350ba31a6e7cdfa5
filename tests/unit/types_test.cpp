// Random well-typed expressions over every type, on random records, with and without indexes and shared work.
#include <map>

#include "base/text.h"
#include "driver/compilation.h"
#include "rules/run_rules.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

// `<type>` is an expression of that type, `$` a new variable for a weapon, and `@` any weapon at hand. The first few
// forms of each type are its leaves.
const std::map<std::string, std::vector<std::string>> forms{
    {"int",
     {"1",
      "@.class",
      "@.material.hardness",
      "@.grid[0][0]",
      "@.spares[0]",
      "@.serial",
      "(<int> + <int>)",
      "(<int> - <int>)",
      "(<int> * <int>)",
      "(<int> div <int>)",
      "abs(<int>)",
      "max(<int>, <int>)",
      "(<int> otherwise 2)",
      "len(<string>)",
      "len(<ints>)",
      "sum(<ints>)",
      "first(<ints>)",
      "round(<real>)",
      "highest(<dice>)",
      "twice(<int>)",
      "<weapon>.recipe[materials[2]]",
      "prices[<weapon>, <rarity>].gold",
      "number(<rarity>)",
      "count(referrers(weapons.upgrade))",
      "(if <bool> then <int> else <int>)",
      "count($ for $ in weapons if <join>)",
      "count(<join> for $ in weapons)",
      "sum(<int> for $ in weapons if <join>)",
      "max($.class for $ in weapons if <join>)"}},
    {"real",
     {"0.5", "@.weight", "@.ratio", "@.finisher.odds", "(<real> + <int>)", "(<real> / <real>)", "mean(<dice>)",
      "mean(<ints>)", "chance(<dice> > <int>)", "sum(e.odds for e in <weapon>.effects)",
      "sum($.weight for $ in weapons if <join>)"}},
    {"bool",
     {"true", "@.Class", "(@.note != null)", "(@.upgrade != null)", "(<bool> and <bool>)", "(<bool> or <bool>)",
      "(not <bool>)", "(<int> < <int>)", "(<real> == <real>)", "(<int> in <ints>)", "(<string> in weapons)",
      "(\"sharp\" in <weapon>.traits)", "(<weapon>.effects == <weapon>.effects)",
      "(<weapon>.recipe == <weapon>.recipe)", "(<ints> == <ints>)", "any(<join> for $ in weapons)",
      "all(<bool> for $ in weapons if <join>)", "(self.class in [<int> for $ in weapons])"}},
    {"string",
     {"\"w1\"", "@.id", "@.note", "text(@.icon)", "upper(<string>)", "(<string> + <string>)", "text(<weapon>.finisher)",
      "text(<rarity>)", "join(<ints>)", "first(split(<string>, \"\"))", "first(keys(<weapon>.recipe)).name"}},
    {"dice",
     {"d4", "@.damage", "@.damage", "(d2 + 1)", "(<dice> + <dice>)", "max(<dice>, d3)",
      "(if <bool> then <dice> else d2)"}},
    {"rarity", {"@.rarity", "@.rarity", "@.upgrade.rarity", "@.rarity", "<weapon>.rarity"}},
    {"weapon",
     {"@", "@", "@", "weapons[\"W2\"]", "<weapon>.upgrade", "weapons[<string>]",
      "first($ for $ in weapons if <join>)"}},
    {"ints",
     {"[1, 2]", "@.spares", "@.grid[0]", "values(@.recipe)", "sorted(<ints>)", "distinct(<ints>)", "[<int>, <int>]",
      "[<int> for $ in weapons if <join>]"}},
    // `^` is the newest variable, and `%` an older one.
    {"join",
     {"^.class == %.class", "^.material == %.material", "^.weight == %.class", "^.note == %.note", "<test> and <join>",
      "<join> and <test>", "<join> and <join>", "<test> and <join>", "^.spares == %.spares", "^.finisher == %.finisher",
      "1 div ^.class == %.class"}},
    {"test",
     {"^ != %", "^.spares[0] > %.class", "^.Class", "%.note != null", "abs(^.serial - %.class) < 3",
      "^.class * %.class > 0", "^.upgrade.Class", "%.upgrade.Class", "(^.id != %.id or ^.weight < %.weight)",
      "<bool>"}}};

class Generator {
 public:
  explicit Generator(Random& random) : random_(random) {}

  std::string make(const std::string& type, int depth) {
    const std::vector<std::string>& choices = forms.at(type);
    const std::string& form = choices[random_.between(0, depth > 0 ? static_cast<int>(choices.size()) - 1 : 3)];
    const bool binds = contains(form, "$");
    if (binds) variables_.push_back("v" + std::to_string(variables_.size()));
    const int last = static_cast<int>(variables_.size()) - 1;
    std::string text;
    for (std::size_t at = 0; at < form.size(); ++at) {
      if (form[at] == '<' && is_letter(form[at + 1])) {
        const std::size_t end = form.find('>', at);
        text += make(form.substr(at + 1, end - at - 1), depth - 1);
        at = end;
      } else if (form[at] == '$' || form[at] == '^') {
        text += variables_.back();
      } else if (form[at] == '@' || form[at] == '%') {
        text += variables_[random_.between(0, form[at] == '@' ? last : last - 1)];
      } else {
        text += form[at];
      }
    }
    if (binds) variables_.pop_back();
    return text;
  }

 private:
  Random& random_;
  std::vector<std::string> variables_{"self"};
};

// With `has_faults`, some values cannot be read.
std::string random_content(Random& random, bool has_faults) {
  std::string text =
      "materials: [{id: 1, name: wood, hardness: 2}, {id: 2, name: iron, hardness: 7}]\n"
      "prices: [{weapon: w1, rarity: rare, gold: 9}, {weapon: w2, rarity: common, gold: 4000000000}]\nweapons:\n";
  const std::vector<std::pair<std::string, std::vector<std::string>>> fields{
      {"class", {"0", "1", "1", "1", "-1"}},
      {"Class", {"true", "false"}},
      {"serial", {"0", "1", "2", "2", "2", "2", "2", "18446744073709551615"}},
      {"weight", {"1", "1", "0.5", "0"}},
      {"rarity", {"common", "rare"}},
      {"traits", {"[]", "[sharp, heavy]"}},
      {"damage", {"1d4", "3", "2d3-2"}},
      {"note", {"null", "w1", "é"}},
      {"material", {"wood", "iron", "iron"}},
      {"upgrade", {"null", "w1", "W2", "w3"}},
      {"effects", {"[]", "[{name: a, then: [{name: b}]}]"}},
      {"finisher", {"null", "{name: a, odds: 0.5}"}},
      {"grid", {"[[1, null], []]", "[[0]]", "[]"}},
      {"spares", {"[1]", "[1]", "[0, 2]", "[]", "null"}},
      {"recipe", {"{iron: 1}", "{wood: 2, iron: 1}", "{}"}}};
  for (int i = random.between(9, 20); i > 0; --i) {
    text += "  - {id: w" + std::to_string(i);
    for (const auto& [name, values] : fields)
      text += ", " + name + ": " + (has_faults && random.one_in(40) ? "[[[bad]]]" : random.among(values));
    text += "}\n";
  }
  return text;
}

std::vector<std::string> verdicts(Compilation& compilation, const Rule& rule, SharedWork::Sharing sharing) {
  SharedWork shared(*compilation.database(), sharing);
  Findings findings;
  const Rule* rules = &rule;
  std::vector<std::string> lines;
  for (const Unjudged::Skip& skip : run_rules({&rules, 1}, shared, 1, findings).skips)
    lines.push_back(std::to_string(skip.record->row) + " is skipped");
  for (const Finding& finding : findings) lines.push_back(finding.key.value_or("") + ": " + finding.message);
  return lines;
}

}  // namespace

TEST_CASE("well-typed expressions give the same with and without indexes and sharing", "[unit]") {
  std::size_t values = 0;
  std::size_t failures = 0;
  std::size_t skips = 0;
  for (int seed = 0; seed < rounds(60); ++seed) {
    Random random(seed);
    std::string project =
        "use: [" + root +
        "/tests/every-type/tabard.yaml]\nfunctions: {twice: {args: {n: int}, value: n * 2}}\nrules:\n";
    std::vector<std::string> expressions;
    for (int i = 0; i < 100; ++i) {
      expressions.push_back(
          Generator(random).make(random.among({"int", "int", "real", "bool", "string", "ints"}), random.between(1, 3)));
      project += "  r" + std::to_string(i) + ": {for: weapons, let: {v: '" + expressions.back() +
                 "'}, require: v == null and v != null, message: '{v}'}\n";
    }
    Sandbox sandbox;
    sandbox.write("tabard.yaml", project).write("content.yaml", random_content(random, seed % 2 == 1));
    Compilation compilation(sandbox.files(), {});
    if (!compilation.read_schema({"/project", "/project/tabard.yaml"})) FAIL(sandbox.run("check").all);
    compilation.load();
    for (std::size_t i = 0; i < expressions.size(); ++i) {
      INFO("seed " << seed << ": " << expressions[i]);
      const std::vector<std::string> plain =
          verdicts(compilation, compilation.schema().rules[i], SharedWork::Sharing::off);
      REQUIRE(verdicts(compilation, compilation.schema().rules[i], SharedWork::Sharing::on) == plain);
      for (const std::string& line : plain) {
        if (line.ends_with(" is skipped")) {
          ++skips;
        } else if (contains(line, " failed")) {
          ++failures;
        } else {
          ++values;
        }
      }
    }
  }
  CHECK(values > failures);
  CHECK(failures > 1000);
  CHECK(skips > 1000);
}

}  // namespace tabard::test
