// Finds the waivers that content has in its comments, and what each covers.
#pragma once

#include "schema/schema.h"

namespace tabard {

struct CommentWaiver {
  Waiver waiver;
  Position begin = Position::none, end = Position::none;
};

// Adds a finding for each that is malformed.
std::vector<CommentWaiver> read_comment_waivers(const SourceFile& file, const Schema& schema, Findings& findings);

}  // namespace tabard
