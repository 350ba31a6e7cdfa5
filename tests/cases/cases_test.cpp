// A case is a text file of sections. `--- path` starts an input file, and `--- path (escaped)` one in which `\xNN` is
// a byte and line breaks are only those written as `\n`. `--- path (from other)` copies a file of the repository.
// `--- $ tabard ...` starts the output of that command, and
// `--- $ cat path` a file as it then is. Its name starts with `fail_` exactly when a command fails.
// Inside a section, a line that starts with `--- ` has a backslash in front.
#include "base/file_finder.h"
#include "base/numbers.h"
#include "base/paths.h"
#include "base/text.h"
#include "diagnostics/built_in.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace tabard::test {
namespace {

std::vector<std::string> case_files() {
  const DiskFileSystem disk;
  return FileFinder(disk).find(root, "tests/cases/**/*.txt");
}

std::string as_section(const std::string& text) {
  return replace_all(replace_all("\n" + text, "\r", "\\r"), "\n--- ", "\n\\--- ").substr(1);
}

std::string unescaped(std::string_view text) {
  const std::string plain = replace_all(replace_all(replace_all(text, "\n", ""), "\\n", "\n"), "\\r", "\r");
  std::string bytes;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    const bool is_byte = plain.compare(at, 2, "\\x") == 0;
    bytes += is_byte ? static_cast<char>(parse_integer("0x" + plain.substr(at + 2, 2)).value_or(0)) : plain[at];
    if (is_byte) at += 3;
  }
  return bytes;
}

// The case as it should read.
std::string replay(const std::string& text, bool& has_failed) {
  Sandbox sandbox;
  const std::string whole = "\n" + text.substr(0, text.size() - 1);
  const std::vector<std::string_view> sections = split(whole, "\n--- ");
  std::string result = std::string(sections[0]) + "\n";
  for (const std::string_view section : std::span(sections).subspan(1)) {
    const std::string title(section.substr(0, section.find('\n')));
    std::string body = section.size() > title.size() ? std::string(section.substr(title.size() + 1)) + "\n" : "";
    if (title.starts_with("$ cat ")) {
      body = as_section(sandbox.read(title.substr(6)));
    } else if (title.starts_with("$ tabard")) {
      const Run run = sandbox.run(title.substr(8));
      body = as_section(run.all) + (run.exit != 0 ? "[exit " + std::to_string(run.exit) + "]\n" : "");
      has_failed = has_failed || run.exit != 0;
    } else if (const std::size_t from = title.find(" (from "); from != npos) {
      sandbox.write(title.substr(0, from), Sandbox(root).read(title.substr(from + 7, title.size() - from - 8)));
    } else if (title.ends_with(" (escaped)")) {
      sandbox.write(title.substr(0, title.find(' ')), unescaped(body));
    } else {
      sandbox.write(title, replace_all("\n" + body, "\n\\--- ", "\n--- ").substr(1));
    }
    result.append("--- ").append(title).append("\n").append(body);
  }
  return result.substr(1);
}

}  // namespace

TEST_CASE("each case gives its expected output", "[cases]") {
  REQUIRE(case_files().size() > 10);
  for (const std::string& path : case_files()) {
    bool has_failed = false;
    const std::string actual = replay(Sandbox(root).read(path), has_failed);
    INFO(path << " should read as follows; `./dev test --rewrite` makes it so.\n" << actual);
    CHECK(matches_file(path, actual));
    CHECK(file_name(path).starts_with("fail_") == has_failed);
  }
}

TEST_CASE("every built-in finding has a case", "[cases]") {
  std::string all;
  for (const std::string& path : case_files()) all += Sandbox(root).read(path);
  for (const BuiltIn* kind : built_in_findings()) {
    INFO(kind->id);
    CHECK(contains(all, "[" + std::string(kind->id) + "]: "));
  }
}

}  // namespace tabard::test
