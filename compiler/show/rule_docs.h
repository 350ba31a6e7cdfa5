// A rule's doc and examples, for `explain` and for the manual's pages.
#pragma once

#include "base/result.h"
#include "schema/schema.h"

namespace tabard {

// An empty `rule` lists them all.
Result<std::string> explain_as_text(const Schema& schema, const std::string& rule);
// The page of a project or a pack: its params, functions and rules. For an empty schema, the built-in findings.
std::string explain_as_markdown(const Schema& schema);

}  // namespace tabard
