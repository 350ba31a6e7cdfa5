// The layouts in which a record is not one row: `transpose` and `continued`.
#pragma once

#include "read/sheet.h"

namespace tabard {

// Takes all of a sheet's rows, and gives its columns in their place.
class Transposer {
 public:
  // The row's texts must outlive this. False, with `report` failed, past a limit.
  bool add(const Row& row, ReadReport& report);
  std::vector<Row> first_rows(const SheetOptions& options) const;
  std::size_t count_rows() const { return columns_.size(); }
  // From 1.
  Row row(std::size_t number) const;

 private:
  struct Column {
    // Of its first cell that is no part of a merged one to its left.
    Range position;
    // The filled ones, each with the number of its row.
    std::vector<std::pair<std::size_t, Node>> cells;
  };

  std::vector<Column> columns_;
  std::size_t cells_ = 0;
};

// Hands over the record of each row; under `continued`, together with the rows that continue it.
class RowJoiner {
 public:
  using Sink = std::function<void(const Node&)>;

  RowJoiner(const Header& header, const Request& request, Sink sink)
      : header_(header),
        sink_(std::move(sink)),
        joins_(request.sheet->is_continued && request.purpose == Purpose::content) {}

  void add(Row& row, Arena& arena, ReadReport& report);
  void finish();

 private:
  const Header& header_;
  Sink sink_;
  bool joins_;
  // Of the cells of the last row.
  std::vector<Position> above_;
  Arena kept_;
  Node* first_ = nullptr;
  Node* last_ = nullptr;
};

}  // namespace tabard
