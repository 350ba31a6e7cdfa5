#include "editor/diagnostics.h"

#include "base/paths.h"

namespace tabard {

DiagnosticMaker::DiagnosticMaker(Compilation& compilation, std::string project_file)
    : compilation_(compilation),
      project_file_(std::move(project_file)),
      places_(compilation.sources()),
      report_{compilation.findings(), compilation.sources(), parent_path(project_file_)} {}

std::string DiagnosticMaker::place_unless_shown(Range range, const std::optional<FileSpan>& shown) const {
  const SourceFile* file = compilation_.sources().file_at(range);
  if (file == nullptr || (shown && file->sheets.empty())) return "";
  return report_.place_of(compilation_.sources().locate(range)) + ": ";
}

std::pair<std::string, Diagnostic> DiagnosticMaker::make(const Finding& finding) {
  std::optional<FileSpan> place = places_.find(finding.position);
  const bool names_no_file = finding.rule == built_in::unreadable.id || finding.rule == built_in::bad_baseline.id;
  if (place && names_no_file && compilation_.files().status(place->path).kind != FileKind::file) place.reset();

  Diagnostic diagnostic{place ? place->span : TextSpan(), finding.severity, finding.rule,
                        place_unless_shown(finding.position, place) + finding.message};
  for (const Note& note : finding.notes) {
    const std::optional<FileSpan> at = places_.find(note.position);
    const std::string text = place_unless_shown(note.position, at) + note.message;
    if (at) {
      diagnostic.related.push_back({*at, text});
    } else {
      diagnostic.message += "\nnote: " + text;
    }
  }
  if (!finding.help.empty()) diagnostic.message += "\nhelp: " + finding.help;
  return {place ? place->path : project_file_, std::move(diagnostic)};
}

}  // namespace tabard
