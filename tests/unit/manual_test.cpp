// The manual and the editors' JSON Schema cover the whole language. tests/manual/ runs their examples.
#include <map>

#include "base/text.h"
#include "check/built_in_functions.h"
#include "cli/command.h"
#include "project/keys.h"
#include "support/catch.h"
#include "support/json.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

struct Place {
  const char* name;
  const keys::List& keys;
  const char* page;
};

const std::vector<Place>& places() {
  static const std::vector<Place> all{{"project", keys::project, "language"},
                                      {"enumeration", keys::enumeration, "language"},
                                      {"member", keys::member, "language"},
                                      {"type", keys::type, "language"},
                                      {"table", keys::table, "language"},
                                      {"by", keys::by, "variants"},
                                      {"variant", keys::variant, "variants"},
                                      {"inherit", keys::inherit, "parents"},
                                      {"source", keys::source, "language"},
                                      {"field", keys::field, "language"},
                                      {"rule", keys::rule, "language"},
                                      {"see", keys::see, "language"},
                                      {"examples", keys::examples, "language"},
                                      {"param", keys::param, "expressions"},
                                      {"argument", keys::argument, "expressions"},
                                      {"function", keys::function, "expressions"},
                                      {"chain", keys::chain, "fights"},
                                      {"tune", keys::tune, "tuning"},
                                      {"waiver", keys::waiver, "ci"},
                                      {"chart", keys::chart, "balance"},
                                      {"guide", keys::guide, "balance"}};
  return all;
}

// The words that the pages set as code.
std::set<std::string> code_words(const std::vector<std::string>& pages) {
  std::set<std::string> words;
  for (const std::string& page : pages) {
    bool is_code = false;
    std::string word;
    for (const char c : Sandbox(root).read("docs/" + page + ".md")) {
      if (is_code && (is_word_character(c) || c == '-')) {
        word += c;
      } else {
        words.insert(std::exchange(word, ""));
      }
      is_code = is_code != (c == '`');
    }
  }
  return words;
}

}  // namespace

TEST_CASE("the manual names every key, function, command and option", "[unit]") {
  for (const Place& place : places()) {
    const std::set<std::string> words = code_words({place.page});
    for (const std::string& key : place.keys) {
      INFO(place.name << ": " << key);
      CHECK(words.contains(key));
    }
  }
  const std::set<std::string> functions = code_words({"expressions"});
  for (const BuiltInFunction& function : built_in_functions()) {
    INFO(function.name);
    CHECK(functions.contains(std::string(function.name)));
  }
  const std::set<std::string> options = code_words({"commands", "ci", "runtime", "balance", "tuning"});
  for (const Command& command : commands()) {
    for (const Option& option : command.options) {
      INFO(command.name << " " << option.name());
      CHECK((options.contains(command.name) && (option.is_positional() || options.contains(option.name()))));
    }
  }
}

TEST_CASE("the editors' JSON Schema has the language's keys, and no others", "[unit]") {
  const YAML::Node schema = parse_json(Sandbox(root).read("schemas/tabard.schema.json"));
  for (const Place& place : places()) {
    std::set<std::string> described;
    for (const auto& entry : (&place == places().data() ? schema : schema["definitions"][place.name])["properties"]) {
      if (entry.second["description"]) described.insert(entry.first.Scalar());
    }
    INFO(place.name);
    CHECK(described == std::set(place.keys.begin(), place.keys.end()));
  }
}

}  // namespace tabard::test
