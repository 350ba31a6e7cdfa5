// Reads CSV, whole or in pieces.
#include <algorithm>
#include <memory>

#include "base/text.h"
#include "read/csv/csv.h"
#include "read/csv/csv_layout.h"

namespace tabard {

ReadReport read_csv(const SourceFile& file, Requests requests, const RecordSink& sink) {
  ReadReport report;
  for (std::size_t i = 0; i < requests.size() && !report.failed; ++i) {
    const CsvLayout layout(file, requests[i], report);
    layout.read(layout.start(), npos, i, sink, report);
  }
  return report;
}

// A cut at a line break inside a quoted cell leaves that quote unclosed, which fails its piece.
std::vector<PieceReader> cut_csv(const SourceFile& file, Requests requests, const NextCut& next_cut) {
  if (requests.size() != 1 || requests[0].sheet->is_continued || requests[0].sheet->is_transposed) return {};
  const std::string_view text = file.text;
  ReadReport opening;
  const auto layout = std::make_shared<const CsvLayout>(file, requests[0], opening);
  const CsvScanner::Place body = layout->body();
  std::vector<PieceReader> readers;
  for (CsvScanner::Place from = layout->start(); from.offset < text.size();) {
    std::size_t end = text.find('\n', std::max(next_cut(from.offset), body.offset));
    bool in_quotes = false;
    for (std::size_t seen = from.offset; end != npos; end = text.find('\n', end + 1)) {
      const std::string_view part = text.substr(seen, end - seen);
      if (contains(part, "\"")) in_quotes = in_quotes != (std::ranges::count(part, '"') % 2 == 1);
      if (!in_quotes) break;
      seen = end;
    }
    end = end == npos ? text.size() : end + 1;
    const auto read = [layout, from, end, start = readers.empty() ? opening : ReadReport()](const RecordSink& sink) {
      ReadReport report = start;
      layout->read(from, end, 0, sink, report);
      return report;
    };
    readers.push_back({{from.offset, end}, read});
    from = {end, body.row};
  }
  return readers;
}

}  // namespace tabard
