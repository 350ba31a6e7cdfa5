#include "read/csv/csv_layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/numbers.h"
#include "base/paths.h"
#include "base/text.h"

namespace tabard {
namespace {

// The mark that a cell such as `2,5` or `0.125` shows beyond doubt, unlike `1,200`.
DecimalMark mark_shown_by(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t mark = text.find_first_not_of("0123456789");
  if (mark == 0 || mark == npos || mark + 1 == text.size() || (text[mark] != ',' && text[mark] != '.'))
    return DecimalMark::unknown;
  if (text.find_first_not_of("0123456789", mark + 1) != npos) return DecimalMark::unknown;
  if (may_be_thousands(text)) return DecimalMark::unknown;
  return text[mark] == ',' ? DecimalMark::comma : DecimalMark::point;
}

}  // namespace

CsvLayout::CsvLayout(const SourceFile& file, const Request& request, ReadReport& report)
    : file_(file), request_(request) {
  const std::string_view line = trim(std::string_view(file.text).substr(0, file.text.find('\n')));
  const std::string_view stated = std::string_view(file.text).substr(line.starts_with('"') ? 1 : 0, 5);
  if (line.size() <= 64 && stated.size() == 5 && lower(stated.substr(0, 4)) == "sep=" && stated[4] != '\n') {
    delimiter_ = stated[4];
    start_.offset = next_line(file.text, 0);
  } else {
    delimiter_ = request.sheet->delimiter ? *request.sheet->delimiter : guess_delimiter();
  }
  Arena arena;
  const std::size_t count = std::max(header_search_rows, request.sheet->header.value_or(0));
  header_.emplace(first_rows(count, arena), request, report);
  if (request.sheet->decimal) {
    decimal_mark_ = *request.sheet->decimal;
  } else if (delimiter_ != ',') {
    decimal_mark_ = guess_mark();
  }
}

Transposer CsvLayout::transposed(Arena& arena, ReadReport& report) const {
  Transposer columns;
  CsvScanner rows = scanner(start_, npos);
  for (Row row; rows.next(row, arena, report) && columns.add(row, report);) continue;
  return columns;
}

std::vector<Row> CsvLayout::first_rows(std::size_t count, Arena& arena) const {
  ReadReport ignored;
  if (request_.sheet->is_transposed) return transposed(arena, ignored).first_rows(*request_.sheet);
  std::vector<Row> rows;
  CsvScanner all = scanner(start_, npos);
  for (Row row; rows.size() < count && all.next(row, arena, ignored);) rows.push_back(row);
  return rows;
}

void CsvLayout::take(Row& row, RowJoiner& records, Arena& arena, ReadReport& report) const {
  if (row.number <= header_->last_row()) return;
  // In a transposed sheet, a line without a name is a column without one.
  if (const Node* surplus = request_.sheet->is_transposed ? nullptr : header_->find_surplus(row)) {
    report.incomplete = true;
    report.lost.emplace_back(row.position.begin, row.cells.back().position.end());
    tabard::report(report.findings, built_in::csv, surplus->position,
                   fmt::format("this row has {}, but there are {}", counted(row.cells.size(), "cell"),
                               counted(header_->width(), "column")))
        .with_help(fmt::format("put quotes around a cell that holds {}",
                               delimiter_ == '\t' ? "a tab" : quote({&delimiter_, 1})));
    return;
  }
  if (decimal_mark_ != DecimalMark::point) {
    for (Node& cell : row.cells) cell.set_decimal_mark(decimal_mark_);
  }
  records.add(row, arena, report);
}

void CsvLayout::read(CsvScanner::Place from, std::size_t end, std::size_t index, const RecordSink& sink,
                     ReadReport& report) const {
  RowJoiner records(*header_, request_, [&](const Node& record) { sink.take(index, record); });
  Arena arena;
  if (request_.sheet->is_transposed) {
    Arena texts;
    const Transposer columns = transposed(texts, report);
    for (std::size_t number = 1; number <= columns.count_rows() && !report.failed; ++number, arena.reset()) {
      Row row = columns.row(number);
      take(row, records, arena, report);
    }
  } else {
    CsvScanner rows = scanner(from, end);
    for (Row row; rows.next(row, arena, report); arena.reset()) take(row, records, arena, report);
  }
  records.finish();
}

CsvScanner::Place CsvLayout::body() const {
  CsvScanner rows = scanner(start_, npos);
  Arena arena;
  ReadReport ignored;
  for (Row row; rows.place().row < header_->last_row() && rows.next(row, arena, ignored);) arena.reset();
  return rows.place();
}

// The one that makes most fields of a header, and then most rows of one width.
char CsvLayout::guess_delimiter() {
  char best = file_extension(file_.path) == "tsv" ? '\t' : ',';
  std::pair<std::size_t, std::size_t> best_score;
  for (const char candidate : {best, ',', ';', '\t', '|'}) {
    delimiter_ = candidate;
    Arena arena;
    const std::vector<Row> rows = first_rows(header_search_rows, arena);
    // Whatever the separator, a transposed sheet has a column of many cells.
    if (request_.sheet->is_transposed && rows.size() < 2) continue;
    std::pair<std::size_t, std::size_t> score;
    for (const Row& row : rows) {
      if (row.cells.size() < 2 && !request_.sheet->is_transposed) continue;
      const auto alike =
          std::ranges::count(rows, row.cells.size(), [](const Row& other) { return other.cells.size(); });
      const std::size_t known = request_.sheet->columns.empty() ? count_known(row, request_)
                                                                : row.cells.size() == request_.sheet->columns.size();
      // A header of one known name is a single column, whatever its cells hold.
      score = std::max(score, std::pair(known, static_cast<std::size_t>(alike)));
    }
    if (score.first == 0 && !rows.empty() && rows[0].cells.size() == 1 && count_known(rows[0], request_) == 1)
      score = {};
    if (score <= best_score) continue;
    best = candidate;
    best_score = score;
  }
  return best;
}

DecimalMark CsvLayout::guess_mark() const {
  DecimalMark shown = DecimalMark::unknown;
  CsvScanner rows = scanner(start_, npos);
  Arena arena;
  ReadReport ignored;
  for (Row row; rows.next(row, arena, ignored); arena.reset()) {
    for (const Node& cell : row.cells) {
      const DecimalMark mark = mark_shown_by(cell.text);
      if (mark == DecimalMark::unknown || mark == shown) continue;
      if (shown != DecimalMark::unknown) return DecimalMark::unknown;
      shown = mark;
    }
  }
  return shown;
}

}  // namespace tabard
