// How a workbook stores numbers, dates and text, and the text that we make of them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tabard {

// Without the noise of binary fractions: 95040.000000000015 is 95040.
std::string number_text(std::string_view stored);

// What a cell's format makes of its number.
enum class NumberStyle : std::uint8_t { plain, percentage, date, duration };
// `code` is empty for a built-in format.
NumberStyle number_style(int id, std::string_view code);
// `2024-01-31`, `2024-01-31 08:30:00`, or `08:30:00`.
std::string date_text(std::string_view stored, bool counts_from_1904);
// `36:00:00`.
std::string duration_text(std::string_view stored);
// As those two, for a cell that stores ISO 8601 text.
std::string iso_date_text(std::string_view stored);

// Replaces the `_x000D_` with which a workbook writes control characters.
std::string unescape_cell_text(std::string_view text);
std::string escape_cell_text(std::string_view text);

}  // namespace tabard
