// The balance report: one HTML file that needs nothing else. The content is in it as JSON, which the scripts under
// web/ show only ever as text.
#pragma once

#include "base/embedded_file.h"
#include "evaluate/shared_work.h"
#include "report/findings.h"
#include "rules/waivers.h"

namespace tabard {

std::string write_page(const FindingsReport& report, const Findings& passed_over,
                       const std::vector<AppliedWaiver>& waivers, SharedWork& shared);

// Defined in generated code.
std::span<const EmbeddedFile> embedded_page_files();

}  // namespace tabard
