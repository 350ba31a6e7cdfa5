// The text of every file that was read, each with its own range of positions.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "source/position.h"

namespace tabard {

struct Format;

// A workbook has no text of its own, so its reader writes the cells out, a row a line, and notes where each went.
enum class CellKind : std::uint8_t { text, number, error, uncomputed };
struct CellMark {
  std::uint32_t offset, length, sheet, row, column;
  CellKind kind;
  bool is_percentage = false;

  bool operator==(const CellMark&) const = default;
};

struct CellRange {
  std::uint32_t top, left, bottom, right;
};

struct Sheet {
  std::string name;
  bool is_hidden = false;
  // The workbook's part that holds it.
  std::string part;
  std::vector<CellRange> merges, formulas;
};

inline constexpr std::string_view waiver_marker = "tabard:";

struct SourceFile {
  // Absolute; `pack:/…` inside a built-in pack; or a name in angle brackets for text from the command line.
  std::string path;
  // Null for text that no reader reads.
  const Format* format = nullptr;
  // UTF-8. A lone carriage return has become a line feed.
  std::string text;
  // The encoding that the project names for it, if any.
  std::string named_encoding;
  // The text of the file beside it that its format reads too, if there is one.
  std::string companion;
  std::vector<Sheet> sheets;
  std::vector<CellMark> cells;
  // The size of the file itself.
  std::uint64_t bytes = 0;
  // It is only named in a finding, and is no input of the project.
  bool is_unopened = false;
  // Its text has what starts a waiver in a comment.
  bool may_have_waivers = false;
  Position start = Position::none;

  Position at(std::size_t offset) const { return advance(start, offset); }
  std::size_t offset(Position position) const {
    return static_cast<std::size_t>(position) - static_cast<std::size_t>(start);
  }
  std::string_view text_in(Range range) const { return std::string_view(text).substr(offset(range), range.length); }
  // The cell of a workbook that holds this position; null in any other file.
  const CellMark* cell_at(Position position) const;
  bool is_built_in() const { return path.starts_with("pack:/"); }
};

struct Location {
  const SourceFile* file = nullptr;
  // From 1; columns count characters. In a workbook, the cell's row and column.
  std::size_t line = 0, column = 0;
  std::string_view line_text;
  std::size_t offset_in_line = 0;
  // In a workbook only.
  std::string_view sheet;
  std::string cell;
};

// `B7` for row 7 and column 2.
std::string cell_name(std::size_t row, std::size_t column);

// Safe to use from several threads. Files never move.
class SourceSet {
 public:
  // Null once the positions, 4 GiB of them, are used up.
  const SourceFile* add(SourceFile file);
  // Gives its positions back, for later files to take. Nothing may point into it any more.
  SourceFile remove(const SourceFile& file);
  // Frees its text. No position in it may be located any more.
  void drop_text(const SourceFile& file);
  const SourceFile* file_at(Position position) const;
  Location locate(Position position) const;
  std::vector<const SourceFile*> files() const;

 private:
  struct Entry {
    SourceFile file;
    // Worked out for the first finding in the file: where each line starts, and the number of characters before
    // each block of bytes, so that a column on a very long line is found as quickly as any other.
    std::vector<std::uint32_t> line_starts;
    std::vector<std::uint32_t> characters_before_block;
  };
  Entry* entry_at(Position position) const;
  Position take_positions(std::uint64_t count);

  mutable std::mutex mutex_;
  // Both by their first position. No gap touches another, or the end.
  mutable std::map<Position, Entry> entries_;
  std::map<std::uint64_t, std::uint64_t> gaps_;
  std::uint64_t end_ = 1;
};

}  // namespace tabard
