// Reads CSV, having worked out its separator, header and decimal mark.
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/numbers.h"
#include "base/paths.h"
#include "base/text.h"
#include "read/csv/csv_scanner.h"
#include "read/formats.h"
#include "read/piece.h"

namespace tabard {
namespace {

std::vector<Row> first_rows(CsvScanner scanner, std::size_t count, Arena& arena) {
  std::vector<Row> rows;
  ReadReport ignored;
  for (Row row; rows.size() < count && scanner.next(row, arena, ignored);) rows.push_back(row);
  return rows;
}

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

// How one request reads one file.
class CsvLayout {
 public:
  CsvLayout(const SourceFile& file, const Request& request, ReadReport& report) : file_(file), request_(request) {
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
    header_.emplace(first_rows(scanner(start_, npos), count, arena), request, report);
    decimal_mark_ = request.sheet->decimal ? *request.sheet->decimal
                    : delimiter_ == ','    ? DecimalMark::point
                                           : guess_mark();
  }

  CsvScanner::Place start() const { return start_; }

  // Rows up to the header's number only need counting in the first piece.
  void read(CsvScanner::Place from, std::size_t end, std::size_t index, const RecordSink& sink,
            ReadReport& report) const {
    CsvScanner rows = scanner(from, end);
    Arena arena;
    for (Row row; rows.next(row, arena, report); arena.reset()) {
      if (row.number <= header_->last_row()) continue;
      if (const Node* surplus = header_->find_surplus(row)) {
        report.incomplete = true;
        tabard::report(report.findings, built_in::csv, surplus->position,
                       fmt::format("this row has {}, but there are {}", counted(row.cells.size(), "cell"),
                                   counted(header_->width(), "column")))
            .with_help(fmt::format("put quotes around a cell that holds {}",
                                   delimiter_ == '\t' ? "a tab" : quote({&delimiter_, 1})));
        continue;
      }
      if (decimal_mark_ != DecimalMark::point) {
        for (Node& cell : row.cells) cell.decimal_mark = decimal_mark_;
      }
      if (const Node* record = header_->make_record(row, arena)) sink(index, *record);
    }
  }

  // Just past the header, which no cut may precede.
  CsvScanner::Place body() const {
    CsvScanner rows = scanner(start_, npos);
    Arena arena;
    ReadReport ignored;
    for (Row row; rows.place().row < header_->last_row() && rows.next(row, arena, ignored);) arena.reset();
    return rows.place();
  }

 private:
  CsvScanner scanner(CsvScanner::Place from, std::size_t end) const {
    return {file_, from, end, delimiter_, request_.sheet->comment};
  }

  // The one that makes most fields of a header, and then most rows of one width.
  char guess_delimiter() {
    char best = file_extension(file_.path) == "tsv" ? '\t' : ',';
    std::pair<std::size_t, std::size_t> best_score;
    for (const char candidate : {best, ',', ';', '\t', '|'}) {
      delimiter_ = candidate;
      Arena arena;
      const std::vector<Row> rows = first_rows(scanner(start_, npos), header_search_rows, arena);
      std::pair<std::size_t, std::size_t> score;
      for (const Row& row : rows) {
        if (row.cells.size() < 2) continue;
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

  DecimalMark guess_mark() const {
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

  const SourceFile& file_;
  const Request& request_;
  CsvScanner::Place start_;
  char delimiter_ = ',';
  DecimalMark decimal_mark_ = DecimalMark::point;
  std::optional<Header> header_;
};

}  // namespace

ReadReport read_csv(const SourceFile& file, Requests requests, const RecordSink& sink) {
  ReadReport report;
  for (std::size_t i = 0; i < requests.size() && !report.failed; ++i) {
    const CsvLayout layout(file, requests[i], report);
    layout.read(layout.start(), npos, i, sink, report);
  }
  return report;
}

// A cut at a line break inside a quoted cell leaves that quote unclosed, which fails its piece.
std::vector<PieceReader> cut_csv(const SourceFile& file, Requests requests, std::size_t piece_bytes) {
  if (requests.size() != 1) return {};
  const std::string_view text = file.text;
  ReadReport opening;
  const auto layout = std::make_shared<const CsvLayout>(file, requests[0], opening);
  const CsvScanner::Place body = layout->body();
  std::vector<PieceReader> readers;
  for (CsvScanner::Place from = layout->start(); from.offset < text.size();) {
    std::size_t end = text.find('\n', std::max(from.offset + piece_bytes, body.offset));
    bool in_quotes = false;
    for (std::size_t seen = from.offset; end != npos; end = text.find('\n', end + 1)) {
      const std::string_view part = text.substr(seen, end - seen);
      if (contains(part, "\"")) in_quotes = in_quotes != (std::ranges::count(part, '"') % 2 == 1);
      if (!in_quotes) break;
      seen = end;
    }
    end = end == npos ? text.size() : end + 1;
    readers.emplace_back([layout, from, end, start = readers.empty() ? opening : ReadReport()](const RecordSink& sink) {
      ReadReport report = start;
      layout->read(from, end, 0, sink, report);
      return report;
    });
    from = {end, body.row};
  }
  return readers;
}

}  // namespace tabard
