// How one request reads one CSV file: its separator, header and decimal mark, worked out where the source names none.
#pragma once

#include <optional>

#include "read/csv/csv_scanner.h"
#include "read/sheet_layouts.h"

namespace tabard {

class CsvLayout {
 public:
  CsvLayout(const SourceFile& file, const Request& request, ReadReport& report);

  char delimiter() const { return delimiter_; }
  DecimalMark decimal_mark() const { return decimal_mark_; }
  const Header& header() const { return *header_; }
  CsvScanner::Place start() const { return start_; }
  // Just past the header, which no cut may precede.
  CsvScanner::Place body() const;
  CsvScanner scanner(CsvScanner::Place from, std::size_t end) const {
    return {file_, from, end, delimiter_, request_.sheet->comment};
  }

  // Rows up to the header's number only need counting in the first piece.
  void read(CsvScanner::Place from, std::size_t end, std::size_t index, const RecordSink& sink,
            ReadReport& report) const;

 private:
  // All of the file. Its texts lie in `arena`.
  Transposer transposed(Arena& arena, ReadReport& report) const;
  // As the header sees them.
  std::vector<Row> first_rows(std::size_t count, Arena& arena) const;
  void take(Row& row, RowJoiner& records, Arena& arena, ReadReport& report) const;
  char guess_delimiter();
  DecimalMark guess_mark() const;

  const SourceFile& file_;
  const Request& request_;
  CsvScanner::Place start_;
  char delimiter_ = ',';
  DecimalMark decimal_mark_ = DecimalMark::point;
  std::optional<Header> header_;
};

}  // namespace tabard
