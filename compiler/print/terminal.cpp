#include "print/terminal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/numbers.h"
#include "base/text.h"

namespace tabard {
namespace {

bool is_between(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }

std::string csv_cell(const Grid::Cell& cell) {
  const std::string_view start = trim(cell.text).substr(0, 1);
  const bool is_formula = !cell.is_number && !start.empty() && contains("=+-@", start) && !parse_real(cell.text);
  const std::string text = (is_formula ? "'" : "") + cell.text;
  return text.find_first_of(",;\t\"\r\n") == npos && trim(text) == text ? text
                                                                        : '"' + replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at);
    if (c == '\n') {
      result += "\\n";
    } else if (c == '\t') {
      result += "\\t";
    } else if (c == '\r') {
      result += "\\r";
    } else if ((c == '[' && (result.ends_with("##") || result.ends_with("##vso"))) || c < 0x20 ||
               is_between(c, 0x7F, 0x9F) || is_between(c, 0x2028, 0x202E) || is_between(c, 0x2066, 0x2069)) {
      result += fmt::format("\\u{{{:x}}}", static_cast<std::uint32_t>(c));
    } else {
      append_character(result, c);
    }
  }
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size();) width += width_of(next_character(text, at));
  return width;
}

std::string cut_to(const std::string& text, std::size_t width) {
  if (display_width(text) <= width) return text;
  std::size_t end = 0;
  for (std::size_t used = 3, at = 0; (used += width_of(next_character(text, at))) <= width;) end = at;
  return text.substr(0, end) + "...";
}

std::string paint(std::string_view text, Ink ink, bool is_coloured) {
  constexpr std::array<std::string_view, 6> codes{"1", "1;31", "1;33", "1;32", "1;34", "1;36"};
  return is_coloured ? fmt::format("\x1B[{}m{}\x1B[0m", codes[static_cast<std::size_t>(ink)], text) : std::string(text);
}

std::string Grid::aligned(std::size_t widest_cell) const {
  std::vector<std::vector<std::string>> lines;
  if (!header.empty()) lines.push_back(header);
  std::vector<bool> has_number;
  for (const std::vector<Cell>& row : rows) {
    has_number.resize(std::max(has_number.size(), row.size()));
    std::vector<std::string>& line = lines.emplace_back();
    for (const Cell& cell : row) {
      if (cell.is_number) has_number[line.size()] = true;
      line.push_back(cell.text);
    }
  }
  has_number.resize(std::max(has_number.size(), header.size()));
  std::vector<std::size_t> widths(has_number.size());
  for (std::vector<std::string>& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      line[i] = cut_to(printable(line[i]), widest_cell);
      widths[i] = std::max(widths[i], display_width(line[i]));
    }
  }
  std::string text;
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const std::string gap(widths[i] - display_width(line[i]), ' ');
      text.append(has_number[i] ? gap + line[i] : line[i] + gap).append("  ");
    }
    text.erase(text.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

std::string Grid::csv() const {
  std::string text;
  const auto add_line = [&](const std::vector<Cell>& cells) {
    for (const Cell& cell : cells) text.append(&cell == cells.data() ? "" : ",").append(csv_cell(cell));
    text += "\r\n";
  };
  std::vector<Cell> names;
  names.reserve(header.size());
  for (const std::string& name : header) names.push_back({name});
  if (!names.empty()) add_line(names);
  for (const std::vector<Cell>& row : rows) add_line(row);
  // Excel also takes a file that starts with `ID` for another format.
  return std::ranges::all_of(text, is_ascii) && !text.starts_with("ID") ? text : "\xEF\xBB\xBF" + text;
}

}  // namespace tabard
