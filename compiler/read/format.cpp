#include "read/format.h"

#include <algorithm>

#include "base/invariant.h"
#include "base/paths.h"
#include "read/csv/csv.h"
#include "read/json/json.h"
#include "read/lpc/lpc.h"
#include "read/xlsx/xlsx.h"
#include "read/xml/xml.h"
#include "read/yaml/yaml.h"

namespace tabard {
namespace {

using enum Format::Layout;
using Place = CommentMarks::Place;

constexpr auto all_formats = std::to_array<Format>({
    {"xml",
     {"xml"},
     markup,
     {"", "<!--", "-->"},
     read_xml,
     cut_xml,
     make_xml_speller,
     nullptr,
     nullptr,
     nullptr,
     find_xml_root},
    {"yaml", {"yaml", "yml"}, tree, {"#", "", "", Place::after_space}, read_yaml, cut_yaml, make_yaml_speller},
    {"json", {"json", "jsonc"}, tree, {"//", "/*", "*/"}, read_json, cut_json, make_json_speller},
    {"csv", {"csv", "tsv"}, sheet, {"#", "", "", Place::line_start}, read_csv, cut_csv, make_csv_speller},
    {"xlsx", {"xlsx", "xlsm"}, sheet, {}, read_xlsx, nullptr, make_xlsx_speller, open_workbook, write_workbook},
    {"lpc",
     {"lpc", "c"},
     code,
     {"//", "/*", "*/"},
     read_lpc,
     nullptr,
     make_lpc_speller,
     nullptr,
     nullptr,
     find_lpc_statements},
});

}  // namespace

std::span<const Format> formats() { return all_formats; }

const Format& format_named(std::string_view name) {
  const auto found = std::ranges::find(all_formats, name, &Format::name);
  ensure(found != all_formats.end(), "a format that is asked for by name exists");
  return *found;
}

const Format* format_of_file(std::string_view path) {
  const std::string extension = file_extension(path);
  for (const Format& format : all_formats) {
    if (!extension.empty() && std::ranges::count(format.extensions, extension) > 0) return &format;
  }
  return nullptr;
}

}  // namespace tabard
