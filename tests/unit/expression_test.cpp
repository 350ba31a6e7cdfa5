#include "base/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {

TEST_CASE("expressions give their values", "[unit]") {
  const std::vector<std::pair<std::string, std::string>> table{
      {"1 + 2 * 3 - 4", "3"},
      {"7 / 2", "3.5"},
      {"-7 div 2", "-3"},
      {"-7 mod 2", "-1"},
      {"-2 ^ 2", "-4"},
      {"2 ^ 3 ^ 2", "512"},
      {"2 ^ -1", "0.5"},
      {"010 + 0x10", "26"},
      {"not 1 < 2 or true and false", "false"},
      {"null otherwise 1 + 2", "3"},
      {"1 + if false then 1 else 2 + 3", "6"},
      {"let x = 3; let y = x * x; y - x", "6"},
      {"false and 1 / 0 > 1", "false"},
      {"0.1 + 0.2 == 0.3", "true"},
      {"[floor(0.29 * 100), ceil(1.1 * 10), round(-2.5), round(2.5)]", "[29, 11, -3, 3]"},
      {"round(2.345, 2)", "2.35"},
      {"[min(3, 1, 2), max([4, 6]), clamp(9, 1, 5), abs(-2)]", "[1, 6, 5, 2]"},
      {"[bit_and(12, 10), bit_or(12, 10)]", "[8, 14]"},
      {"bit_and(0xFFFFFFFFFFFFFFFF, 0x8000000000000000)", "9223372036854775808"},
      {"-9223372036854775808", "-9223372036854775808"},
      {"[1, 2][2]", "null"},
      {"[[1], [2]][5][0]", "null"},
      {"[x * y for x in range(1, 3) if x != 2 for y in [1, 10]]", "[1, 10, 3, 30]"},
      {"[[x for x in [1, 2]]]", "[[1, 2]]"},
      {"range(5, 1, -2)", "[5, 3, 1]"},
      {"count(x > 1 for x in [1, 2, 3])", "2"},
      {"[any([]), all([])]", "[false, true]"},
      {"[mean([1, 2, 6]), median([1, 2, 6, 9]), stddev([2, 4])]", "[3.0, 4.0, 1.0]"},
      {"mean(x for x in [1] if x > 1)", "null"},
      {"distinct(sorted([3, 1, 3, 2]))", "[1, 2, 3]"},
      {"sorted(['a', 'b'], by = [2, 1])", R"(["b", "a"])"},
      {"3 not in [1, 2]", "true"},
      {"'ell' in 'hello'", "true"},
      {"len('äö') + len([1])", "3"},
      {"lower('ÄЖ') + upper('é')", "\"äжÉ\""},
      {"join(split(replace(trim(' a-b '), '-', ','), ','), '+')", "\"a+b\""},
      {"[matches('ab1', '[a-z]+\\d'), matches('ab1', 'a')]", "[true, false]"},
      {"number('1e3') + number(true)", "1001.0"},
      {"number('x')", "null"},
      {"text(1.50) + text([1, 2])", "\"1.51, 2\""},
      {"1d2", R"({"outcomes": [[1, 0.5], [2, 0.5]]})"},
      {"2 * d2", R"({"outcomes": [[2, 0.5], [4, 0.5]]})"},
      {"let d = 1d2; d + d", R"({"outcomes": [[2, 0.25], [3, 0.5], [4, 0.25]]})"},
      {"highest(1000d6 + 0)", "6000"},
      {"quantile(1d10, 0.9)", "9"},
      {"chance(1d4 in [1, 2] and coin(0.5))", "0.25"},
      {"mean(weighted([1, 5], [3, 1]))", "2.0"},
      {"chance(1d4 > 2.5)", "0.5"},
      {"mean(repeat(4, coin(0.25)))", "1.0"},
      {"mean(if 1d6 > 6 then 1 div 0 else 2)", "2.0"}};
  for (const auto& [expression, value] : table) {
    INFO(expression);
    CHECK(Sandbox().eval(expression) == value);
  }
}

TEST_CASE("expressions without a value say why", "[unit]") {
  const std::vector<std::pair<std::string, std::string>> table{
      {"1 div 0", "division by zero"},
      {"9223372036854775807 + 1", "integer overflow"},
      {"10 ^ 19", "integer overflow"},
      {"sqrt(-1)", "not a finite number"},
      {"[1][3] + 1", "is null"},
      {"1d6 div (1d2 - 1)", "division by zero"},
      {"1d2000000", "limit of 1,000,000 outcomes"},
      {"count(range(1, 10 ^ 12))", "work limit"},
      {"explode(1d1)", "for ever"},
      {"keep_highest(5000, 10000, 1d100)", "limit"},
      {"1 < 2 < 3", "cannot be chained"},
      {"1 + 'a'", "a number is needed"},
      {"1d6 / 2", "does not work on dice"},
      {std::string(300, '(') + "1" + std::string(300, ')'), "limit of 200 levels"}};
  for (const auto& [expression, reason] : table) {
    const std::string output = Sandbox().eval(expression);
    INFO(expression << "\n" << output);
    CHECK(contains(output, reason));
  }
}

TEST_CASE("a join through an index agrees with a plain search", "[unit]") {
  Random random(7);
  std::string csv = "id,group,name,weight\n";
  for (int i = 0; i < 300; ++i) {
    csv += std::to_string(i) + "," + std::to_string(random.between(1, 9)) + "," +
           random.among({"a", "A", "b", "c", ""}) + ",0." + std::to_string(random.between(1, 6)) + "\n";
  }
  Sandbox sandbox;
  sandbox.write("t.csv", csv)
      .write(
          "tabard.yaml",
          "tables: {t: {from: t.csv, key: id, fields: {id: int, group: int, name: optional<string>, weight: real}}}");
  for (const std::string condition :
       {"b.group == a.group", "b.group == a.group + 1 and b.name == a.name",
        "b.weight * 3 == a.weight + 0.3 and b != a",
        "a.name != null and b.name != null and lower(b.name) == upper(a.name)", "b.group == a.weight * 10"}) {
    for (const std::string form :
         {"[b.id for b in t if @]", "sum(b.weight for b in t if @)", "any(@ for b in t)", "count(@ for b in t)"}) {
      const auto query = [&](const std::string& test) {
        return sandbox.eval("[" + replace_all(form, "@", test) + " for a in t]");
      };
      INFO(form << " " << condition);
      REQUIRE(query(condition).starts_with("["));
      // `not not` hides the equality from the index.
      CHECK(query(condition) == query("not not (" + condition + ")"));
    }
  }
}

}  // namespace tabard::test
