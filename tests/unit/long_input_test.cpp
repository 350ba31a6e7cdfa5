// Inputs that are too long to be cases, or not text enough.
#include "base/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

Sandbox& write_chain(Sandbox& sandbox, int length, const std::string& up_of_last) {
  std::string rows = "id,up\n";
  for (int id = length; id > 0; --id) rows += std::to_string(id) + "," + std::to_string(id - 1) + "\n";
  return sandbox.write("t.csv", rows + "0," + up_of_last + "\n")
      .write("tabard.yaml",
             "tables: {t: {from: t.csv, key: id, fields: {id: int, up: optional<ref<t>>,\n"
             "  depth: {type: int, value: if up == null then 0 else up.depth + 1}}}}");
}

}  // namespace

TEST_CASE("a chain of computed fields may be as long as its table, in any order", "[unit]") {
  Sandbox sandbox;
  CHECK(write_chain(sandbox, 20'000, "").findings("check").empty());
  CHECK(sandbox.eval("[t[20000].depth, sum(r.depth for r in t)]") == "[20000, 200010000]");
}

TEST_CASE("a long circle of computed fields is one finding", "[unit]") {
  Sandbox sandbox;
  const std::vector<Found> findings = write_chain(sandbox, 3000, "3000").findings("check");
  REQUIRE(findings.size() == 1);
  CHECK(contains(findings[0].message, "is computed from itself"));
}

TEST_CASE("a file that ends in NULs is refused, though it has a waiver", "[unit]") {
  const std::string extension =
      GENERATE("ftl", "po", "ini", "properties", "toml", "tres", "yaml", "json5", "xml", "csv");
  Sandbox sandbox;
  sandbox.write("t." + extension, "# tabard: allow data/bad-value -- a reason\nid = text" + std::string(8, '\0'))
      .write("tabard.yaml", "tables: {t: {from: {files: t." + extension + ", records: '*'}, fields: {id: string}}}");
  const std::vector<Found> findings = sandbox.findings("check");
  INFO(extension);
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].rule == "syntax/encoding");
}

TEST_CASE("a NUL in LPC is a fault only where the file sets up what is wanted", "[unit]") {
  const std::string rest =
      "\n// tabard: allow data/bad-value -- a reason\nvoid create() { set_name(\"axe\"); }" + std::string(8, '\0');
  Sandbox sandbox;
  sandbox.write("axe.c", "inherit WEAPON;" + rest)
      .write("hall.c", "inherit ROOM;" + rest)
      .write("tabard.yaml", "tables: {t: {from: {files: '*.c', records: weapon}, fields: {set_name: string}}}");
  const std::vector<Found> findings = sandbox.findings("check");
  REQUIRE(findings.size() == 1);
  CHECK((findings[0].rule == "syntax/encoding" && findings[0].file == "axe.c"));
}

TEST_CASE("a header of many dots is past the limit on nesting", "[unit]") {
  Sandbox sandbox;
  sandbox.write("t.csv", "id,a" + replace_all(std::string(100'000, '.'), ".", ".a") + "\nx,1\n")
      .write(
          "tabard.yaml",
          "types: {n: {fields: {a: optional<n>}}}\ntables: {t: {from: t.csv, fields: {id: string, a: optional<n>}}}");
  CHECK(sandbox.findings("check").at(0).rule == "syntax/limit");
}

TEST_CASE("a transposed CSV file is past the limit on cells", "[unit]") {
  const std::string row = "name" + replace_all(std::string(10'000, ','), ",", ",1") + "\n";
  Sandbox sandbox;
  sandbox.write("t.csv", replace_all(std::string(501, '.'), ".", row))
      .write("tabard.yaml", "tables: {t: {from: {files: t.csv, transpose: true}, fields: {name: list<int>}}}");
  CHECK(contains(sandbox.findings("check").at(0).message, "5,000,000 cells"));
}

TEST_CASE("entities that double are past the limit on expansion", "[unit]") {
  std::string text = "<!DOCTYPE r [<!ENTITY e0 'ha'>";
  for (int i = 1; i < 40; ++i)
    text += replace_all("<!ENTITY e" + std::to_string(i) + " '&e#;&e#;'>", "#", std::to_string(i - 1));
  Sandbox sandbox;
  sandbox.write("t.xml", text + "]><r><i v='&e39;'/></r>")
      .write("tabard.yaml", "tables: {t: {from: t.xml, fields: {v: string}}}");
  CHECK(sandbox.findings("check").at(0).rule == "syntax/limit");
}

}  // namespace tabard::test
