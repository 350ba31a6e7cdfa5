// The escapes with a backslash that several formats share.
#pragma once

#include <optional>
#include <string_view>

namespace tabard {

// Each reads at `at`, and moves past what it has read.
std::optional<char32_t> read_hexadecimal(std::string_view text, std::size_t& at, std::size_t digits);
// What follows `\u`: four digits, and a second such escape if the first is half a surrogate pair.
std::optional<char32_t> read_utf16_escape(std::string_view text, std::size_t& at);

// What `n`, `t` and so on stand for, if the letter is among those that the format knows.
std::optional<char> control_character(char letter, std::string_view known);

}  // namespace tabard
