// Findings for a person: the fact, the line with the value marked, and the way out.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "print/terminal.h"
#include "report/findings.h"

namespace tabard {
namespace {

// A finding that comes this often is shown a few times and counted; and no rule is shown more often than this.
constexpr std::size_t flood = 100;
constexpr std::size_t shown_of_flood = 5;

Ink ink_of(Severity severity) {
  if (severity == Severity::error) return Ink::red;
  return severity == Severity::warning ? Ink::yellow : Ink::cyan;
}

std::string headline(const Finding& finding, bool is_coloured) {
  return paint(fmt::format("{}[{}]", name_of(finding.severity), printable(finding.rule)), ink_of(finding.severity),
               is_coloured) +
         paint(": " + printable(finding.message), Ink::bold, is_coloured);
}

std::string shown(std::string_view text, bool is_workbook) {
  return printable(replace_all(text, "\t", is_workbook ? " | " : "    "));
}

// Of a long line, the part around the mark.
std::string excerpt(const FindingsReport& report, Range position, std::size_t gutter, char mark, Ink ink) {
  constexpr std::size_t reach = 70;
  const Location location = report.sources.locate(position);
  if (location.file == nullptr) return "";
  const std::string margin(gutter, ' ');
  const std::string bar = paint("|", Ink::blue, report.is_coloured);
  std::string text = fmt::format("{}{} {}\n", margin, paint("-->", Ink::blue, report.is_coloured),
                                 printable(report.place_of(location)));
  const std::string_view line = location.line_text;
  if (trim(line).empty()) return text;
  const auto boundary = [&](std::size_t at) {
    while (at < line.size() && is_continuation(line[at])) ++at;
    return std::min(at, line.size());
  };
  const std::size_t begin = boundary(location.offset_in_line);
  const std::size_t end = boundary(begin + std::min(marked_length(location, position), reach * 2));
  const std::size_t first = line.size() <= reach * 2 || begin <= reach ? 0 : boundary(begin - reach);
  const std::size_t last = boundary(std::max(end + reach / 2, first + reach * 2));
  const bool is_workbook = !location.cell.empty();
  const std::string before = (first > 0 ? "..." : "") + shown(line.substr(first, begin - first), is_workbook);
  const std::string marked = shown(line.substr(begin, end - begin), is_workbook);
  const std::string after = shown(line.substr(end, last - end), is_workbook) + (last < line.size() ? "..." : "");
  return text + fmt::format(
                    "{0} {1}\n{2} {1} {3}{4}{5}\n{0} {1} {6}{7}\n", margin, bar,
                    paint(fmt::format("{:>{}}", location.line, gutter), Ink::blue, report.is_coloured), before, marked,
                    after, std::string(display_width(before), ' '),
                    paint(std::string(std::max<std::size_t>(display_width(marked), 1), mark), ink, report.is_coloured));
}

std::string describe(const FindingsReport& report, const Finding& finding) {
  std::size_t last_line = report.sources.locate(finding.position).line;
  for (const Note& note : finding.notes) last_line = std::max(last_line, report.sources.locate(note.position).line);
  const std::size_t gutter = std::to_string(last_line).size();
  std::string text = headline(finding, report.is_coloured) + "\n" +
                     excerpt(report, finding.position, gutter, '^', ink_of(finding.severity));
  const auto add_line = [&](std::string_view label, const std::string& message) {
    text += fmt::format("{} {} {}: {}\n", std::string(gutter, ' '), paint("=", Ink::blue, report.is_coloured),
                        paint(label, Ink::bold, report.is_coloured), printable(message));
  };
  if (!finding.help.empty()) add_line("help", finding.help);
  for (const Note& note : finding.notes) {
    add_line("note", note.message);
    text += excerpt(report, note.position, gutter, '-', Ink::blue);
  }
  return text + "\n";
}

std::string coverage_line(const FindingsReport& report) {
  const std::vector<std::string> parts = describe_coverage(report.summary);
  if (parts.empty()) return "";
  return fmt::format("Not checked: {}.{}{}\n", join(parts, ", "), report.coverage_hint.empty() ? "" : " ",
                     report.coverage_hint);
}

std::string summary_line(const FindingsReport& report) {
  if (report.is_quiet) return "";
  const Summary& summary = report.summary;
  std::vector<std::string> counts;
  if (summary.errors > 0) counts.push_back(paint(counted(summary.errors, "error"), Ink::red, report.is_coloured));
  if (summary.warnings > 0)
    counts.push_back(paint(counted(summary.warnings, "warning"), Ink::yellow, report.is_coloured));
  if (summary.notes > 0) counts.push_back(counted(summary.notes, "note"));
  std::vector<std::string> others;
  if (summary.fixed > 0) others.push_back(fmt::format("{} fixed", summary.fixed));
  if (summary.waived > 0) others.push_back(fmt::format("{} waived", summary.waived));
  if (summary.baselined > 0) others.push_back(fmt::format("{} in the baseline", summary.baselined));

  return fmt::format("Checked {} in {}: {}{}.\n", counted(summary.records, "record"), counted(summary.files, "file"),
                     counts.empty() ? paint("no findings", Ink::green, report.is_coloured) : join(counts, ", "),
                     others.empty() ? "" : " (" + join(others, ", ") + ")") +
         coverage_line(report);
}

}  // namespace

std::string write_text(const FindingsReport& report) {
  struct Tally {
    std::size_t total = 0, shown = 0;
  };
  const auto kind_of = [](const Finding& finding) {
    return std::tuple(std::string_view(finding.rule), std::string_view(finding.table),
                      std::string_view(finding.field).substr(0, finding.field.find('[')));
  };
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, Tally> by_kind;
  std::map<std::string_view, Tally> by_rule;
  for (const Finding& finding : report.findings) {
    ++by_kind[kind_of(finding)].total;
    ++by_rule[finding.rule].total;
  }
  std::string text;
  for (const Finding& finding : report.findings) {
    Tally& kind = by_kind[kind_of(finding)];
    Tally& rule = by_rule[finding.rule];
    if ((kind.total >= flood && kind.shown >= shown_of_flood) || rule.shown >= flood) continue;
    ++kind.shown;
    ++rule.shown;
    text += describe(report, finding);
  }
  for (const auto& [rule, tally] : by_rule) {
    if (tally.shown == tally.total) continue;
    text += fmt::format("... and {} of {}; `--format concise` lists all {}.\n",
                        counted(tally.total - tally.shown, "more finding"), printable(rule), tally.total);
  }
  return text + summary_line(report);
}

std::string write_concise(const FindingsReport& report) {
  std::string text;
  for (const Finding& finding : report.findings) {
    text += fmt::format("{}: {}\n", printable(report.place_of(report.sources.locate(finding.position))),
                        headline(finding, report.is_coloured));
  }
  return text + summary_line(report);
}

}  // namespace tabard
