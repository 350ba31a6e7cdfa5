// Shows what a fix changes, in the form that `patch` and `git apply` take.
#pragma once

#include <string>
#include <string_view>

namespace tabard {

// The two texts have the same number of lines, as they do before and after a fix.
std::string unified_diff(const std::string& path, std::string_view before, std::string_view after);

}  // namespace tabard
