// Writes cells in CSV. A short row must be filled up once for all of its new cells, and a new column goes through every
// row, so the changes are gathered, and spelt together in `finish`.
#include <algorithm>
#include <map>

#include "base/numbers.h"
#include "base/text.h"
#include "read/csv/csv.h"
#include "read/csv/csv_layout.h"
#include "read/speller.h"

namespace tabard {
namespace {

class CsvSpeller final : public Speller {
 public:
  using Speller::Speller;

  Result<Spelling> set(const Spot& spot, const Plain& value, const Node* model) override {
    const std::optional<Failure> refusal = refuse_empty_cell(*spot.request->sheet);
    if (refusal && spot.node->kind == NodeKind::null) return *refusal;
    if (spot.request->sheet->is_transposed) {
      const Range old = spot.node->position;
      return Spelling{.splices = {{offset(old), offset(old.end()), spell(value, model, *spot.request)}}};
    }
    cells_[spot.parent->position][spot.node->column - 1] = spell(value, model, *spot.request);
    return Spelling();
  }

  Result<Spelling> insert(const Spot& row, std::span<const NewEntry> entries) override {
    const CsvLayout& layout = layout_for(*row.request);
    if (!row.request->sheet->columns.empty()) return Failure{"the source's `columns` have none for this value"};
    if (const std::optional<Failure> refusal = refuse_new_column(*row.request->sheet)) return *refusal;
    if (widened_ != nullptr &&
        (widened_->delimiter() != layout.delimiter() || widened_->header().names_row() != layout.header().names_row()))
      return Failure{"two tables read this file under different headers"};
    widened_ = &layout;
    for (const NewEntry& entry : entries) {
      const auto column = static_cast<std::size_t>(std::ranges::find(new_names_, entry.name) - new_names_.begin());
      if (column == new_names_.size()) new_names_.push_back(entry.name);
      cells_[row.node->position][layout.header().width() + column] = spell(entry.value, entry.model, *row.request);
    }
    return Spelling();
  }

  Result<Spelling> remove(const Spot& spot) override { return set(spot, {}, nullptr); }

  Spelling finish() override {
    Spelling spelling;
    if (layouts_.empty()) return spelling;
    const CsvLayout& layout = widened_ != nullptr ? *widened_ : layouts_.begin()->second;
    CsvScanner rows = layout.scanner(layout.start(), npos);
    Arena arena;
    ReadReport ignored;
    for (Row row; rows.next(row, arena, ignored); arena.reset()) {
      const auto changed = cells_.extract(row.position);
      Cells cells = changed ? std::move(changed.mapped()) : Cells();
      if (widened_ != nullptr) add_columns(row, cells);
      if (!cells.empty()) spell_row(row, cells, layout.delimiter(), rows.place().offset, spelling);
    }
    return spelling;
  }

 private:
  // By column, from 0.
  using Cells = std::map<std::size_t, std::string>;

  const CsvLayout& layout_for(const Request& request) {
    ReadReport ignored;
    return layouts_.try_emplace(&request, file_, request, ignored).first->second;
  }

  static std::string in_quotes(std::string_view text) { return '"' + replace_all(text, "\"", "\"\"") + '"'; }

  // Text with any of the usual separators is quoted, so that it cannot sway a guess at the file's own.
  static std::string spell_text(std::string_view text, const Node* model, char delimiter, std::string_view comment) {
    const bool needs_quotes = text.find_first_of(std::string(",;|\t\"\n") + delimiter) != npos ||
                              trim_padding(text) != text || text.starts_with('#') ||
                              (!comment.empty() && text.starts_with(comment));
    return needs_quotes || (model != nullptr && model->quoted) ? in_quotes(text) : std::string(text);
  }

  std::string spell(const Plain& value, const Node* model, const Request& request) {
    const CsvLayout& layout = layout_for(request);
    if (value.kind != Plain::Kind::number)
      return spell_text(value.text, model, layout.delimiter(), request.sheet->comment);

    std::string text = value.text;
    // `1.125` could be a thousand and more, which `1.1250` cannot.
    if (may_be_thousands(text) && layout.delimiter() != ',' && !request.sheet->decimal) text += '0';
    if (layout.decimal_mark() == DecimalMark::comma || (model != nullptr && contains(model->text, ",")))
      text = replace_all(text, ".", ",");
    return text.find(layout.delimiter()) != npos || (model != nullptr && model->quoted) ? in_quotes(text) : text;
  }

  // The header gets the names, and each row that was as wide as the header stays so.
  void add_columns(const Row& row, Cells& cells) const {
    const Header& header = widened_->header();
    const std::size_t last = header.width() + new_names_.size() - 1;
    if (row.number == header.names_row()) {
      for (std::size_t i = 0; i < new_names_.size(); ++i)
        cells[header.width() + i] = spell_text(new_names_[i], &row.cells.back(), widened_->delimiter(), "");
    } else if (row.number > header.names_row() && row.cells.size() >= header.width() && row.cells.size() <= last &&
               (row.cells.size() > 1 || row.filled() > 0)) {
      cells.try_emplace(last);
    }
  }

  // `next_row` is past its line break.
  void spell_row(const Row& row, const Cells& cells, char delimiter, std::size_t next_row, Spelling& spelling) const {
    std::size_t row_end = next_row;
    for (const char mark : {'\n', '\r'}) row_end -= text_.substr(0, row_end).ends_with(mark) ? 1 : 0;
    std::size_t width = row.cells.size();
    std::string added;
    for (const auto& [column, text] : cells) {
      if (column < row.cells.size()) {
        // An empty last cell lies past the carriage return.
        const Range old = row.cells[column].position;
        spelling.splices.push_back({std::min(offset(old), row_end), std::min(offset(old.end()), row_end), text});
      } else {
        added.append(column + 1 - width, delimiter).append(text);
        width = column + 1;
      }
    }
    if (!added.empty()) spelling.splices.push_back({row_end, row_end, added});
  }

  std::map<const Request*, CsvLayout> layouts_;
  // By the position of their row.
  std::map<Position, Cells> cells_;
  // The layout whose header gains `new_names_`.
  const CsvLayout* widened_ = nullptr;
  std::vector<std::string> new_names_;
};

}  // namespace

std::string cell_text(std::string_view text) {
  if (text.find_first_of(",;|\t\"\r\n") == npos) return std::string(text);
  return '"' + replace_all(text, "\"", "\"\"") + '"';
}

std::unique_ptr<Speller> make_csv_speller(const SourceFile& file, Requests /*requests*/, std::string_view line_break) {
  return std::make_unique<CsvSpeller>(file, line_break);
}

}  // namespace tabard
