// Findings for CI services: SARIF 2.1.0, GitHub's workflow commands, GitLab's code quality report, and JUnit XML.
#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

#include "base/hash_index.h"
#include "base/paths.h"
#include "base/text.h"
#include "print/json_writer.h"
#include "print/terminal.h"
#include "report/findings.h"
#include "rules/baseline.h"
#include "schema/schema.h"

namespace tabard {
namespace {

std::string_view gitlab_severity(Severity severity) {
  if (severity == Severity::error) return "major";
  return severity == Severity::warning ? "minor" : "info";
}

// These services know only the repository's files, so a place in a built-in pack becomes the top of one of those.
struct Place {
  std::string path;
  std::size_t line = 1, column = 1, end_column = 2;
};

Place place_of(const FindingsReport& report, Range position) {
  const Location location = report.sources.locate(position);
  if (location.file == nullptr || location.file->is_built_in()) return {report.stand_in_file};
  const std::string_view marked = location.line_text.substr(
      std::min(location.offset_in_line, location.line_text.size()), marked_length(location, position));
  return {report.path_of(*location.file), location.line, location.column,
          location.column + (location.cell.empty() ? std::max<std::size_t>(count_characters(marked), 1) : 1)};
}

// The message with all that these formats have no field for.
std::string full_message(const FindingsReport& report, const Finding& finding) {
  const Location location = report.sources.locate(finding.position);
  std::string text =
      printable((location.cell.empty() ? "" : fmt::format("{}!{}: ", location.sheet, location.cell)) + finding.message);
  if (location.file != nullptr && location.file->is_built_in()) text += " (" + report.place_of(location) + ")";
  if (!finding.help.empty()) text += "\nhelp: " + printable(finding.help);
  for (const Note& note : finding.notes) {
    text += "\nnote: " +
            printable(note.message + (note.position == Position::none
                                          ? ""
                                          : " (" + report.place_of(report.sources.locate(note.position)) + ")"));
  }
  return text;
}

// Unique in a report, and the same in the next while the fault stays.
class Fingerprints {
 public:
  explicit Fingerprints(const FindingsReport& report) : report_(report) {}
  std::string of(const Finding& finding) {
    const std::string identity = identity_text(identify(finding, report_.sources, report_.working_folder));
    const std::uint64_t hash = hash_text(identity, seen_[identity]++ << 32);
    return fmt::format("{:016x}{:016x}", hash, hash_text(identity, hash));
  }

 private:
  const FindingsReport& report_;
  std::unordered_map<std::string, std::uint64_t> seen_;
};

std::string percent_encoded(std::string_view text, bool (*is_plain)(char)) {
  std::string result;
  for (const char c : text)
    result += is_plain(c) ? std::string{c} : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return result;
}

void write_sarif_location(JsonWriter& json, const Place& place) {
  json.key("physicalLocation").open_object().key("artifactLocation").open_object();
  json.key("uri").text(uri_of_path(place.path)).close().key("region").open_object();
  json.key("startLine").count(place.line).key("startColumn").count(place.column);
  json.key("endLine").count(place.line).key("endColumn").count(place.end_column).close().close();
}

// In SARIF, `{0}` is a placeholder.
std::string doubled_braces(std::string_view text) { return replace_all(replace_all(text, "{", "{{"), "}", "}}"); }

// In a result, `[text](target)` is a link, too.
std::string sarif_text(std::string_view text) {
  return replace_all(replace_all(doubled_braces(text), "[", "\\["), "]", "\\]");
}

std::string xml_text(std::string_view text) {
  std::string result =
      replace_all(replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;"), "\"", "&quot;");
  return replace_all(replace_all(result, "\xEF\xBF\xBE", "?"), "\xEF\xBF\xBF", "?");
}

// GitLab drops a test whose name it has met, and compares two runs by name. So no name repeats or holds a line.
class TestNames {
 public:
  std::string of(const Finding& finding, const std::string& file) {
    std::string name = finding.rule;
    if (!finding.table.empty()) name += ": " + finding.table;
    if (finding.key) name += "[" + *finding.key + "]";
    if (!finding.field.empty()) name += (finding.table.empty() ? ": " : ".") + finding.field;
    if (!finding.key) name += " in " + file;
    if (!finding.item.empty()) name += " (" + finding.item + ")";
    name = xml_text(printable(name));
    // A key may itself end as a number for a repeat does.
    std::size_t& count = counts_[name];
    std::string numbered;
    do {
      numbered = ++count == 1 ? name : fmt::format("{} #{}", name, count);
    } while (!taken_.insert(numbered).second);
    return numbered;
  }

 private:
  std::unordered_map<std::string, std::size_t> counts_;
  std::unordered_set<std::string> taken_;
};

}  // namespace

std::string write_sarif(const FindingsReport& report) {
  std::map<std::string_view, std::size_t> rules;
  for (const Finding& finding : report.findings) rules.emplace(finding.rule, 0);
  JsonWriter json(4);
  json.open_object()
      .key("$schema")
      .text("https://json.schemastore.org/sarif-2.1.0.json")
      .key("version")
      .text("2.1.0")
      .key("runs")
      .open_array()
      .open_object();
  json.key("tool")
      .open_object()
      .key("driver")
      .open_object()
      .key("name")
      .text("tabard")
      .key("version")
      .text(TABARD_VERSION)
      .key("rules")
      .open_array();
  std::size_t count = 0;
  for (auto& [id, index] : rules) {
    index = count++;
    const Rule* rule = report.schema != nullptr ? report.schema->find_rule(id) : nullptr;
    std::string doc;
    if (rule != nullptr) {
      doc = on_one_line(rule->doc);
    } else if (const BuiltIn* built_in = find_built_in(id)) {
      doc = on_one_line(built_in->doc);
    }
    json.open_object().key("id").text(id);
    for (const char* key : {"shortDescription", "fullDescription", "help"})
      json.key(key).open_object().key("text").text(doubled_braces(doc.empty() ? id : doc)).close();
    json.close();
  }
  json.close().close().close().key("columnKind").text("unicodeCodePoints").key("results").open_array();
  Fingerprints fingerprints(report);
  for (const Finding& finding : report.findings) {
    json.open_object()
        .key("ruleId")
        .text(finding.rule)
        .key("ruleIndex")
        .count(rules[finding.rule])
        .key("level")
        .text(name_of(finding.severity));
    json.key("message")
        .open_object()
        .key("text")
        .text(sarif_text(full_message(report, finding)))
        .close()
        .key("locations")
        .open_array()
        .open_object();
    write_sarif_location(json, place_of(report, finding.position));
    json.close().close().key("relatedLocations").open_array();
    for (const Note& note : finding.notes) {
      if (note.position == Position::none) continue;
      write_sarif_location(json.open_object().key("id").integer(&note - finding.notes.data()),
                           place_of(report, note.position));
      json.key("message").open_object().key("text").text(sarif_text(printable(note.message))).close().close();
    }
    json.close()
        .key("partialFingerprints")
        .open_object()
        .key("tabard/v1")
        .text(fingerprints.of(finding))
        .close()
        .close();
  }
  return json.close().close().close().close().finish();
}

// GitHub shows ten annotations of each kind. Of the rest its log keeps only the message, so that has the place and
// rule.
std::string write_github(const FindingsReport& report) {
  const auto is_data = [](char c) { return c != '%' && c != '\r' && c != '\n'; };
  const auto is_property = [](char c) { return !contains("%\r\n:,", {&c, 1}); };
  constexpr std::size_t most_shown = 10;
  std::map<Severity, std::size_t> counts;
  std::string text;
  for (const Finding& finding : report.findings) {
    const Place place = place_of(report, finding.position);
    std::string message = full_message(report, finding);
    if (++counts[finding.severity] > most_shown)
      message.insert(0, printable(fmt::format("{}:{}:{}: [{}] ", place.path, place.line, place.column, finding.rule)));
    text += fmt::format("::{} file={},line={},col={},endColumn={},title={}::{}\n",
                        finding.severity == Severity::note ? "notice" : name_of(finding.severity),
                        percent_encoded(printable(place.path), is_property), place.line, place.column, place.end_column,
                        percent_encoded(printable(finding.rule), is_property), percent_encoded(message, is_data));
  }
  return text;
}

std::string write_gitlab(const FindingsReport& report) {
  JsonWriter json(1);
  Fingerprints fingerprints(report);
  json.open_array();
  for (const Finding& finding : report.findings) {
    const Place place = place_of(report, finding.position);
    json.open_object()
        .key("description")
        .text(replace_all(full_message(report, finding), "\n", "; "))
        .key("check_name")
        .text(finding.rule);
    json.key("fingerprint").text(fingerprints.of(finding));
    json.key("severity").text(gitlab_severity(finding.severity));
    json.key("location")
        .open_object()
        .key("path")
        .text(place.path)
        .key("lines")
        .open_object()
        .key("begin")
        .count(place.line)
        .close()
        .close()
        .close();
  }
  return json.close().finish();
}

// A finding that does not fail the run is a skipped test, so that the report is red exactly when the run is.
std::string write_junit(const FindingsReport& report) {
  std::string cases;
  TestNames names;
  std::size_t failures = 0;
  for (const Finding& finding : report.findings) {
    const Place place = place_of(report, finding.position);
    const bool fails = report.fails_on && finding.severity >= *report.fails_on;
    failures += fails ? 1 : 0;
    cases += fmt::format(
        "    <testcase classname=\"{0}\" name=\"{1}\" file=\"{0}\" line=\"{2}\">\n      <{3} "
        "message=\"{4}\"{5}>{6}</{3}>\n    </testcase>\n",
        xml_text(printable(place.path)), names.of(finding, place.path), place.line, fails ? "failure" : "skipped",
        xml_text(printable(finding.message)), fails ? fmt::format(" type=\"{}\"", name_of(finding.severity)) : "",
        xml_text(printable(report.place_of(report.sources.locate(finding.position))) + ": " +
                 full_message(report, finding)));
  }
  if (cases.empty()) cases = "    <testcase classname=\"tabard\" name=\"no findings\"/>\n";
  const std::string counts = fmt::format(R"(name="tabard" tests="{}" failures="{}" errors="0")",
                                         std::max<std::size_t>(report.findings.size(), 1), failures);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0} skipped=\"{1}\">\n{2}  "
      "</testsuite>\n</testsuites>\n",
      counts, report.findings.size() - failures, cases);
}

}  // namespace tabard
