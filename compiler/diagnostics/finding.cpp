#include "diagnostics/finding.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "source/source_set.h"

namespace tabard {

Finding& Finding::with_help(Help given) {
  help = std::move(given.text);
  written = std::move(given.written);
  meant = std::move(given.meant);
  return *this;
}

Finding& Finding::with_note(Range at, std::string text) {
  notes.push_back({at, std::move(text)});
  return *this;
}

Finding& Finding::with_length(std::size_t bytes) {
  position.length = static_cast<std::uint32_t>(bytes);
  return *this;
}

Finding& report(Findings& findings, const BuiltIn& kind, Range position, std::string message) {
  Finding& finding = findings.emplace_back();
  finding.rule = kind.id;
  finding.severity = kind.severity;
  finding.position = position;
  finding.message = std::move(message);
  return finding;
}

void append(Findings& findings, Findings&& more) {
  findings.insert(findings.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
  more.clear();
}

std::size_t count_severity(const Findings& findings, Severity severity) {
  return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
}

void put_in_order(Findings& findings, const SourceSet& sources) {
  struct Place {
    std::string_view path;
    std::size_t offset;
    Finding* finding;
    auto order() const { return std::tie(path, offset, finding->rule, finding->message); }
  };
  std::vector<Place> places;
  places.reserve(findings.size());
  for (Finding& finding : findings) {
    const SourceFile* file = sources.file_at(finding.position);
    places.push_back(file != nullptr ? Place{file->path, file->offset(finding.position), &finding}
                                     : Place{"", 0, &finding});
  }
  std::ranges::stable_sort(places, [](const Place& a, const Place& b) { return a.order() < b.order(); });
  // A rule judges each record by itself, so its findings for two records are two, even at one value.
  const auto repeats = std::ranges::unique(places, [](const Place& a, const Place& b) {
    const bool same_record = a.finding->key == b.finding->key && a.finding->field == b.finding->field;
    return a.order() == b.order() && (same_record || find_built_in(a.finding->rule) != nullptr);
  });
  places.erase(repeats.begin(), repeats.end());
  Findings ordered;
  ordered.reserve(places.size());
  for (const Place& place : places) ordered.push_back(std::move(*place.finding));
  findings = std::move(ordered);
}

}  // namespace tabard
