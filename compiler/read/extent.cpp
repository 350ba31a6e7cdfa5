#include "read/extent.h"

#include <algorithm>

#include "base/text.h"
#include "read/xml/xml_text.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

std::size_t until(std::string_view rest, std::string_view stops) {
  return rest.substr(0, rest.find_first_of(stops)).find_last_not_of(" \t\r\n") + 1;
}

std::size_t quoted_length(std::string_view rest) {
  const std::size_t end = end_of_quoted(rest, 0);
  return end == npos ? 1 : end;
}

std::size_t xml_length(std::string_view text, std::size_t offset) {
  const std::string_view rest = text.substr(offset);
  const char before = offset > 0 ? text[offset - 1] : '>';
  if (before == '"' || before == '\'') return std::min(rest.find(before), rest.size());
  if (rest[0] == '<') return tag_name_at(text, offset).size() + 1;
  if (text.substr(0, offset).ends_with("<![CDATA[")) return std::min(rest.find("]]>"), rest.size());
  const std::size_t mark = text.find_last_of("<>", offset);
  return until(rest, mark != npos && text[mark] == '<' ? "= \t\r\n" : "<");
}

std::size_t yaml_length(std::string_view text, std::size_t offset) {
  std::string_view rest = text.substr(offset, 1 << 16);
  if (rest[0] == '"' || rest[0] == '\'') return quoted_length(text.substr(offset));
  if (rest[0] == '[' || rest[0] == '{') return 1;
  rest = rest.substr(0, rest.find('\n'));
  rest = rest.substr(0, std::min({rest.find(" #"), rest.find("\t#"), rest.find(": "), rest.find(":\t")}));
  if (trim(rest).ends_with(':')) rest = rest.substr(0, rest.rfind(':'));
  // Inside brackets, a comma or a closing bracket ends the value too. They may have opened some lines up.
  int depth = 0;
  bool in_flow = false;
  for (std::size_t at = offset; at-- > offset - std::min<std::size_t>(offset, 4096) && !in_flow;) {
    if (text[at] == ']' || text[at] == '}') ++depth;
    if (text[at] == '[' || text[at] == '{') in_flow = depth-- == 0;
  }
  return until(rest, in_flow ? ",]}" : "");
}

std::size_t csv_length(std::string_view text, std::size_t offset) {
  const std::string_view rest = text.substr(offset);
  if (rest[0] == '"') {
    std::size_t at = rest.find('"', 1);
    while (at != npos && rest.substr(at, 2) == "\"\"") at = rest.find('"', at + 2);
    return at == npos ? 1 : at + 1;
  }
  // The separator is the one before the cell, or for a row's first cell the first that follows.
  const std::size_t before = offset == 0 ? npos : text.find_last_not_of(' ', offset - 1);
  if (before == npos || text[before] == '\n') {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    return until(line,
                 line.find_first_of(";\t") != npos && !contains(text.substr(0, text.find('\n')), ",") ? ";\t" : ",;\t");
  }
  return until(rest, std::string{text[before], '\n'});
}

}  // namespace

std::size_t value_length(const SourceFile& file, std::size_t offset) {
  const std::string_view text = file.text;
  if (offset >= text.size()) return 0;
  const std::string_view rest = text.substr(offset);
  switch (file.format) {
    case Format::xml: return xml_length(text, offset);
    case Format::yaml: return yaml_length(text, offset);
    case Format::csv: return csv_length(text, offset);
    case Format::xlsx: {
      const auto mark = std::ranges::lower_bound(file.cells, offset, {}, &CellMark::offset);
      return mark != file.cells.end() && mark->offset == offset ? mark->length : 0;
    }
    default:
      if (rest[0] == '"') return quoted_length(rest);
      return rest[0] == '{' || rest[0] == '[' ? 1 : until(rest, ",;()]}/\n");
  }
}

}  // namespace tabard
