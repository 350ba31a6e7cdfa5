// Writes cells into their sheet's XML. Every other byte of that, and every other part, stays as it is.
#include <fmt/format.h>

#include <map>

#include "base/numbers.h"
#include "base/text.h"
#include "read/speller.h"
#include "read/xlsx/sheet_xml.h"
#include "read/xlsx/workbook_values.h"
#include "read/xlsx/xlsx.h"
#include "read/xlsx/zip.h"
#include "read/xml/xml_text.h"

namespace tabard {
namespace {

// By row and column.
template <class T>
using Grid = std::map<std::pair<std::uint32_t, std::uint32_t>, T>;

class SheetWriter {
 public:
  SheetWriter(std::string_view text, const Grid<const CellWrite*>& writes)
      : text_(text), buffer_(text), writes_(writes) {}

  std::optional<std::string> write() {
    // In place, and with nothing unescaped, every name and value lies at its offset in the text.
    if (!document_.load_buffer_inplace(buffer_.data(), buffer_.size(), pugi::parse_minimal, pugi::encoding_utf8))
      return std::nullopt;
    find_cells();
    std::uint32_t last_column = 0;
    for (const auto& [place, cell] : writes_) {
      if (!write(*cell)) return std::nullopt;
      last_column = std::max(last_column, cell->column);
    }
    widen(last_column);
    return spliced(text_, std::move(splices_));
  }

 private:
  std::size_t offset_of(const char* text) const { return static_cast<std::size_t>(text - buffer_.data()); }
  std::size_t start_of(pugi::xml_node element) const { return offset_of(element.name()) - 1; }

  // Rows and cells that have no name are numbered as the reader numbers them.
  void find_cells() {
    std::uint32_t row = 0;
    for (const pugi::xml_node cells : child(document_.document_element(), "sheetData")) {
      if (local_name(cells.name()) != "row") continue;
      const std::uint32_t named = parse_cell_name(attribute(cells, "r")).first;
      row = named != 0 ? named : row + 1;
      std::uint32_t column = 0;
      for (const pugi::xml_node cell : cells) {
        if (local_name(cell.name()) != "c") continue;
        column = std::max(parse_cell_name(attribute(cell, "r")).second, column + 1);
        cells_[{row, column}] = cell;
      }
    }
  }

  bool write(const CellWrite& cell) {
    auto near = cells_.lower_bound({cell.row, cell.column});
    if (near != cells_.end() && near->first == std::pair(cell.row, cell.column)) {
      const std::size_t start = start_of(near->second);
      splices_.push_back(
          {start, end_of_element(text_, start), spell(cell, near->second, attribute(near->second, "s"))});
      return true;
    }

    const bool has_next = near != cells_.end() && near->first.first == cell.row;
    if (!has_next && near == cells_.begin()) return false;
    if (!has_next) --near;
    if (near->first.first != cell.row) return false;
    const std::size_t at = has_next ? start_of(near->second) : end_of_element(text_, start_of(near->second));
    const auto model = cells_.find({cell.model_row, cell.model_column});
    splices_.push_back({at, at, spell(cell, near->second, model != cells_.end() ? attribute(model->second, "s") : "")});
    drop_spans(near->second.parent());
    return true;
  }

  // Text goes inline, so that the shared strings need no change.
  static std::string spell(const CellWrite& cell, pugi::xml_node neighbour, std::string_view style) {
    const std::string_view name = neighbour.name();
    const std::string_view prefix = name.substr(0, name.size() - 1);
    const std::string opening = fmt::format("<{} r=\"{}\"{}", name, cell_name(cell.row, cell.column),
                                            style.empty() ? "" : fmt::format(" s=\"{}\"", style));
    if (!cell.value) return opening + "/>";
    const std::string& text = cell.value->text;
    switch (cell.value->kind) {
      case Plain::Kind::number: return fmt::format("{0}><{1}v>{2}</{1}v></{1}c>", opening, prefix, text);
      case Plain::Kind::boolean:
        return fmt::format("{0} t=\"b\"><{1}v>{2}</{1}v></{1}c>", opening, prefix, parse_boolean(text) == true ? 1 : 0);
      case Plain::Kind::text: break;
    }
    return fmt::format("{0} t=\"inlineStr\"><{1}is><{1}t xml:space=\"preserve\">{2}</{1}t></{1}is></{1}c>", opening,
                       prefix, escape_xml(escape_cell_text(text)));
  }

  // A row's hint at which columns it has is optional, and may no longer hold.
  void drop_spans(pugi::xml_node row) {
    const pugi::xml_attribute spans = row.attribute("spans");
    if (!spans) return;
    splices_.push_back(
        {offset_of(spans.name()) - 1, offset_of(spans.value()) + std::string_view(spans.value()).size() + 1});
    row.remove_attribute(spans);
  }

  // Some readers take the sheet's stated size on trust.
  void widen(std::uint32_t column) {
    const std::string_view stated = attribute(child(document_.document_element(), "dimension"), "ref");
    const CellRange range = parse_cell_range(stated);
    if (stated.empty() || range.right >= column) return;
    const std::size_t at = offset_of(stated.data());
    splices_.push_back(
        {at, at + stated.size(), cell_name(range.top, range.left) + ":" + cell_name(range.bottom, column)});
  }

  std::string_view text_;
  std::string buffer_;
  const Grid<const CellWrite*>& writes_;
  pugi::xml_document document_;
  Grid<pugi::xml_node> cells_;
  std::vector<Splice> splices_;
};

}  // namespace

Result<std::string> write_workbook(std::string_view bytes, const SourceFile& file, std::span<const CellWrite> cells) {
  std::map<std::string, Grid<const CellWrite*>> by_part;
  for (const CellWrite& cell : cells) by_part[file.sheets[cell.sheet].part][{cell.row, cell.column}] = &cell;

  ZipArchive zip(bytes);
  std::map<std::string, std::string> parts;
  for (const auto& [name, writes] : by_part) {
    Result<std::string> text = zip.read(name);
    if (!text) return text;
    std::optional<std::string> written = SheetWriter(*text, writes).write();
    if (!written) return Failure{"the sheet is stored in a form that cannot be written"};
    parts[name] = std::move(*written);
  }
  return zip.copy_with(parts);
}

}  // namespace tabard
