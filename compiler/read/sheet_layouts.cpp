#include "read/sheet_layouts.h"

#include "base/limits.h"
#include "base/text.h"

namespace tabard {

bool Transposer::add(const Row& row, ReadReport& report) {
  if (row.filled() > 0 && row.number > limits::columns) {
    report.fail(built_in::limit, row.position,
                "this transposed sheet is past the limit of " + counted(limits::columns, "row"));
    return false;
  }
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    if (row.cells[i].kind == NodeKind::null) continue;
    if (columns_.size() <= i) columns_.resize(i + 1);
    columns_[i].emplace_back(row.number, row.cells[i]);
  }
  return true;
}

Row Transposer::row(std::size_t number) const {
  Row row{number};
  for (const auto& [place, cell] : columns_[number - 1]) {
    row.position = first_known(row.position, cell.position);
    row.cells.resize(place, Node{.position = row.position.begin, .kind = NodeKind::null});
    row.cells.back() = cell;
  }
  return row;
}

std::vector<Row> Transposer::first_rows(const SheetOptions& options) const {
  std::vector<Row> rows;
  for (std::size_t number = 1; number <= count_rows(); ++number) {
    if (number <= header_search_rows || is_header_row(number, options)) rows.push_back(row(number));
  }
  return rows;
}

void RowJoiner::add(Row& row, Arena& arena, ReadReport& report) {
  const bool continues = first_ != nullptr && header_.lacks_key(row);
  if (continues && !is_transposed_) {
    // A cell that is merged down the record's rows has been read with the first.
    for (Node& cell : row.cells) {
      if (cell.position < row.position) cell = Node{.position = row.position.begin, .kind = NodeKind::null};
    }
  }
  const Node* record = header_.make_record(row, arena, report);
  if (record == nullptr) return;
  if (!joins_) return sink_(*record);

  if (!continues) finish();
  Node* copy = copy_tree(*record, kept_);
  if (continues) {
    last_->next = copy;
  } else {
    first_ = copy;
  }
  last_ = copy;
}

void RowJoiner::finish() {
  if (first_ != nullptr) sink_(*first_);
  first_ = nullptr;
  kept_.reset();
}

}  // namespace tabard
