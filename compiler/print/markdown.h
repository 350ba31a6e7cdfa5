// Tables for a comment on a pull request.
#pragma once

#include <string>
#include <vector>

namespace tabard {

// In a code span nothing is markup, a link or a mention.
std::string markdown_code(const std::string& text);
// A comment has limited room, so of many rows only the first are kept.
std::string markdown_rows(const std::vector<std::string>& rows);

}  // namespace tabard
