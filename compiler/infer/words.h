// Makes the names of a project file of those in content.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace tabard {

// With `_` for each run of what a name cannot hold.
std::string identifier(std::string_view name);
// `thing_def` for `ThingDef`.
std::string snake_case(std::string_view name);
std::string plural(std::string_view name);
// `wanted`, with a number after it if it is taken. It is then taken.
std::string unique_name(const std::string& wanted, std::set<std::string>& taken);

// Whether `name` is one of `words`, which are in lower case and parted by spaces, whatever its case, `-` and `_`.
bool is_one_of(std::string_view name, std::string_view words);
// A folder's name that says nothing of what it holds, as `data` does.
bool is_general_folder(std::string_view path);
// One is likely a slip for the other, and not its plural or the next of a series.
bool is_slip_for(std::string_view written, std::string_view known);

}  // namespace tabard
