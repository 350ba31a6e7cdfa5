// Hands libFuzzer's bytes to the whole program, in memory, as the kind of input that TABARD_FUZZ_TARGET names.

#include "cli/command.h"
#include "tabard/checksum.h"

namespace tabard {
namespace {

constexpr std::string_view target = TABARD_FUZZ_TARGET;

constexpr std::string_view schema = R"(
flags: {trait: [sharp, heavy]}
types:
  effect: {fields: {name: string, odds: optional<real>, then: list<effect>}}
tables:
  weapons:
    from: "data.*"
    key: id
    inherit: parent
    unknown: typos
    fields:
      id: string
      name: {type: optional<string>, from: [name, set_name, "attribute[key=name]/value"]}
      wc: {type: u8, default: 1, from: [wc, set_wc, "**/level"]}
      damage: optional<dice>
      traits: {type: trait, split: "|"}
      effects: {type: list<effect>, key: name}
      recipe: {type: map<int>, split: " "}
      upgrade: {type: optional<ref<weapons>>, acyclic: true}
rules:
  weak: {for: weapons, require: wc < 9, at: wc, fix: {wc: 3}}
)";

// A fuzzer would never guess the size and the checksum, and so never get past them.
std::string sealed(std::string bytes) {
  if (bytes.size() < runtime::format::header_size) return bytes;
  const auto put = [&](std::size_t at, std::uint64_t number, std::size_t width) {
    for (std::size_t i = 0; i < width; ++i) bytes[at + i] = static_cast<char>(number >> (8 * i));
  };
  put(24, bytes.size(), 8);
  put(8, runtime::format::checksum(reinterpret_cast<const unsigned char*>(bytes.data()) + 12, bytes.size() - 12), 4);
  return bytes;
}

// Commands are run without the parser of the command line, which would take most of the time.
void run(const Command& command, std::map<std::string, std::vector<std::string>> values, FileSystem& files) {
  const auto discard = [](std::string_view /*text*/) {};
  Console console{files, "/project", discard, discard};
  for (const Option& option : command.options) {
    if (!option.choices.empty()) values.emplace(option.name(), std::vector{option.choices[0]});
  }
  values["--jobs"] = {"1"};
  command.run({values}, console);
}

void fuzz(const std::string& bytes) {
  MemoryFileSystem files;
  files.write("/project/data." + std::string(target), target == "bundle" ? sealed(bytes) : bytes);
  if (target == "bundle") {
    for (const Command& command : {dump_command(), inspect_command()})
      run(command, {{"BUNDLE", {"data.bundle"}}}, files);
  } else if (target == "init") {
    for (const std::string extension : {"xml", "yaml", "csv", "toml", "tres", "asset"})
      files.write("/project/data/a." + extension, bytes);
    run(init_command(), {}, files);
    run(check_command(), {}, files);
  } else if (target == "expression") {
    static const DiskFileSystem disk;
    MemoryFileSystem over_disk(&disk);
    run(eval_command(), {{"EXPRESSION", {bytes}}, {"PROJECT", {TABARD_EVERY_TYPE}}}, over_disk);
  } else {
    if (target == "project")
      files.write("/project/content.yaml", "weapons: [{id: a, level: 1, tags: [x], parent: b}, {id: b}]");
    files.write("/project/tabard.yaml", target == "project" ? bytes : schema);
    run(build_command(), {{"--output", {"out.tbd"}}}, files);
    if (target != "project") run(check_command(), {{"--diff", {""}}}, files);
  }
}

}  // namespace
}  // namespace tabard

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tabard::fuzz(std::string(reinterpret_cast<const char*>(data), size));
  return 0;
}
