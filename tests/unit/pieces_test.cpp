// Reading a file in pieces on several threads must give what reading it whole does, however it is damaged.
#include "base/text.h"
#include "driver/compilation.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

constexpr std::string_view schema = R"(tables:
  a: {from: [{files: data.xml, records: all/as/a}, data.json, data.csv, data.yaml], key: id, fields: {id: int, name: string, next: optional<ref<a>>}}
  b: {from: [{files: data.xml, records: all/bs/b}, data.json, data.yaml], optional: true, fields: {id: int, name: string}}
rules:
  short: {for: a, require: len(name) < 12, at: name, severity: warning})";

// The findings with their positions, and then the bundle.
std::string outcome(Sandbox& sandbox, const LoadOptions& options) {
  Compilation compilation(sandbox.files(), options);
  REQUIRE(compilation.read_schema({"/project", "/project/tabard.yaml"}));
  compilation.load();
  compilation.check();
  const bool can_be_bundled = compilation.can_be_bundled();
  const std::string findings =
      write_json({compilation.findings(), compilation.sources(), "/project", compilation.summary()});
  return findings + (can_be_bundled ? compilation.build({})->head : "");
}

std::string yaml_sample(Random& random) {
  const std::string indent = random.among({"", "  "});
  const bool is_bare_list = random.one_in(4);
  std::string text = random.among({"", "---\n", "# tabard: 1\n"});
  for (const std::string table : {"a", "other", "b"}) {
    text += is_bare_list ? "" : table + random.among({":\n", ": # note\n\n"});
    for (int i = 0; i < 20; ++i) {
      const std::string name = random.among({"x", "", "~", "'a: b'", "a & b", "|+\n@    - id: 9\n\n",
                                             ">\n@    one\n@    two", "\"two\n@    lines\"", "plain\n@    - goes on"});
      const std::string id = std::to_string(i);
      text += replace_all(random.one_in(9) ? "@- {id: " + id + ",\n@  name: x}\n# - id: 0\n"
                                           : "@- id: " + id + "\n@  name: " + name + "\n",
                          "@", indent);
    }
    if (is_bare_list) break;
  }
  return text;
}

std::string sample(const std::string& format, Random& random) {
  if (format == "yaml") return yaml_sample(random);
  const auto in_format = [&](const std::string& xml, const std::string& json, const std::string& csv) {
    if (format == "csv") return csv;
    return format == "xml" ? xml : json;
  };
  std::string text = in_format("<?xml version=\"1.0\"?>\n<all>\n", "{", "Title\nid,name\n");
  for (const std::string table : {"a", "b"}) {
    if (format == "csv" && table == "b") break;
    text += in_format("<" + table + "s>\n", "\"" + table + "\": [\n", "");
    for (int i = 0; i < 30; ++i) {
      const std::string id = std::to_string(i);
      if (format == "xml") {
        text += random.one_in(9) ? "<!-- <a id=\"0\"/>\n<b/> -->\n" : "";
        text += "<" + table + " id=\"" + id + "\"><name>" +
                random.among({"x", "a &amp; b", "<![CDATA[<a id='1'>]]>", "1<!-- <a> -->2"}) + "</name></" + table +
                ">\n";
      } else if (format == "json") {
        text += (random.one_in(9) ? "/* },{\"id\": 0 */" : "") +
                ("{\"id\": " + id + ", \"name\": \"" + random.among({"x", R"(},{\"id\")", "\\u00e9"}) + "\"},\n");
      } else {
        text += id + "," + random.among({"x", "\"two\n9,lines\"", R"("a ""b""")", "5\" nail"}) + "\n";
      }
    }
    text += in_format("</" + table + "s>\n", "],\n", "");
  }
  return text + in_format("</all>\n", "}\n", "");
}

}  // namespace

TEST_CASE("pieces give the findings and bytes of the whole", "[unit]") {
  Random random(11);
  for (int round = 0; round < 1600; ++round) {
    const std::string format = random.among({"xml", "json", "csv", "yaml"});
    std::string text = sample(format, random);
    for (int damage = random.between(0, 2); damage > 0; --damage) {
      const std::size_t at =
          random.one_in(2) ? random.bits() % text.size() : text.find('\n', random.bits() % text.size()) + 1;
      text.replace(at, static_cast<std::size_t>(random.between(0, 3)),
                   format == "yaml" ? random.among({"", "\"", "'", "[", "{", "\t", " ", "- ", "\na:\n", "\nb:\n",
                                                    "\n---\n", "&n ", "*n", "|", "\r\n", "\n- \n"})
                                    : random.among({"", "\"", "<", "<!--", "stray", "</as><as>", "</all><all>",
                                                    "</as></all><all><as>", "&", "],\"a\":[", ",", "\r\n"}));
    }
    Sandbox sandbox;
    sandbox.write("tabard.yaml", schema).write("data." + format, text);
    INFO(text);
    REQUIRE(outcome(sandbox, {3, static_cast<std::size_t>(random.between(20, 200))}) == outcome(sandbox, {1, 0}));
  }
}

TEST_CASE("findings on records whose keys are references do not depend on the threads", "[unit]") {
  Sandbox sandbox;
  sandbox.write("tabard.yaml", R"(tables:
  a: {from: ids.csv, key: id, fields: {id: string}}
  b: {from: ids.csv, key: id, fields: {id: ref<a>}}
  c: {from: ids.csv, key: id, fields: {id: ref<b>, other: {type: ref<a>, default: nothing}}})");
  std::string ids = "id\n";
  for (int i = 0; i < 2000; ++i) ids += "k" + std::to_string(i) + "\n";
  const std::string alone = outcome(sandbox.write("ids.csv", ids), {1, 0});
  CHECK(contains(alone, R"("key": "k1999")"));
  for (int round = 0; round < 3; ++round) CHECK((outcome(sandbox, {3, 0}) == alone));
}

TEST_CASE("the quick search finds what the plain one does", "[unit]") {
  Random random(5);
  for (int round = 0; round < 2000; ++round) {
    std::string text(static_cast<std::size_t>(random.between(1, 900)), ' ');
    for (int left = random.between(0, 4); left > 0; --left)
      text.insert(random.bits() % text.size(), random.among({"tabard:", "tabard", "abard:"}));
    const std::size_t from = random.bits() % 300;
    REQUIRE(find_rare(text, "tabard:", from) == text.find("tabard:", from));
  }
}

TEST_CASE("a sound file is really read in pieces", "[unit]") {
  const Path records = *Path::parse("all/as/a");
  const SheetOptions sheet;
  for (const auto& [format, text] :
       {std::pair{"xml", R"(<all><as><a id="1"/><a id="2"/><a id="3"/></as></all>)"},
        {"json", R"({"a": [{"id": 1}, {"id": 2}, {"id": 3}]})"},
        {"xml", "<all><as><a><b/><a>x</a></a><a><b/><a>y</a></a><a><b/><a>z</a></a></as></all>"},
        {"yaml", "a:\n  - id: 1\n  - id: 2\n  - id: 3\n"},
        {"csv", "id,name\n1,first one\n2,second one\n3,third\n"}}) {
    SourceSet sources;
    const Request request{"a", std::string_view(format) == "xml" ? &records : nullptr, &sheet};
    const std::vector<PieceReader> pieces =
        cut_into_pieces(*sources.add({"/data", &format_named(format), text}), {&request, 1},
                        [](std::size_t begin) { return begin + 10; });
    int count = 0;
    for (const PieceReader& piece : pieces)
      CHECK_FALSE(piece.read({[&](std::size_t /*request*/, const Node& /*record*/) { ++count; }, [] {}}).failed);
    CHECK(pieces.size() > 1);
    CHECK(count == 3);
  }
}

}  // namespace tabard::test
