// Brings a file's text into the source set.
#pragma once

#include "base/file_system.h"
#include "diagnostics/finding.h"
#include "read/format.h"
#include "source/source_set.h"

namespace tabard {

// Null, with a finding, if the file cannot be read or decoded. `encoding` may be empty.
const SourceFile* read_text_file(const FileSystem& files, const std::string& path, const Format& format,
                                 const std::string& encoding, SourceSet& sources, Findings& findings);

// A finding about a file that has no text to point into.
Finding& report_file(Findings& findings, const BuiltIn& kind, const std::string& path, SourceSet& sources,
                     std::string message);

}  // namespace tabard
