// libyaml reads content only where yaml-cpp, the authority, would give the same records at the same places.
#include "base/text.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/yaml_trees.h"

namespace tabard::test {

TEST_CASE("libyaml and yaml-cpp agree on whatever both read", "[unit]") {
  const std::vector<std::string> samples{
      "# c\nitems:\n  - id: épée  # c\n    name: \"a \\\"b\\\" \\u00e9\"\n    tags: [a, 'b c', {k: v}]\n    none:\n  - "
      "id: ~\n",
      "- &base {a: 1, b: null}\n- <<: *base\n  c: |\n    one\n      two\n\n  d: >-\n    x\n    y\n- - 剣\n  -\n- "
      "plain\n  goes on\n",
      "---\na: !type:Heal {n: 1}\nb: !!str 5\nc: &x\n  - 'two\n    lines'\nd: *x\n...\n---\n? k\n: v\n",
      "{a: [1, 2,],\r\n b: {c: , d: \"x\"},\r\n e: -1}\r\n"};
  const std::vector<std::string> damage{
      "",    " ", "  ",   "\n",       "\n  ",         "- ", ": ", ":", ",", "#", " #", "\"", "'",  "[", "]",
      "{",   "}", "&a ",  "*a",       "!t ",          "!",  "|",  ">", "+", "?", "? ", "\t", "\\", "é", "~",
      "---", "%", "\r\n", "\xC2\x85", "\xE2\x80\xA8", "2"};
  Random random(3);
  int compared = 0;
  for (int round = 0; round < 20000; ++round) {
    std::string text = random.among(samples);
    for (int left = random.between(0, 3); left > 0; --left)
      text.replace(random.bits() % text.size(), static_cast<std::size_t>(random.between(0, 2)), random.among(damage));
    if (find_invalid_utf8(text) != npos) continue;
    const YamlTrees trees = read_both_ways(text);
    if (!trees.by_libyaml || !trees.by_yaml_cpp) continue;
    ++compared;
    INFO(text);
    REQUIRE(*trees.by_libyaml == *trees.by_yaml_cpp);
  }
  CHECK(compared > 2000);
}

TEST_CASE("the plain parser reads only what libyaml does, and reads it alike", "[unit]") {
  const std::vector<std::string> samples{
      "# c\nitems:\n  - id: épée  # c\n    name: \"a b\"\n    tags: [a, 'b c', {k: v}, []]\n    none:\n\n  - id: ~\n",
      "---\n- type: a:b\n  list:\n  - -1\n  -\n  - - x#y\n    - z\n  'k' : !type:Heal\n    n: 1\n  e: !t\n",
      "- !t {}\n-   a: !t 5\n    b: x\n",
      "a:\r\n  b:\r\n    c\r\n  d: !t\r\n  - 1\r\n  <<: {x: .5, \"y\": null}\r\ne:\r\n  [1, 2,]\r\n",
      "a: b\nc:\n- d\n",
      "a:\n  !t\n  b: 1\nc:\n-\n  !t\n  - 2\nd:\n  !t\ne:\n  !t x\n"};
  const std::vector<std::string> damage{
      "",     "",    " ", "  ", "\n",  "\n  ", "\n    ", "\n- ", "- ",       "-",        ": ",
      ":",    ",",   "#", " #", "\"",  "'",    "[",      "]",    "{",        "}",        "&a",
      "*",    "!t ", "!", "|",  ">",   "?",    "? ",     "\t",   "\\",       "é",        "~",
      "---",  "%",   "@", "x",  "x: ", "...",  "\n--- ", "\r\n", "\xC2\x85", "\xC2\xA0", "\xE2\x80\xA8",
      "\x7F", "''"};
  Random random(5);
  int compared = 0;
  for (int round = 0; round < rounds(40000); ++round) {
    std::string text = random.among(samples);
    for (int left = random.between(0, 3); left > 0; --left)
      text.replace(random.bits() % text.size(), static_cast<std::size_t>(random.between(0, 2)), random.among(damage));
    // A file's text has no lone carriage return.
    text = replace_all(replace_all(replace_all(text + "\n", "\r\n", "\x01"), "\r", "\n"), "\x01", "\r\n");
    if (find_invalid_utf8(text) != npos) continue;
    const EventTrees trees = read_plainly_and_by_libyaml(text);
    if (!trees.plain) continue;
    ++compared;
    INFO(text);
    REQUIRE(*trees.plain == trees.by_libyaml.value_or("refused"));
  }
  CHECK(compared > 10000);
}

TEST_CASE("what libyaml refuses is still read, once, and is not edited", "[unit]") {
  Sandbox sandbox;
  sandbox.write("tabard.yaml",
                "tables: {t: {from: t.yaml, key: id, fields: {id: string, n: int}}}\nrules: {r: {for: t, require: n < "
                "5, fix: {n: 1}}}");
  for (const std::string odd : {"&x.y b", "b\xC2\x85", "b\x01"}) {
    const std::string text = "- {id: a, n: 9}\n- id: " + odd + "\n  n: 2\n";
    CHECK(sandbox.write("t.yaml", text).eval("sum(x.n for x in t)") == "11");
    CHECK(contains(sandbox.run("check --fix").out, "not fixed: the file has a form of syntax"));
    CHECK(sandbox.read("t.yaml") == text);
  }
}

}  // namespace tabard::test
