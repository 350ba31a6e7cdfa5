// Finds the rows of types or descriptions that many sheets have under their header.
#pragma once

#include "infer/survey.h"

namespace tabard {

// How many of the first rows are such. A record with one slip among its numbers is not.
std::size_t count_remark_rows(const Nodes& rows);

}  // namespace tabard
