// Infers a project from a folder of content: survey, sets of records, tables, keys, shapes, and then the text.
#pragma once

#include <optional>

#include "infer/printer.h"

namespace tabard {

// Nothing if no records are found.
std::optional<PrintedProject> infer_project(Survey& survey);

}  // namespace tabard
