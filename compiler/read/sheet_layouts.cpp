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
  cells_ += row.filled();
  if (cells_ > limits::transposed_cells) {
    report.fail(built_in::limit, row.position,
                "this transposed sheet is past the limit of " + counted(limits::transposed_cells, "cell"));
    return false;
  }
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    if (row.cells[i].kind == NodeKind::null) continue;
    if (columns_.size() <= i) columns_.resize(i + 1);
    columns_[i].cells.emplace_back(row.number, row.cells[i]);
    const bool is_covered =
        i > 0 && row.cells[i - 1].kind != NodeKind::null && row.cells[i - 1].position == row.cells[i].position.begin;
    if (!is_covered) columns_[i].position = first_known(columns_[i].position, row.cells[i].position);
  }
  return true;
}

Row Transposer::row(std::size_t number) const {
  Row row{number, columns_[number - 1].position};
  for (const auto& [place, cell] : columns_[number - 1].cells) {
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
  const bool continues = first_ != nullptr && header_.lacks_key(row, above_);
  above_.clear();
  for (const Node& cell : std::span(row.cells).first(joins_ ? row.cells.size() : 0)) above_.push_back(cell.position);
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
