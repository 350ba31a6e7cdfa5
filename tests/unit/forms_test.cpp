// The forms of docs/formats.md, each of which must read as the clean file does.
#include "base/text.h"
#include "source/encoding.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

struct Form {
  std::string name, file, bytes, options;
};

std::string in(const std::string& encoding, const std::string& text, const std::string& mark = "") {
  return encode(text, {encoding, mark}).value();
}

Run build(const Form& form, Sandbox& sandbox) {
  sandbox.write("tabard.yaml", "tables: {items: {from: {files: '**/items*'" + form.options +
                                   "}, fields: {id: string, unit_price: real}}}");
  return sandbox.write(form.file, form.bytes).run("build -o out.tbd --format concise");
}

}  // namespace

TEST_CASE("files read as people save them", "[unit]") {
  const std::string csv = "id,unit_price\népée,2.5\naxe,10\n";
  const std::string yaml = "- id: épée\n  unit_price: 2.5\n- id: axe\n  unit_price: 10\n";
  const std::string xml =
      "<items>\n<item id=\"épée\" unit_price=\"2.5\"/>\n<item id=\"axe\"><unit_price>10</unit_price></item>\n</items>";
  const std::string json = "[{\"id\": \"épée\", \"unit_price\": 2.5},\n{\"id\": \"axe\", \"unit_price\": 10}]";
  const std::string toml = "[[items]]\nid = 'épée'\nunit_price = 2.5\n[[items]]\nid = \"axe\"\nunit_price = 1_0\n";
  const std::string ini =
      "[a]\nid = épée\nunit_price = 2.5 ; each\n\n[b]\nid: \"axe\"\nunit_price=\xC2\xA0"
      "10\n";
  const std::string json5 = "[{id: 'épée', unit_price: +2.5}, // x\n{id: 'a\\\nxe', unit_price: 10.},]\n";
  const std::string unity =
      "%YAML 1.1\n--- !u!114 &1\nMonoBehaviour:\n  id: épée\n  unit_price: 2.5\n--- !u!114 &2 "
      "stripped\nMonoBehaviour:\n"
      "  m_Name: x\n--- !u!114 &3\nMonoBehaviour:\n  id: axe\n  unit_price: 10\n";
  const std::string godot =
      "[gd_resource format=3]\n[sub_resource id=1]\nid = \"épée\" ; x\nunit_price = 2.5\n[resource]\n"
      "all = [SubResource(1), {\n\"id\": &\"axe\", \"unit_price\": 1e+01}]\n";
  std::vector<Form> forms{
      {"relaxed JSON", "items.json", "# x\n[{id: épée\nunit_price: 2.5f} {id: axe, unit_price: 10}],",
       ", relaxed: true"},
      {"semicolons and decimal commas", "items.csv", "id;unit_price\népée;2,5\naxe;10\n"},
      {"tabs", "items.tsv", "id\tunit_price\népée\t2,5\naxe\t10"},
      {"a sep= line", "items.csv", "sep=|\nid|unit_price\népée|2.5\naxe|10\n"},
      {"title rows", "items.csv", "Prices, as of May;\n;\nid;unit_price\népée;2.5\naxe;10\n"},
      {"empty rows and columns", "items.csv", "id,unit_price,,\n,,,\népée,2.5,,\n\naxe,10,,\n,,,\n"},
      {"padded cells", "items.csv", " id , unit_price\n épée\xC2\xA0, 2.5 \n \"axe\" ,10\n"},
      {"loose headers, with a line break", "items.csv", "ID,\"Unit\nPrice\"\népée,2.5\naxe,10\n"},
      {"no header", "items.csv", "épée,x,2.5\naxe,y,10\n", ", columns: [id, '', unit_price]"},
      {"comment rows", "items.csv", "// a \"note\nid,unit_price\népée,2.5\n// gone,1\naxe,10\n", ", comment: //"},
      {"a named encoding", "items.csv", in("cp850", csv), ", encoding: cp850"},
      {"a declared encoding", "items.xml", in("iso-8859-1", "<?xml version='1.0' encoding='ISO-8859-1'?>" + xml)},
      {"comments, CDATA and references", "items.xml",
       "<items xmlns='x'><item id='&#233;p&#xE9;e' unit_price='2.5'/><item><id><![CDATA[axe]]></id><unit_price>\n1<!-- "
       "-->0\n</unit_price></item></items>"},
      {"anchors and merge keys", "items.yaml",
       "base: &b {unit_price: 2.5}\nitems:\n- {<<: *b, id: épée}\n- {<<: [*b], id: axe, unit_price: 10}"},
      {"several documents", "items.yaml",
       "%YAML 1.2\n---\n- {id: épée, unit_price: 2.5}\n...\n---\n- {id: axe, unit_price: 10}\n---\n"},
      {"comments and trailing commas", "items.json",
       "// x\n[{\"id\": \"\\u00e9pée\", /* y */ \"unit_price\": 2.5,}, {\"id\": \"axe\", \"unit_price\": 1e1},]"}};
  const std::vector<Form> plain{
      {"", "items.csv", csv},     {"", "items.yaml", yaml},   {"", "items.xml", xml},
      {"", "items.json", json},   {"", "items.toml", toml},   {"", "items.ini", ini},
      {"", "items.json5", json5}, {"", "items.asset", unity}, {"", "items.tres", godot, ", records: all"}};
  for (const auto& [name, file, text, options] : plain) {
    forms.insert(forms.end(), {{"a byte order mark", file, "\xEF\xBB\xBF" + text, options},
                               {"UTF-16", file, in("UTF-16LE", text, "\xFF\xFE"), options},
                               {"unmarked UTF-16", file, in("UTF-16BE", text), options},
                               {"CRLF", file, replace_all(text, "\n", "\r\n"), options},
                               {"CR", file, replace_all(text, "\n", "\r"), options},
                               {"windows-1252", file, in("windows-1252", text), options}});
  }
  Sandbox clean;
  REQUIRE(build({"", "items.csv", csv}, clean).exit == 0);
  for (const Form& form : forms) {
    Sandbox sandbox;
    for (const char* clutter : {"items.csv~", "items.csv.bak", ".git/items.csv"}) sandbox.write(clutter, "\"");
    const Run run = build(form, sandbox);
    INFO(form.name << " in " << form.file << "\n" << run.all);
    CHECK(contains(run.out, form.name == "windows-1252" ? ": 1 warning.\n" : "no findings"));
    CHECK((sandbox.read("out.tbd") == clean.read("out.tbd")));
  }
}

TEST_CASE("a number with a thousands separator is never taken for another", "[unit]") {
  for (const char* text :
       {"id;unit_price\na;1,200\n", "id;unit_price\na;1.200\n", "id;unit_price\na;1.200\nb;2,5\n",
        "id;unit_price\na;1,200\nb;2.5\n", "id,unit_price\na,\"1,200\"\n", "id,unit_price\na,1,200\n",
        "id,unit_price,\na,1,200\n", "id;unit_price\na;1.200,5\n", "id;unit_price\na;1 200\n"}) {
    Sandbox sandbox;
    INFO(text);
    CHECK(build({"", "items.csv", text}, sandbox).exit == 1);
  }
}

TEST_CASE("nesting and spans past their limits are refused by name", "[unit]") {
  const auto repeated = [](const std::string& text) { return join(std::vector<std::string>(100'000, text), ""); };
  for (const auto& [file, text] : {std::pair{"items.xml", repeated("<a>") + repeated("</a>")},
                                   {"items.json", repeated("[")},
                                   {"items.json5", repeated("[")},
                                   {"items.toml", repeated("a.") + "a = 1"},
                                   {"items.tres", "[gd_resource]\n[resource]\na = " + repeated("[")},
                                   {"items.asset", "--- !u!114 &1\nMonoBehaviour:\n  a: " + repeated("[")},
                                   {"items.yaml", repeated("[")},
                                   {"items.yaml", repeated("- ")}}) {
    Sandbox sandbox;
    CHECK(contains(build({"", file, text}, sandbox).out, "nesting is past the limit of 200 levels"));
  }
  Sandbox sandbox;
  sandbox.write("tabard.yaml", "tables: {t: {from: t.csv, key: id, span: [a, b], fields: {id: int}}}")
      .write("t.csv", "a,b\n0,1000000\n");
  CHECK(contains(sandbox.run("check").out, "limit of 1,000,000 records"));
}

TEST_CASE("a fix keeps the file's encoding and line ends", "[unit]") {
  for (const auto& [encoding, mark] :
       {std::pair{"UTF-16BE", "\xFE\xFF"}, {"windows-1252", ""}, {"UTF-8", "\xEF\xBB\xBF"}}) {
    Sandbox sandbox;
    sandbox.write(
        "tabard.yaml",
        "tables: {t: {from: t.csv, fields: {id: string, n: int}}}\nrules: {r: {for: t, require: n < 5, fix: {n: 4}}}");
    CHECK(sandbox.write("t.csv", in(encoding, "id,n\ré, 100 \r\nü,2", mark)).run("check --fix").exit == 0);
    CHECK((sandbox.read("t.csv") == in(encoding, "id,n\ré, 4 \r\nü,2", mark)));
  }
}

}  // namespace tabard::test
