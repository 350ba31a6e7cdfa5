// Findings as an editor shows them.
#pragma once

#include "driver/compilation.h"
#include "editor/places.h"

namespace tabard {

struct Diagnostic {
  struct Related {
    FileSpan place;
    std::string message;
    bool operator==(const Related&) const = default;
  };

  TextSpan span;
  Severity severity = Severity::error;
  // The message has the help, and the notes that lie nowhere, on further lines.
  std::string rule, message;
  std::vector<Related> related;

  bool operator==(const Diagnostic&) const = default;
};

// By path.
using Diagnostics = std::map<std::string, std::vector<Diagnostic>>;

class DiagnosticMaker {
 public:
  // A finding that lies where no editor can go is put at the start of `project_file`, and says its place.
  DiagnosticMaker(Compilation& compilation, std::string project_file);

  // With its path.
  std::pair<std::string, Diagnostic> make(const Finding& finding);

 private:
  std::string place_unless_shown(Range range, const std::optional<FileSpan>& shown) const;

  Compilation& compilation_;
  std::string project_file_;
  Places places_;
  FindingsReport report_;
};

}  // namespace tabard
