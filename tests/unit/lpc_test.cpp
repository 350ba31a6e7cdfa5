// Random LPC programs, whose weapons' figures the generator works out for itself.
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

constexpr std::string_view project = R"(tables:
  weapons:
    from: {files: "**/*.c", records: weapon}
    key: id
    fields: {id: string, wc: {type: int, from: [set_wc, SetClass, set/wc, SetProp/P_WC]}})";

// Spells numbers in roundabout ways, and keeps the definitions that those need.
class Program {
 public:
  explicit Program(Random& random) : random_(random) {}

  std::string spell(int value, int depth) {
    const int part = random_.between(1, 9);
    std::string name = "N" + std::to_string(++names_);
    switch (depth == 0 ? 0 : random_.between(0, 6)) {
      case 1: return "(" + spell(value - part, depth - 1) + " + " + spell(part, depth - 1) + ")";
      case 2: return "(" + spell(value * part, depth - 1) + " / " + spell(part, depth - 1) + ")";
      case 3: {
        const std::string body = spell(value, depth - 1);
        definitions() += "#define " + name + " " + body + "\n";
        return name;
      }
      case 4:
        definitions() += "#define " + name + "(a, b) ((a) - \\\n (b))\n";
        return name + "(" + spell(value + part, depth - 1) + ", " + spell(part, depth - 1) + ")";
      case 5:
        definitions() += "#ifdef NEVER\n#define " + name + " 999\n#else\n#define " + name + " (" +
                         std::to_string(value) + ")\n#endif\n";
        return name;
      default: return "(" + std::to_string(value) + random_.among({")", " /* 7; */)"});
    }
  }

  std::string file(int value) {
    std::string figure = spell(value, 3);
    std::string body;
    if (random_.one_in(2)) {
      body = "int n; n = 1; n = " + figure + ";\n";
      figure = "n";
    }
    const bool is_clone = random_.one_in(2);
    if (is_clone) body += "w = " + random_.among({"clone_object", "new"}) + "(\"/obj/weapon\");\nw->";
    body += random_.among({"set_wc(", "SetClass(", "set(\"wc\", ", "SetProp(P_WC, "}) + figure + ");\n";
    return "#include <all.h>\n" + own_ + (is_clone ? "" : "inherit \"/obj/weapon\";\n") + "void " +
           random_.among({"create", "reset", "create_weapon", "mudlib_setup"}) + "() {\n" + body + "}\n";
  }

  const std::string& header() const { return header_; }

 private:
  std::string& definitions() { return random_.one_in(2) ? header_ : own_; }

  Random& random_;
  std::string header_, own_;
  int names_ = 0;
};

}  // namespace

TEST_CASE("an LPC figure is read through macros, headers and variables", "[unit]") {
  Random random(15);
  for (int round = 0; round < rounds(300); ++round) {
    Program program(random);
    const int value = random.between(2, 60);
    const std::string text = program.file(value);
    Sandbox sandbox;
    sandbox.write("tabard.yaml", project).write("d/axe.c", text).write("include/all.h", program.header());
    INFO(program.header() << text);
    REQUIRE(sandbox.eval("[w.wc for w in weapons]") == "[" + std::to_string(value) + "]");
  }
}

TEST_CASE("damaged LPC gives findings or records, and never stops the program", "[unit]") {
  Random random(16);
  const std::vector<std::string> scraps{"(",
                                        ")",
                                        "{",
                                        "}",
                                        ";",
                                        "=",
                                        "->",
                                        "[",
                                        "]",
                                        ",",
                                        "\"",
                                        "N1",
                                        "N2",
                                        "if ",
                                        "else ",
                                        "case 1:",
                                        "for(",
                                        "new(",
                                        "\n#define N1 N2 N1\n",
                                        "\n#include <all.h>\n"};
  for (int round = 0; round < rounds(300); ++round) {
    Program program(random);
    std::string text = program.file(9);
    std::string header = program.header() + "\n";
    for (int slips = random.between(1, 6); slips > 0; --slips) {
      std::string& target = random.one_in(4) ? header : text;
      target.replace(random.bits() % target.size(), random.bits() % 4, random.among(scraps));
    }
    Sandbox sandbox;
    sandbox.write("tabard.yaml", project).write("d/axe.c", text).write("include/all.h", header);
    INFO(header << text);
    REQUIRE(sandbox.run("check").exit <= 1);
  }
}

}  // namespace tabard::test
