// `diff` finds a change exactly when the two dumps hold different records.
#include <set>

#include "base/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

const std::string project = R"(types:
  slot: {fields: {x: optional<int>, inner: optional<list<slot>>}}
tables:
  keyed:
    from: data.json
    key: id
    fields: &fields
      id: string
      note: optional<string>
      tags: optional<list<optional<string>>>
      waves: list<list<int>>
      slots: list<slot>
      main: optional<slot>
      lists: optional<map<list<string>>>
      share: real
      serial: u64
  keyless: {from: data.json, fields: *fields}
)";

// Values that look alike as text.
const std::vector<std::pair<std::string, std::vector<std::string>>> fields{
    {"note", {"null", R"("null")", R"("1")", R"("1.0")", R"x("(none)")x", R"("a, tags: [b]")"}},
    {"tags",
     {"null", "[]", R"(["a, b"])", R"(["a", "b"])", R"(["b", "a"])", "[null]", R"(["null"])", R"(["a", null])"}},
    {"waves", {"[]", "[[]]", "[[1]]", "[[1], []]", "[[], [1]]", "[[1, 1]]", "[[1], [1]]"}},
    {"slots",
     {"[]", "[{}]", "[{}, {}]", R"([{"inner": []}])", R"([{"inner": [{}]}])", R"([{"x": 1}])", R"([{}, {"x": 1}])"}},
    {"main", {"null", "{}", R"({"inner": []})", R"({"x": 0})"}},
    {"lists",
     {"null", "{}", R"({"a": []})", R"({"b": []})", R"({"a.b": ["c"]})", R"({"a": ["c"]})", R"({"a[0]": ["c"]})"}},
    {"share", {"0", "1e-20", "0.3", "0.30000000000000004", "1e22"}},
    {"serial", {"18446744073709551615", "18446744073709551614", "0"}}};

using Records = std::vector<std::vector<std::string>>;

// The first two records are of one table, and the others of the second.
std::string content_of(const Records& records, bool is_reversed) {
  std::vector<std::string> texts;
  for (const std::vector<std::string>& record : records) {
    std::string text = R"({"id": "r)" + std::to_string(std::min<std::size_t>(texts.size(), 2)) + "\"";
    for (std::size_t i = 0; i < fields.size(); ++i) text += ", \"" + fields[i].first + "\": " + record[i];
    texts.push_back(text + "}");
  }
  const auto pair = [&](std::size_t first) {
    return texts[first + (is_reversed ? 1 : 0)] + ", " + texts[first + (is_reversed ? 0 : 1)];
  };
  return R"({"keyed": [)" + pair(0) + R"(], "keyless": [)" + pair(2) + "]}";
}

// `dump` prints a record a line.
std::multiset<std::string> dumped_records(Sandbox& sandbox, const std::string& version) {
  REQUIRE(sandbox.run("build " + version + " -o " + version + ".tbd").exit == 0);
  const std::string dump = replace_all(sandbox.run("dump " + version + ".tbd").out, ",\n", "\n");
  const std::vector<std::string_view> lines = split(dump, "\n");
  return {lines.begin(), lines.end()};
}

}  // namespace

TEST_CASE("diff says \"No changes\" exactly when the dumps hold the same records", "[unit]") {
  int changed = 0;
  for (int seed = 0; seed < rounds(200); ++seed) {
    Random random(seed);
    Records records(4);
    for (std::vector<std::string>& record : records) {
      for (const auto& [name, values] : fields) record.push_back(random.among(values));
    }
    Sandbox sandbox;
    sandbox.write("old/tabard.yaml", project)
        .write("new/tabard.yaml", project)
        .write("old/data.json", content_of(records, false));
    const int field = random.between(0, static_cast<int>(fields.size()) - 1);
    records[random.between(0, 3)][field] = random.among(fields[field].second);
    sandbox.write("new/data.json", content_of(records, random.one_in(2)));
    INFO(sandbox.read("old/data.json") << "\n" << sandbox.read("new/data.json"));
    const bool is_same = dumped_records(sandbox, "old") == dumped_records(sandbox, "new");
    for (const std::string versions : {"old new", "old.tbd new.tbd", "old.tbd new"})
      REQUIRE((sandbox.run("diff " + versions).out == "No changes.\n") == is_same);
    changed += is_same ? 0 : 1;
  }
  CHECK(changed > rounds(200) / 2);
  CHECK(changed < rounds(200));
}

}  // namespace tabard::test
