// Reads the records of a workbook that open_workbook has written out.
#include <fmt/format.h>

#include <algorithm>

#include "base/glob.h"
#include "base/limits.h"
#include "base/suggest.h"
#include "base/text.h"
#include "read/sheet_layouts.h"
#include "read/xlsx/xlsx.h"

namespace tabard {
namespace {

// Empty cells included, which a sparse sheet does not pay for in bytes.
constexpr std::size_t most_cells = 100'000'000;

class SheetRows {
 public:
  SheetRows(const SourceFile& file, std::size_t sheet, const Request& request) : file_(file), request_(request) {
    const auto cells =
        std::ranges::equal_range(file.cells, sheet, {}, [](const CellMark& cell) { return std::size_t{cell.sheet}; });
    cells_ = {cells.begin(), cells.end()};
    merges_ = file.sheets[sheet].merges;
    std::ranges::sort(merges_, {}, &CellRange::top);
  }

  std::vector<Row> first_rows(Arena& arena) {
    if (ReadReport ignored; request_.sheet->is_transposed)
      return transposed(arena, ignored).first_rows(*request_.sheet);
    std::vector<Row> rows;
    for (Row row;
         (rows.size() < header_search_rows || row.number < request_.sheet->header.value_or(0)) && next(row, arena);) {
      if (rows.size() < header_search_rows || is_header_row(row.number, *request_.sheet)) rows.push_back(row);
    }
    return rows;
  }

  Transposer transposed(Arena& arena, ReadReport& report) {
    Transposer columns;
    for (Row row; next(row, arena) && count_work(row, 0, report);) {
      spread_merges(row, 1, arena);
      if (!columns.add(row, report)) break;
    }
    return columns;
  }

  // False, with `report` failed, past the limit.
  bool count_work(const Row& row, std::size_t width, ReadReport& report) {
    const std::size_t most = request_.sheet->is_transposed ? limits::transposed_cells : most_cells;
    work_ += std::max(row.cells.size(), width);
    if (work_ > most)
      report.fail(built_in::limit, row.position, "this sheet is past the limit of " + counted(most, "cell"));
    return work_ <= most;
  }

  // Gives a header's row the empty cells that its merged ones cover.
  void widen(Row& row) const {
    for (const CellRange& range : merges_) {
      if (range.top == row.number && range.right > row.cells.size())
        row.cells.resize(range.right, Node{.position = row.position.begin, .kind = NodeKind::null});
    }
  }

  bool next(Row& row, Arena& arena) {
    if (cells_.empty()) return false;
    row.number = cells_[0].row;
    row.position = {file_.at(cells_[0].offset), cells_[0].length};
    row.cells.clear();
    for (; !cells_.empty() && cells_[0].row == row.number; cells_ = cells_.subspan(1)) {
      if (row.cells.size() + 1 != cells_[0].column)
        row.cells.resize(cells_[0].column - 1, Node{.position = row.position.begin, .kind = NodeKind::null});
      row.cells.push_back(node_of(cells_[0], arena));
    }
    return true;
  }

  // A merged cell's value belongs to every cell that it covers, if it starts at or below the row `first`.
  void spread_merges(Row& row, std::size_t first, Arena& arena) {
    for (; next_merge_ < merges_.size() && merges_[next_merge_].top <= row.number; ++next_merge_) {
      const CellRange& range = merges_[next_merge_];
      if (range.top == row.number && range.top >= first && range.left <= row.cells.size())
        open_.emplace_back(range, *copy_tree(row.cells[range.left - 1], arena));
    }
    std::erase_if(open_, [&](const auto& merge) { return merge.first.bottom < row.number; });
    for (const auto& [range, node] : open_) {
      row.cells.resize(std::max<std::size_t>(row.cells.size(), range.right),
                       Node{.position = row.position.begin, .kind = NodeKind::null});
      for (std::size_t column = range.left; column <= range.right; ++column) row.cells[column - 1] = node;
      work_ += range.right;
    }
  }

 private:
  Node node_of(const CellMark& cell, Arena& arena) const {
    Node node{.text = trim_padding(std::string_view(file_.text).substr(cell.offset, cell.length)),
              .position = {file_.at(cell.offset), cell.length}};
    node.is_percentage = cell.is_percentage;
    if (cell.kind == CellKind::error || cell.kind == CellKind::uncomputed) {
      node.kind = NodeKind::error;
      node.text =
          arena.copy(cell.kind == CellKind::error
                         ? fmt::format("holds the spreadsheet error `{}`", node.text)
                         : "is a formula with no saved result; open and save the workbook in a spreadsheet program");
    } else if (node.text.empty()) {
      node.kind = NodeKind::null;
    } else if (cell.kind == CellKind::text) {
      node.typed_in_sheet = true;
      node.set_decimal_mark(request_.sheet->decimal.value_or(DecimalMark::unknown));
    }
    return node;
  }

  const SourceFile& file_;
  const Request& request_;
  std::span<const CellMark> cells_;
  std::vector<CellRange> merges_;
  std::size_t next_merge_ = 0, work_ = 0;
  std::vector<std::pair<CellRange, Node>> open_;
};

// The sheets that `sheet` names. Without it: the one of the table's name, or else the first that names most fields.
std::vector<std::size_t> choose_sheets(const SourceFile& file, const Request& request, ReadReport& result) {
  const std::string& wanted = request.sheet->sheet;
  std::vector<std::size_t> chosen;
  std::vector<std::string> names;
  for (const Sheet& sheet : file.sheets) {
    const bool is_it = wanted.empty() ? same_name(sheet.name, request.table, NameMatch::header)
                                      : sheet.name == wanted || matches_name(folded(wanted), folded(sheet.name));
    if (is_it) chosen.push_back(names.size());
    names.push_back(sheet.name);
  }
  if (chosen.empty() && !wanted.empty() && !is_glob(wanted)) {
    result.incomplete = true;
    report(result.findings, built_in::xlsx, file.start, "this workbook has no sheet " + quote(wanted))
        .with_help(suggest_or_list(wanted, names));
  }
  if (!chosen.empty() || !wanted.empty()) return chosen;
  std::size_t best = 0;
  std::vector<Range> starts;
  for (std::size_t sheet = 0; sheet < file.sheets.size(); ++sheet) {
    Arena arena;
    const std::vector<Row> rows = SheetRows(file, sheet, request).first_rows(arena);
    std::size_t known = 0;
    for (const Row& row : rows) known = row.filled() > known ? std::max(known, count_known(row, request)) : known;
    if (file.sheets[sheet].is_hidden || rows.empty() || (!chosen.empty() && known < std::max<std::size_t>(best, 1)))
      continue;
    if (known > best) {
      chosen.clear();
      starts.clear();
    }
    best = known;
    chosen.push_back(sheet);
    starts.push_back(rows[0].position);
  }
  for (std::size_t i = 1; i < chosen.size(); ++i) {
    report(result.findings, built_in::skipped_sheet, starts[i],
           fmt::format("the sheet {} has the columns of {} too, but only {} is read", quote(names[chosen[i]]),
                       quote(request.table), quote(names[chosen[0]])))
        .with_help("name the sheets to read in the source: `sheet: \"*\"` reads all");
  }
  chosen.resize(std::min<std::size_t>(chosen.size(), 1));
  return chosen;
}

void read_transposed(SheetRows rows, const Request& request, const RowJoiner::Sink& sink, ReadReport& result) {
  Arena lasting;
  const Transposer columns = rows.transposed(lasting, result);
  if (result.failed) return;
  const Header header(columns.first_rows(*request.sheet), request, result);
  RowJoiner records(header, request, sink);
  Arena arena;
  for (std::size_t number = 1; number <= columns.count_rows() && !result.failed; ++number, arena.reset()) {
    Row row = columns.row(number);
    if (rows.count_work(row, header.width(), result)) records.add(row, arena, result);
  }
  records.finish();
}

void read_sheet(const SourceFile& file, std::size_t sheet, const Request& request, const RowJoiner::Sink& sink,
                ReadReport& result) {
  SheetRows rows(file, sheet, request);
  if (request.sheet->is_transposed) return read_transposed(rows, request, sink, result);
  Arena lasting;
  std::vector<Row> first_rows = SheetRows(rows).first_rows(lasting);
  const std::size_t header_row = request.sheet->columns.empty() ? Header(first_rows, request, result).names_row() : 0;
  // A header cell that is merged across columns names them all.
  for (Row& row : first_rows) {
    if (!request.sheet->upper_header.empty()) {
      rows.widen(row);
    } else if (row.number == header_row) {
      SheetRows(rows).spread_merges(row, header_row, lasting);
    }
  }
  ReadReport repeated;
  const Header header(first_rows, request, repeated);
  if (repeated.failed) {
    result = std::move(repeated);
    return;
  }

  RowJoiner records(header, request, sink);
  Arena arena;
  for (Row row; rows.next(row, arena); arena.reset()) {
    if (header_row != 0) rows.spread_merges(row, header.last_row() + 1, lasting);
    if (!rows.count_work(row, header.width(), result)) return;
    records.add(row, arena, result);
  }
  records.finish();
}

}  // namespace

ReadReport read_xlsx(const SourceFile& file, Requests requests, const RecordSink& sink) {
  ReadReport result;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    for (const std::size_t sheet : choose_sheets(file, requests[i], result)) {
      read_sheet(file, sheet, requests[i], [&](const Node& record) { sink.take(i, record); }, result);
      if (result.failed) return result;
    }
  }
  return result;
}

}  // namespace tabard
