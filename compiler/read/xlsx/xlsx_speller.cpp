// Decides which cells of a workbook to write, and refuses where a formula's result would be lost or go stale.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/numbers.h"
#include "base/text.h"
#include "read/sheet.h"
#include "read/speller.h"
#include "read/xlsx/xlsx.h"

namespace tabard {
namespace {

bool holds(const CellRange& range, std::uint32_t row, std::uint32_t column) {
  return row >= range.top && row <= range.bottom && column >= range.left && column <= range.right;
}

// The saved result of a formula is stale from the moment that a cell changes until a spreadsheet program saves the
// file. A formula may give empty text, which makes no cell and perhaps no record, so this goes by columns.
std::optional<Failure> find_read_formula(const SourceFile& file, Requests requests) {
  if (std::ranges::all_of(file.sheets, [](const Sheet& sheet) { return sheet.formulas.empty(); })) return std::nullopt;
  std::optional<Failure> found;
  std::set<std::tuple<std::size_t, std::uint32_t, std::uint16_t>> seen;
  const auto take = [&](std::size_t request, const Node& record) {
    const CellMark& row = *file.cell_at(record.position);
    const Sheet& sheet = file.sheets[row.sheet];
    if (requests[request].sheet->is_transposed && !sheet.formulas.empty())
      found = Failure{
          fmt::format("the transposed sheet {} has a formula, whose saved result could go stale", quote(sheet.name))};
    if (found) return;
    const Range header = record.first_child->name_position;
    const std::uint32_t first_row = header != Position::none ? file.cell_at(header)->row : 0;
    for (const Node& cell : record) {
      if (found || !seen.emplace(request, row.sheet, cell.column).second || !requests[request].may_read(cell.name))
        continue;
      for (const CellRange& formula : sheet.formulas) {
        if (found || !holds(formula, std::max(formula.top, first_row), cell.column)) continue;
        found = Failure{fmt::format(
            "the workbook has a formula in a column that is read ({}!{}), whose saved result could go stale",
            sheet.name, cell_name(formula.top, cell.column))};
      }
    }
  };
  read_xlsx(file, requests, {take, [] {}});
  return found;
}

class XlsxSpeller final : public Speller {
 public:
  XlsxSpeller(const SourceFile& file, Requests requests)
      : Speller(file, "\n"), stale_formula_(find_read_formula(file, requests)) {}

  Result<Spelling> set(const Spot& spot, const Plain& value, const Node* model) override {
    return write(spot, &value, model);
  }

  Result<Spelling> insert(const Spot& row, std::span<const NewEntry> entries) override {
    if (const std::optional<Failure> refusal = refuse_new_column(*row.request->sheet)) return *refusal;
    const Node* last_named = nullptr;
    for (const Node& cell : *row.node) {
      if (!cell.name.empty()) last_named = &cell;
    }
    if (last_named == nullptr || last_named->name_position == Position::none)
      return Failure{"the source's `columns` have none for this value"};

    const CellMark& header = *file_.cell_at(last_named->name_position);
    Spelling spelling;
    for (const NewEntry& entry : entries) {
      const auto [column, is_new] = new_columns_.try_emplace({header.sheet, entry.name});
      if (is_new) {
        column->second = take_free_column(header.sheet);
        headers_.cells.push_back({header.sheet, header.row, column->second, Plain{Plain::Kind::text, entry.name},
                                  header.row, header.column});
      }
      const Result<Spelling> cell = write(*row.node, column->second, &entry.value, nullptr);
      if (!cell) return cell;
      spelling.cells.push_back(cell->cells[0]);
    }
    return spelling;
  }

  Result<Spelling> remove(const Spot& spot) override { return write(spot, nullptr, nullptr); }
  Spelling finish() override { return headers_; }

 private:
  // Past all that the sheet has, so that no remark at its side gets a header.
  std::uint32_t take_free_column(std::uint32_t sheet) {
    const auto [last, is_first] = last_columns_.try_emplace(sheet);
    if (is_first) {
      for (const CellMark& cell : file_.cells)
        last->second = std::max(last->second, cell.sheet == sheet ? cell.column : 0);
      for (const auto* ranges : {&file_.sheets[sheet].merges, &file_.sheets[sheet].formulas}) {
        for (const CellRange& range : *ranges) last->second = std::max(last->second, range.right);
      }
    }
    return ++last->second;
  }

  Result<Spelling> write(const Spot& spot, const Plain* value, const Node* model) const {
    const std::optional<Failure> refusal = refuse_empty_cell(*spot.request->sheet);
    if (refusal && spot.node->kind == NodeKind::null) return *refusal;
    if (spot.request->sheet->is_transposed)
      return write(*spot.node, file_.cell_at(spot.node->position)->column, value, model);
    return write(*spot.parent, spot.node->column, value, model);
  }

  // `in_row` is a record or a cell in the row to write.
  Result<Spelling> write(const Node& in_row, std::uint32_t column, const Plain* value, const Node* model) const {
    const CellMark& row = *file_.cell_at(in_row.position);
    const Sheet& sheet = file_.sheets[row.sheet];
    const auto holds_cell = [&](const CellRange& range) { return holds(range, row.row, column); };
    if (std::ranges::any_of(sheet.formulas, holds_cell)) return Failure{"the cell holds a formula"};
    if (stale_formula_) return *stale_formula_;
    const auto merge = std::ranges::find_if(sheet.merges, holds_cell);
    if (merge != sheet.merges.end() && (merge->top != row.row || merge->left != column))
      return Failure{"the cell is merged with another"};

    CellWrite cell{row.sheet, row.row, column};
    if (value == nullptr) return Spelling{.cells = {cell}};
    constexpr std::size_t longest_text = 32'767;
    if (count_characters(value->text) > longest_text) return Failure{"the value is longer than a cell can hold"};
    cell.value = *value;
    if (model == nullptr) return Spelling{.cells = {cell}};

    const CellMark& other = *file_.cell_at(model->position);
    if (other.sheet == row.sheet) {
      cell.model_row = other.row;
      cell.model_column = other.column;
    }
    const bool is_date = other.kind == CellKind::number && !parse_real(model->text) && !parse_boolean(model->text);
    if (is_date) return Failure{"the cell holds a date or a time"};
    // Numbers that are kept as text stay so, where their decimal mark is not in question, and so does the reverse.
    const std::optional<double> number = parse_real(value->text);
    if (other.kind == CellKind::text && !contains(value->text, ".")) cell.value->kind = Plain::Kind::text;
    if (other.kind == CellKind::number && number && exact_text(*number) == value->text)
      cell.value->kind = Plain::Kind::number;
    return Spelling{.cells = {cell}};
  }

  std::optional<Failure> stale_formula_;
  // By sheet.
  std::map<std::uint32_t, std::uint32_t> last_columns_;
  std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> new_columns_;
  Spelling headers_;
};

}  // namespace

std::unique_ptr<Speller> make_xlsx_speller(const SourceFile& file, Requests requests, std::string_view /*line_break*/) {
  return std::make_unique<XlsxSpeller>(file, requests);
}

}  // namespace tabard
