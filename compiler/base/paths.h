// File paths as UTF-8 text with `/` between steps, on every platform. std::filesystem would follow the host's rules,
// where a project must mean the same everywhere, and knows no root such as `pack:/`.
#pragma once

#include <string>
#include <string_view>

namespace tabard {

bool starts_with_drive(std::string_view path);
bool is_absolute(std::string_view path);
// `path` as seen from `folder`, with `.` and `..` worked out, `\` turned into `/`, and a drive in upper case.
std::string resolve_path(std::string_view folder, std::string_view path);
// The way from `folder` to `path`; `path` itself if they share no root.
std::string relative_path(std::string_view folder, std::string_view path);
bool is_inside(std::string_view folder, std::string_view path);
// A `file:` URI, or a relative one for a relative path.
std::string uri_of_path(std::string_view path);

std::string parent_path(std::string_view path);
std::string_view file_name(std::string_view path);
std::string_view file_stem(std::string_view path);
// In lower case, without the dot.
std::string file_extension(std::string_view path);

}  // namespace tabard
