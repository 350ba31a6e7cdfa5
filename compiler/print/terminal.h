// Text for a terminal: colour, columns, and content that must not act as control codes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tabard {

// Control characters, line breaks and marks that reverse the direction of text become visible escapes. So does the
// bracket of `##[` and `##vso[`, which CI services take for commands anywhere in a log.
std::string printable(std::string_view text);
// In terminal cells: Chinese, Japanese and Korean characters take two.
std::size_t display_width(std::string_view text);

// Ends in `...` if it was wider.
std::string cut_to(const std::string& text, std::size_t width);

enum class Ink : std::uint8_t { bold, red, yellow, green, blue, cyan };
std::string paint(std::string_view text, Ink ink, bool is_coloured);

// Rows of cells under a header, for a terminal or a spreadsheet.
struct Grid {
  struct Cell {
    std::string text;
    bool is_number = false;
  };
  std::vector<std::string> header;
  std::vector<std::vector<Cell>> rows;

  // Numbers are aligned right, and long texts are cut short.
  std::string aligned(std::size_t widest_cell = 60) const;
  // Text that a spreadsheet would run as a formula gets an apostrophe in front. Text beyond ASCII brings a byte
  // order mark, without which Excel misreads it.
  std::string csv() const;
};

}  // namespace tabard
