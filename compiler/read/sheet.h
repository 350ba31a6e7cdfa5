// Turns the rows of a CSV file or a worksheet into records: finds the header, and names each cell by its column.
#pragma once

#include <map>
#include <span>
#include <tuple>

#include "read/reader.h"

namespace tabard {

// Cells are nodes that have no name yet.
struct Row {
  // From 1, as a spreadsheet shows it.
  std::size_t number = 0;
  // That of its first cell, with any padding before it.
  Range position;
  std::vector<Node> cells;

  std::size_t filled() const;
};

// How many rows are searched for the header.
inline constexpr std::size_t header_search_rows = 30;

// Why a speller cannot write an empty cell, or add a column, in a sheet of this layout.
std::optional<Failure> refuse_empty_cell(const SheetOptions& options);
std::optional<Failure> refuse_new_column(const SheetOptions& options);

// Whether a row is one of those that `header` names.
bool is_header_row(std::size_t number, const SheetOptions& options);

// How many of a row's cells name a field.
std::size_t count_known(const Row& row, const Request& request);

class Header {
 public:
  // Chooses among a sheet's first rows.
  Header(std::span<const Row> first_rows, const Request& request, ReadReport& report);

  // The last row that has names; 0 if none has.
  std::size_t names_row() const { return names_row_; }
  // Rows up to this number are not records.
  std::size_t last_row() const { return last_row_; }
  std::size_t width() const { return columns_.size(); }
  // The first filled cell that has no column, in a row wider than the header.
  const Node* find_surplus(const Row& row) const;
  // Whether the key's cells are empty, or are merged with those of the row above, which has these positions.
  bool lacks_key(const Row& row, std::span<const Position> above) const;
  // Null for an empty row, a comment or a remark. The record is made of the row's own cells.
  const Node* make_record(Row& row, Arena& arena, ReadReport& report) const;

 private:
  struct Column {
    // Several, where its name is a path.
    std::vector<std::string> steps;
    Range position;
    bool is_read = false, is_key = false;
    // For each step but the last, the number of the group that it names.
    std::vector<std::size_t> groups;
  };

  // Only cells that no field reads are filled, so that it could not be a record.
  bool is_remark(const Row& row) const;
  // Every cell, under the whole name of its column.
  const Node* make_outline(Row& row, Arena& arena) const;
  // Under a header of several rows, `item, count, item, count` are two groups of one name. `repeat` counts those.
  void add_column(std::string_view name, Range position, const Request& request, ReadReport& report,
                  std::size_t repeat = 0);
  void add_joined_columns(std::span<const Row> first_rows, const Request& request, ReadReport& report);

  const Request& request_;
  const SheetOptions& options_;
  bool is_outline_;
  bool has_remarks_ = false;
  std::vector<Column> columns_;
  // By the group that holds it, its name, and its repeat.
  std::map<std::tuple<std::size_t, std::string, std::size_t>, std::size_t> group_numbers_;
  std::size_t names_row_ = 0, last_row_ = 0;
};

}  // namespace tabard
