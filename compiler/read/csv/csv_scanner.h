// Splits CSV text into rows of cells, as RFC 4180 has it and spreadsheets save it.
#pragma once

#include "read/sheet.h"

namespace tabard {

class CsvScanner {
 public:
  struct Place {
    std::size_t offset = 0;
    // The rows before it.
    std::size_t row = 0;
  };

  // Lines that start with `comment` are passed over, whatever quotes they hold.
  CsvScanner(const SourceFile& file, Place start, std::size_t end, char delimiter, std::string_view comment);

  // False at the end, or at a broken quote, which fails `report`. Texts lie in the file or in `arena`.
  bool next(Row& row, Arena& arena, ReadReport& report);
  Place place() const { return {at_, row_}; }

 private:
  bool read_quoted(Node& cell, Arena& arena, ReadReport& report);
  void skip_padding();

  const SourceFile& file_;
  std::string_view text_;
  std::size_t at_;
  std::size_t row_;
  char delimiter_;
  std::string_view comment_;
};

}  // namespace tabard
