// Glob patterns: `*`, `**` and `{a,b}`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tabard {

inline bool is_glob(std::string_view pattern) { return pattern.find_first_of("*{") != std::string_view::npos; }

// Every alternative of the pattern's braces, up to a few thousand.
std::vector<std::string> expand_braces(std::string_view pattern);
// `*` matches any run of characters.
bool matches_name(std::string_view pattern, std::string_view name);
// `*` stays within one step of the path, and a step `**` matches any number of steps.
bool matches_path(std::string_view pattern, std::string_view path);

}  // namespace tabard
