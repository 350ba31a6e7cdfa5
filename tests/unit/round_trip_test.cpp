// Random schemas and records, written in each format, must build to the same bytes and dump as they were meant.
#include "base/numbers.h"
#include "base/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

struct Cell {
  // Empty where it is absent.
  std::vector<std::string> texts;
  std::string json;
};

std::string json_string(const std::string& text) {
  return '"' + replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n") + '"';
}
std::string xml_text(const std::string& text) {
  return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), "\"", "&quot;");
}

Cell plain_cell(const std::string& type, int rows, int spread, Random& random) {
  const auto number = [](const std::string& text) { return Cell{{text}, text}; };
  const auto text = [](const std::string& value) { return Cell{{value}, json_string(value)}; };
  if (type == "int") return number(std::to_string(static_cast<std::int64_t>(random.bits()) >> spread));
  if (type == "u64") return number(std::to_string(random.bits() >> spread));
  if (type == "i8") return number(std::to_string(random.between(-128, 127)));
  if (type == "u16") return number(random.among({"0", "7", "65535"}));
  if (type == "real") return number(exact_text(random.between(-99999, 99999) / (spread % 2 == 0 ? 100.0 : 7.0)));
  if (type == "bool") return number(random.among({"true", "false"}));
  if (type == "colour") return text(random.among({"red", "green", "blue"}));
  if (type == "dice") return text(random.among({"2d6+1", "d20", "2-4"}));
  if (type == "ref<things>") return text("k" + std::to_string(random.between(0, rows - 1)));
  return text(
      random.among({"no", "010", "null", "a, b", "say \"hi\"", "<&>", "two\nlines", "ünï 剣", "# x", "back\\slash"}) +
      (random.one_in(2) ? "" : std::to_string(random.bits() % 50)));
}

struct Content {
  std::string schema, xml = "<things>\n", yaml, json = "[\n", csv = "id", dump = "{\"things\": [";

  explicit Content(Random& random) {
    const int rows = random.between(1, 40);
    std::vector<std::tuple<std::string, std::string, int>> fields;
    schema =
        "enums: {colour: {red: -1, green: 4, blue: 9}}\ntables:\n  things:\n    from: data.*\n    key: id\n    "
        "fields:\n      id: string\n";
    for (int i = random.between(1, 8); i > 0; --i) {
      const std::string type =
          random.among({"int", "u64", "i8", "u16", "real", "bool", "colour", "dice", "ref<things>", "string"});
      const std::string wrapper = random.among({"", "", "optional", "list"});
      const std::string name = "f" + std::to_string(fields.size());
      schema += "      " + name + ": {type: '" + (wrapper.empty() ? type : wrapper + "<" + type + ">") +
                (wrapper == "list" ? "', split: '|'}\n" : "'}\n");
      csv += "," + name;
      fields.emplace_back(type, wrapper, random.between(0, 63));
    }
    for (int row = 0; row < rows; ++row) {
      const std::string id = "k" + std::to_string(row);
      std::string attributes, elements, members = "{\"id\": \"" + id + "\"";
      yaml += "- id: " + id + "\n";
      csv += "\n" + id;
      dump += (row > 0 ? ", " : "") + members;
      for (std::size_t i = 0; i < fields.size(); ++i) {
        const auto& [type, wrapper, spread] = fields[i];
        const std::string name = "f" + std::to_string(i);
        std::vector<std::string> texts, values;
        for (int n = wrapper.empty() ? 1 : random.between(0, wrapper == "list" ? 3 : 1); n > 0; --n) {
          const Cell cell = plain_cell(type, rows, spread, random);
          texts.push_back(cell.texts[0]);
          values.push_back(cell.json);
          (wrapper != "list" && random.one_in(2)
               ? attributes.append(" " + name + "=\"" + xml_text(texts.back()) + "\"")
               : elements.append("<" + name + ">" + xml_text(texts.back()) + "</" + name + ">"));
        }
        const std::string value = wrapper == "list" ? "[" + join(values, ", ") + "]"
                                  : values.empty()  ? "null"
                                                    : values[0];
        yaml += "  " + name + ": " + value + "\n";
        members += ", \"" + name + "\": " + value;
        dump += ", \"" + name + "\": " + value;
        csv += ",\"" + replace_all(join(texts, "|"), "\"", "\"\"") + "\"";
      }
      xml += "<thing id=\"" + id + "\"" + attributes + ">" + elements + "</thing>\n";
      json += members + "},\n";
      dump += "}";
    }
    xml += "</things>\n";
    json += "]\n";
    dump += "]}";
  }
};

}  // namespace

TEST_CASE("every format builds to the same bytes, and dump returns every value", "[unit]") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const Content content(random);
    std::set<std::string> bundles;
    for (const auto& [name, text] : {std::pair{"data.xml", content.xml},
                                     {"data.yaml", content.yaml},
                                     {"data.json", content.json},
                                     {"data.csv", content.csv}}) {
      Sandbox sandbox;
      const Run build = sandbox.write("tabard.yaml", content.schema)
                            .write(name, text)
                            .run("build -o out.tbd --jobs " + std::to_string(random.between(1, 4)));
      INFO("seed " << seed << "\n" << content.schema << text << build.all);
      REQUIRE(build.exit == 0);
      REQUIRE(is_same_json(sandbox.run("dump out.tbd").out, content.dump));
      bundles.insert(sandbox.read("out.tbd"));
    }
    REQUIRE(bundles.size() == 1);
  }
}

}  // namespace tabard::test
