// Finds the rows of a sheet that are no records: comments, and types or descriptions under the header.
#pragma once

#include "infer/survey.h"

namespace tabard {

// How many of the first rows are such. A record with one slip among its numbers is not.
std::size_t count_remark_rows(const Nodes& rows);
// Some rows start with `#`, but too few for that to be how the first column is written, as colours are.
bool has_comment_rows(const Nodes& rows);

}  // namespace tabard
