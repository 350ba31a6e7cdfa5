// Findings for CI services: SARIF 2.1.0, GitHub's workflow commands, GitLab's code quality report, and JUnit XML.
#include <fmt/core.h>

#include <unordered_map>

#include "base/hash_index.h"
#include "base/text.h"
#include "print/json_writer.h"
#include "print/terminal.h"
#include "report/findings.h"
#include "rules/baseline.h"
#include "schema/schema.h"

namespace tabard {
namespace {

// These services know only the repository's files, so a place in a built-in pack becomes the top of the project file.
struct Place {
  std::string path;
  std::size_t line = 1, column = 1, end_column = 2;
};

Place place_of(const FindingsReport& report, Range position) {
  const Location location = report.sources.locate(position);
  if (location.file == nullptr || location.file->is_built_in()) return {report.project_file};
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
  const std::string uri =
      percent_encoded(place.path, [](char c) { return is_word_character(c) || contains("-.~/", {&c, 1}); });
  json.key("physicalLocation").open_object().key("artifactLocation").open_object().key("uri").text(uri).close();
  json.key("region")
      .open_object()
      .key("startLine")
      .count(place.line)
      .key("startColumn")
      .count(place.column)
      .key("endColumn")
      .count(place.end_column)
      .close()
      .close();
}

// In SARIF, `[text](target)` is a link, so brackets are escaped.
std::string sarif_text(std::string_view text) { return replace_all(replace_all(text, "[", "\\["), "]", "\\]"); }

std::string xml_text(std::string_view text) {
  std::string result =
      replace_all(replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;"), "\"", "&quot;");
  return replace_all(replace_all(result, "\xEF\xBF\xBE", "?"), "\xEF\xBF\xBF", "?");
}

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
    const std::string doc = on_one_line(rule != nullptr                ? rule->doc
                                        : find_built_in(id) != nullptr ? find_built_in(id)->doc
                                                                       : "");
    json.open_object().key("id").text(id);
    for (const char* key : {"shortDescription", "fullDescription", "help"})
      json.key(key).open_object().key("text").text(doc.empty() ? id : doc).close();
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

std::string write_github(const FindingsReport& report) {
  const auto is_data = [](char c) { return c != '%' && c != '\r' && c != '\n'; };
  const auto is_property = [](char c) { return !contains("%\r\n:,", {&c, 1}); };
  std::string text;
  for (const Finding& finding : report.findings) {
    const Place place = place_of(report, finding.position);
    text += fmt::format("::{} file={},line={},col={},endColumn={},title={}::{}\n",
                        finding.severity == Severity::note ? "notice" : name_of(finding.severity),
                        percent_encoded(printable(place.path), is_property), place.line, place.column, place.end_column,
                        percent_encoded(printable(finding.rule), is_property),
                        percent_encoded(full_message(report, finding), is_data));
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
    json.key("severity")
        .text(finding.severity == Severity::error     ? "major"
              : finding.severity == Severity::warning ? "minor"
                                                      : "info");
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
  std::size_t failures = 0;
  for (const Finding& finding : report.findings) {
    const Place place = place_of(report, finding.position);
    const bool fails = report.fails_on && finding.severity >= *report.fails_on;
    failures += fails ? 1 : 0;
    const std::string name =
        fmt::format("{} at {}{}", finding.rule, report.place_of(report.sources.locate(finding.position)),
                    finding.key ? " (" + *finding.key + ")" : "");
    cases += fmt::format(
        "    <testcase classname=\"{0}\" name=\"{1}\" file=\"{0}\" line=\"{2}\">\n      <{3} "
        "message=\"{4}\"{5}>{6}</{3}>\n    </testcase>\n",
        xml_text(printable(place.path)), xml_text(printable(name)), place.line, fails ? "failure" : "skipped",
        xml_text(printable(finding.message)), fails ? fmt::format(" type=\"{}\"", name_of(finding.severity)) : "",
        xml_text(full_message(report, finding)));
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
