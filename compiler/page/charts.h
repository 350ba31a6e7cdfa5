// The report's charts: all their points, which of those break a rule, and where they were in an earlier version.
#pragma once

#include "page/page.h"
#include "print/json_writer.h"

namespace tabard {

// An array of those that the project declares.
void write_charts(JsonWriter& json, const PageContent& content);

}  // namespace tabard
