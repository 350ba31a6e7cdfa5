#include "support/sandbox.h"

#include <algorithm>
#include <cstdlib>

#include "base/numbers.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/command.h"
#include "support/json.h"

namespace tabard::test {
namespace {

std::vector<std::string> words_of(const std::string& line) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (const char c : line) {
    if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
      quote = c == quote ? '\0' : c;
    } else if (c == ' ' && quote == 0) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

bool is_same(const YAML::Node& a, const YAML::Node& b) {
  if (!b || a.Type() != b.Type() || a.Tag() != b.Tag() || a.size() != b.size()) return false;
  if (a.IsMap())
    return std::all_of(a.begin(), a.end(),
                       [&](const auto& entry) { return is_same(entry.second, b[entry.first.Scalar()]); });
  if (a.IsSequence()) return std::equal(a.begin(), a.end(), b.begin(), is_same);
  if (a.Scalar() == b.Scalar()) return true;
  const bool is_real = a.Tag() == "?" && (a.Scalar() + b.Scalar()).find_first_of(".e") != npos;
  return is_real && a.as<double>(0) == b.as<double>(1);
}

}  // namespace

Sandbox& Sandbox::write(const std::string& path, std::string_view bytes) {
  files_.write(resolve_path(folder_, path), bytes);
  return *this;
}

std::string Sandbox::read(const std::string& path) const {
  const Result<std::string> bytes = files_.read(resolve_path(folder_, path));
  return bytes ? *bytes : "";
}

Run Sandbox::run(const std::string& line) { return run(words_of(line)); }

Run Sandbox::run(const std::vector<std::string>& arguments) {
  Run run;
  const auto writer = [&run](std::string& stream) {
    return [&run, &stream](std::string_view text) {
      stream += text;
      run.all += text;
    };
  };
  if (files_.status(folder_).kind == FileKind::missing) write(".keep", "");
  Console console{files_, folder_, writer(run.out), writer(run.error)};
  run.exit = static_cast<int>(run_command_line(arguments, console));
  return run;
}

std::vector<Found> Sandbox::findings(const std::string& line) {
  const YAML::Node report = parse_json(run(line + " --format json").all);
  std::vector<Found> found;
  for (const auto& finding : report["findings"]) {
    const auto text = [&](const char* key) { return finding[key].as<std::string>(""); };
    found.push_back({text("rule"), text("severity"), text("file"), text("key"), text("message"),
                     finding["line"].as<int>(), finding["column"].as<int>()});
  }
  return found;
}

std::string Sandbox::eval(const std::string& expression, const std::string& options) {
  std::vector<std::string> arguments = words_of("eval --format json " + options);
  arguments.insert(arguments.begin() + 1, expression);
  const Run result = run(arguments);
  return std::string(trim(result.exit == 0 ? result.out : result.all));
}

bool matches_file(const std::string& path, const std::string& text) {
  DiskFileSystem disk;
  if (is_rewriting) return !disk.write(resolve_path(root, path), text);
  const Result<std::string> held = disk.read(resolve_path(root, path));
  return held && *held == text;
}

bool is_same_json(const std::string& a, const std::string& b) { return is_same(parse_json(a), parse_json(b)); }

int rounds(int usual) {
  const char* factor = std::getenv("TABARD_ROUNDS_FACTOR");
  return usual * static_cast<int>(parse_integer(factor != nullptr ? factor : "").value_or(1));
}

}  // namespace tabard::test
