#include "support/sandbox.h"

#include <rapidjson/document.h>

#include "base/paths.h"
#include "base/text.h"
#include "cli/command.h"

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

rapidjson::Document parsed(const std::string& text) {
  rapidjson::Document document;
  document.Parse<rapidjson::kParseFullPrecisionFlag>(text.c_str());
  if (document.HasParseError()) throw std::runtime_error("not JSON: " + text.substr(0, 2000));
  return document;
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
  const rapidjson::Document report = parsed(run(line + " --format json").all);
  std::vector<Found> found;
  for (const auto& finding : report["findings"].GetArray()) {
    const auto text = [&](const char* key) {
      return std::string(finding.HasMember(key) ? finding[key].GetString() : "");
    };
    found.push_back({text("rule"), text("severity"), text("file"), text("key"), text("message"),
                     finding["line"].GetInt(), finding["column"].GetInt()});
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

bool is_same_json(const std::string& a, const std::string& b) {
  return static_cast<const rapidjson::Value&>(parsed(a)) == static_cast<const rapidjson::Value&>(parsed(b));
}

}  // namespace tabard::test
