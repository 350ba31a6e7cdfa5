// Names, literals and comments as C++ has them.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace tabard::cpp {

// The keywords, and the macros that the standard library and common platforms define. None is used as an identifier.
std::set<std::string> reserved_words();
// An engine or a platform may well have a macro of this name, so it gets a second spelling, with `_` after it.
bool may_be_macro(const std::string& identifier);
// Code in which each of the identifiers means itself, whatever macros its includer has.
std::string shielded(const std::string& code, const std::set<std::string>& identifiers);

std::string string_literal(std::string_view text);
std::string signed_literal(std::int64_t number);
std::string comment(std::string_view indentation, std::string_view doc);

}  // namespace tabard::cpp
