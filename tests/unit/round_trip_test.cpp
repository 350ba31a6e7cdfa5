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
  if (type == "ref<spares|things>")
    return random.one_in(2) ? text("k" + std::to_string(random.between(0, rows - 1)))
                            : number(random.among({"4", "5"}));
  return text(
      random.among({"no", "010", "null", "a, b", "say \"hi\"", "<&>", "two\nlines", "ünï 剣", "# x", "back\\slash"}) +
      (random.one_in(2) ? "" : std::to_string(random.bits() % 50)));
}

struct RandomField {
  std::string name, type, wrapper;
  // Empty for a shared field.
  std::string variant;
  int spread;

  std::string declaration() const {
    return name + ": {type: '" + (wrapper.empty() ? type : wrapper + "<" + type + ">") +
           (wrapper == "list" ? "', split: '/'}" : "'}");
  }
};

struct Content {
  std::string schema, xml = "<things>\n", yaml, json = "[\n", csv = "id",
                      dump = R"({"spares": [{"n": 4}, {"n": 5}], "things": [)";
  std::vector<std::string> variants;
  std::vector<RandomField> fields;

  explicit Content(Random& random) {
    for (int i = random.one_in(2) ? random.between(1, 4) : 0; i > 0; --i) variants.push_back("v" + std::to_string(i));
    for (int i = random.between(1, 8); i > 0; --i) {
      fields.push_back({"f" + std::to_string(fields.size()),
                        random.among({"int", "u64", "i8", "u16", "real", "bool", "colour", "dice", "ref<things>",
                                      "ref<spares|things>", "string"}),
                        random.among({"", "", "optional", "list"}),
                        variants.empty() || random.one_in(3) ? "" : random.among(variants), random.between(0, 63)});
      csv += "," + fields.back().name;
    }
    if (!variants.empty()) csv += ",sort";
    declare();
    const int rows = random.between(1, 40);
    for (int row = 0; row < rows; ++row) add_row(row, rows, random);
    xml += "</things>\n";
    json += "]\n";
    dump += "]}";
  }

  std::string declarations(const std::string& variant) const {
    std::vector<std::string> all;
    if (variant.empty()) all.emplace_back("id: string");
    for (const RandomField& field : fields) {
      if (field.variant == variant) all.push_back(field.declaration());
    }
    return "fields: {" + join(all, ", ") + "}";
  }

  void declare() {
    schema =
        "enums: {colour: {red: -1, green: 4, blue: 9}}\ntables:\n  spares: {from: spares.csv, key: n, fields: {n: "
        "u8}}\n"
        "  things:\n    from: data.*\n    key: id\n    " +
        declarations("") + "\n";
    if (!variants.empty()) schema += "    by: sort\n    variants:\n";
    for (const std::string& variant : variants) schema += "      " + variant + ": {" + declarations(variant) + "}\n";
  }

  void add_row(int row, int rows, Random& random) {
    const std::string id = "k" + std::to_string(row);
    const std::string variant = variants.empty() ? "" : random.among(variants);
    std::string attributes, elements, members = "\"id\": \"" + id + "\"";
    std::string shared = members;
    std::vector<std::string> own;
    yaml += "- id: " + id + "\n";
    csv += "\n" + id;
    for (const auto& [name, type, wrapper, owner, spread] : fields) {
      csv += ",";
      if (!owner.empty() && owner != variant) continue;
      std::vector<std::string> texts, values;
      for (int n = wrapper.empty() ? 1 : random.between(0, wrapper == "list" ? 3 : 1); n > 0; --n) {
        const Cell cell = plain_cell(type, rows, spread, random);
        texts.push_back(cell.texts[0]);
        values.push_back(cell.json);
        if (wrapper != "list" && random.one_in(2)) {
          attributes += " " + name + "=\"" + xml_text(texts.back()) + "\"";
        } else {
          elements += "<" + name + ">" + xml_text(texts.back()) + "</" + name + ">";
        }
      }
      if (values.empty() && wrapper != "list") values.emplace_back("null");
      const std::string entry = "\"" + name + "\": " + (wrapper == "list" ? "[" + join(values, ", ") + "]" : values[0]);
      yaml += "  " + entry + "\n";
      members += ", " + entry;
      if (owner.empty()) {
        shared += ", " + entry;
      } else {
        own.push_back(entry);
      }
      csv += "\"" + replace_all(join(texts, "/"), "\"", "\"\"") + "\"";
    }
    if (!variant.empty()) {
      const std::string entry = R"("sort": ")" + variant + "\"";
      attributes += " sort=\"" + variant + "\"";
      yaml += "  " + entry + "\n";
      members += ", " + entry;
      csv += "," + variant;
      shared = entry + ", " + shared + ", \"" + variant + "\": {" + join(own, ", ") + "}";
    }
    xml += "<thing id=\"" + id + "\"" + attributes + ">" + elements + "</thing>\n";
    json += "{" + members + "},\n";
    dump += (row > 0 ? ", {" : "{") + shared + "}";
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
                            .write("spares.csv", "n\n4\n5\n")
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
