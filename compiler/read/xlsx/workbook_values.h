// How a workbook stores numbers, dates and text, and the text that we make of them.
#pragma once

#include <string>
#include <string_view>

namespace tabard {

// Without the noise of binary fractions: 95040.000000000015 is 95040.
std::string number_text(std::string_view stored);

// `code` is empty for a built-in format.
bool is_date_format(int id, std::string_view code);
// `2024-01-31`, `2024-01-31 08:30:00`, or `08:30:00`.
std::string date_text(std::string_view stored, bool counts_from_1904);

// Replaces the `_x000D_` with which a workbook writes control characters.
std::string unescape_cell_text(std::string_view text);
std::string escape_cell_text(std::string_view text);

}  // namespace tabard
