// Opens an xlsx workbook (ECMA-376), and writes its cells out as the text of a source file.
#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <span>

#include "base/limits.h"
#include "base/numbers.h"
#include "base/paths.h"
#include "base/text.h"
#include "read/xlsx/sheet_xml.h"
#include "read/xlsx/workbook_values.h"
#include "read/xlsx/xlsx.h"
#include "read/xlsx/zip.h"

namespace tabard {
namespace {

// CDATA cuts an element's text into parts.
std::string text_of(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node part : element) text += part.value();
  return text;
}

// A rich string's runs are joined; its phonetic guide is left out.
std::string string_of(pugi::xml_node item) {
  std::string text = text_of(child(item, "t"));
  for (const pugi::xml_node run : item) {
    if (local_name(run.name()) == "r") text += text_of(child(run, "t"));
  }
  return unescape_cell_text(text);
}

// What lies in a sheet's `<sheetData>`. Empty unless it is UTF-8, in which no comment or the like could hide a tag.
std::string_view find_plain_rows(std::string_view sheet) {
  constexpr std::string_view opening = "<sheetData>";
  const std::size_t begin = sheet.find(opening);
  const std::size_t end = sheet.rfind("</sheetData>");
  const std::string declaration = lower(sheet.substr(0, std::min(sheet.find('>'), begin)));
  const auto has_markup = [&](char mark, std::size_t at) {
    while ((at = sheet.find(mark, at + 1)) != npos && sheet[at - 1] != '<') continue;
    return at != npos;
  };
  const bool is_plain = begin < end && end != npos && !has_markup('!', 0) && !has_markup('?', begin) &&
                        (contains(declaration, "utf-8") || !contains(declaration, "encoding"));
  return is_plain ? sheet.substr(begin + opening.size(), end - begin - opening.size()) : sheet.substr(0, 0);
}

// The parts of a `<c>`, found in one pass.
struct CellParts {
  explicit CellParts(pugi::xml_node element) {
    for (pugi::xml_attribute one = element.first_attribute(); one; one = one.next_attribute()) {
      const std::string_view its_name = local_name(one.name());
      if (its_name == "r" && name.empty()) name = one.value();
      if (its_name == "t" && type.empty()) type = one.value();
      if (its_name == "s" && style.empty()) style = one.value();
    }
    for (pugi::xml_node part = element.first_child(); part; part = part.next_sibling()) {
      const std::string_view its_name = local_name(part.name());
      if (its_name == "v" && !value) value = part;
      if (its_name == "f" && !formula) formula = part;
      if (its_name == "is" && !inline_string) inline_string = part;
    }
  }

  std::string_view name, type, style;
  pugi::xml_node value, formula, inline_string;
};

class Workbook {
 public:
  Workbook(std::string_view bytes, SourceFile& file) : zip_(bytes), file_(file) {}

  std::optional<Failure> read() {
    if (!zip_.is_open())
      return Failure{
          "it is no zip archive, or is cut short; an `.xls` or a protected workbook must be saved as plain `.xlsx`"};
    const std::string path = relations_of("")["officeDocument"];
    Part workbook;
    if (!load(path.empty() ? "xl/workbook.xml" : path, workbook)) return failure_;
    const pugi::xml_node root = workbook.document.document_element();
    counts_from_1904_ = parse_boolean(attribute(child(root, "workbookPr"), "date1904")) == true;
    std::map<std::string, std::string> related = relations_of(path.empty() ? "xl/workbook.xml" : path);
    if (related.contains("sharedStrings")) read_strings(related["sharedStrings"]);
    if (related.contains("styles")) read_styles(related["styles"]);
    for (const pugi::xml_node sheet : child(root, "sheets")) {
      if (failure_ || sheet.type() != pugi::node_element) continue;
      const std::string_view state = attribute(sheet, "state");
      file_.sheets.push_back({std::string(attribute(sheet, "name")), !state.empty() && state != "visible"});
      // A sheet of macros has no part.
      if (const std::string id(attribute(sheet, "id")); !id.empty())
        read_sheet(file_.sheets.back().part = related["#" + id]);
    }
    if (parse_boolean(attribute(child(root, "calcPr"), "fullCalcOnLoad")) == true) doubt_results();
    if (!failure_ && file_.sheets.empty()) return Failure{"it has no sheets"};
    return failure_;
  }

  bool is_too_large() const { return is_too_large_ || zip_.is_too_large(); }

 private:
  struct Part {
    std::string bytes;
    pugi::xml_document document;
  };

  bool fail(std::string message) {
    if (!failure_) failure_ = {std::move(message)};
    return false;
  }

  bool inflate(const std::string& name, Part& part) {
    Result<std::string> bytes = zip_.read(name);
    if (!bytes) return fail(bytes.failure().message);
    part.bytes = std::move(*bytes);
    return true;
  }

  bool load(const std::string& name, Part& part) {
    return inflate(name, part) && parse(name, part.bytes, part.document);
  }

  bool parse(const std::string& name, std::span<char> bytes, pugi::xml_document& document) {
    const unsigned spaces = find_rare({bytes.data(), bytes.size()}, "<![CDATA[") != npos ? pugi::parse_ws_pcdata
                                                                                         : pugi::parse_ws_pcdata_single;
    const pugi::xml_parse_result result =
        document.load_buffer_inplace(bytes.data(), bytes.size(), pugi::parse_default | spaces);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    return result || fail("its part " + quote(name) + " is not well-formed XML");
  }

  // The parts that a part refers to, by the last word of their type and by `#` and their id.
  std::map<std::string, std::string> relations_of(const std::string& part) {
    const std::string folder = part.substr(0, part.rfind('/') + 1);
    const std::string name = folder + "_rels/" + std::string(file_name(part)) + ".rels";
    std::map<std::string, std::string> targets;
    Part relations;
    if (!zip_.has(name) || !load(name, relations)) return targets;
    for (const pugi::xml_node relation : relations.document.document_element()) {
      const std::string target = resolve_path("/" + folder, attribute(relation, "Target")).substr(1);
      targets[std::string(file_name(attribute(relation, "Type")))] =
          targets["#" + std::string(attribute(relation, "Id"))] = target;
    }
    return targets;
  }

  void read_strings(const std::string& name) {
    Part part;
    if (!zip_.has(name) || !load(name, part)) return;
    for (const pugi::xml_node item : part.document.document_element()) {
      if (local_name(item.name()) == "si") strings_.push_back(string_of(item));
    }
  }

  void read_styles(const std::string& name) {
    Part part;
    if (!zip_.has(name) || !load(name, part)) return;
    std::map<std::string_view, std::string_view> codes;
    for (const pugi::xml_node format : child(part.document.document_element(), "numFmts"))
      codes[attribute(format, "numFmtId")] = attribute(format, "formatCode");
    for (const pugi::xml_node style : child(part.document.document_element(), "cellXfs")) {
      if (style.type() != pugi::node_element) continue;
      const std::string_view id = attribute(style, "numFmtId");
      styles_.push_back(number_style(static_cast<int>(parse_integer(id).value_or(0) & 0xFFFF), codes[id]));
    }
  }

  // A program that cannot calculate stores 0 for every formula, and asks that they be worked out on opening.
  void doubt_results() {
    if (has_result_) return;
    for (const std::size_t cell : zero_results_) file_.cells[cell].kind = CellKind::uncomputed;
  }

  NumberStyle style_of(const CellParts& cell) const {
    const auto style = static_cast<std::size_t>(cell.style.empty() ? 0 : parse_integer(cell.style).value_or(0));
    return style < styles_.size() ? styles_[style] : NumberStyle::plain;
  }

  std::pair<std::string, CellKind> value_of(const CellParts& cell) {
    const std::string_view type = cell.type;
    const std::string stored = text_of(cell.value);
    if (type == "inlineStr") return {string_of(cell.inline_string), CellKind::text};
    if (cell.formula && (type == "str" ? !cell.value : stored.empty()))
      return {"=" + std::string(cell.formula.child_value()), CellKind::uncomputed};
    if (type == "e") return {stored, CellKind::error};
    if (type == "str" || stored.empty()) return {unescape_cell_text(stored), CellKind::text};
    if (type == "d") return {iso_date_text(stored), CellKind::number};
    if (type == "b") {
      const std::optional<bool> truth = parse_boolean(trim(stored));
      if (!truth) return {stored, CellKind::text};
      return {*truth ? "true" : "false", CellKind::number};
    }
    if (type == "s") {
      const auto index = static_cast<std::size_t>(parse_integer(stored).value_or(-1));
      return {index < strings_.size() || fail("a cell names a shared string that is not there") ? strings_[index] : "",
              CellKind::text};
    }
    const NumberStyle style = style_of(cell);
    if (style == NumberStyle::date) return {date_text(stored, counts_from_1904_), CellKind::number};
    return {style == NumberStyle::duration ? duration_text(stored) : number_text(stored), CellKind::number};
  }

  // `column` is the last that the row has had so far.
  void read_row(pugi::xml_node cells, std::uint32_t row, std::uint32_t& column) {
    const std::size_t start = file_.text.size();
    for (pugi::xml_node element = cells.first_child(); element; element = element.next_sibling()) {
      if (local_name(element.name()) != "c" || failure_) continue;
      const CellParts cell(element);
      const std::uint32_t named = parse_cell_name(cell.name).second;
      if ((named != 0 && named <= column) || std::max(named, column + 1) > limits::columns)
        fail("its cells are out of order");
      column = std::max(named, column + 1);
      if (const pugi::xml_node formula = cell.formula) {
        // The result of an array formula fills cells that have none of their own.
        const bool fills_range = attribute(formula, "t") != "shared" && !attribute(formula, "ref").empty();
        file_.sheets.back().formulas.push_back(fills_range ? parse_cell_range(attribute(formula, "ref"))
                                                           : CellRange{row, column, row, column});
      }
      const auto [text, kind] = value_of(cell);
      if (find_invalid_utf8(text) != npos) fail("a cell's text is not valid UTF-8");
      if (text.empty()) continue;
      if (cell.formula && kind != CellKind::uncomputed) {
        has_result_ = has_result_ || text_of(cell.value) != "0";
        if (!has_result_) zero_results_.push_back(file_.cells.size());
      }
      if (file_.text.size() > start) file_.text += '\t';
      file_.cells.push_back({static_cast<std::uint32_t>(file_.text.size()), static_cast<std::uint32_t>(text.size()),
                             static_cast<std::uint32_t>(file_.sheets.size() - 1), row, column, kind,
                             kind == CellKind::number && style_of(cell) == NumberStyle::percentage});
      file_.text += text;
      // One long shared string in many cells would grow as a zip bomb does.
      is_too_large_ = file_.text.size() > limits::file_bytes / 2;
      if (is_too_large_) fail("the text of its cells is past the limit of 512 MiB");
    }
    if (file_.text.size() > start) file_.text += '\n';
  }

  // `row` and `column` are the last so far.
  void read_rows(pugi::xml_node rows, std::uint32_t& row, std::uint32_t& column) {
    for (const pugi::xml_node cells : rows) {
      if (local_name(cells.name()) != "row") continue;
      const std::uint32_t named = parse_cell_name(attribute(cells, "r")).first;
      if (named != 0 && named < row) fail("its rows are out of order");
      // Some programs write one row as several elements.
      if (named == 0 || named != row) {
        row = std::max(named, row + 1);
        column = 0;
      }
      read_row(cells, row, column);
    }
  }

  // A sheet's tree is ten times its size, so where the rows can be told apart they are parsed a few at a time.
  void read_sheet(const std::string& name) {
    constexpr std::size_t stretch_bytes = 16 << 10;
    constexpr std::string_view row_end = "</row>";
    Part part;
    if (!inflate(name, part)) return;
    std::uint32_t row = 0;
    std::uint32_t column = 0;
    const std::string_view rows = find_plain_rows(part.bytes);
    const auto first = static_cast<std::size_t>(rows.data() - part.bytes.data());
    std::size_t done = 0;
    for (std::size_t end = 0; !failure_ && (end = rows.find(row_end, done + stretch_bytes)) != npos;) {
      end += row_end.size();
      if (parse(name, {&part.bytes[first + done], end - done}, part.document)) read_rows(part.document, row, column);
      done = end;
    }
    part.bytes.erase(first, done);
    if (failure_ || !parse(name, part.bytes, part.document)) return;
    read_rows(child(part.document.document_element(), "sheetData"), row, column);
    for (const pugi::xml_node merge : child(part.document.document_element(), "mergeCells")) {
      const CellRange range = parse_cell_range(attribute(merge, "ref"));
      if (range.top != 0 && range.left != 0 && range.right <= limits::columns)
        file_.sheets.back().merges.push_back(range);
    }
  }

  ZipArchive zip_;
  SourceFile& file_;
  std::optional<Failure> failure_;
  bool is_too_large_ = false;
  bool counts_from_1904_ = false;
  std::vector<std::string> strings_;
  std::vector<NumberStyle> styles_;
  // Whether any formula's saved result is other than 0, and until then the cells of those that are.
  bool has_result_ = false;
  std::vector<std::size_t> zero_results_;
};

}  // namespace

std::optional<Format::OpenFailure> open_workbook(std::string_view bytes, SourceFile& file) {
  Workbook workbook(bytes, file);
  const std::optional<Failure> failure = workbook.read();
  if (!failure) return std::nullopt;
  return Format::OpenFailure{failure->message, workbook.is_too_large()};
}

}  // namespace tabard
