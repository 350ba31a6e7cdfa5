#include "read/format.h"

#include <algorithm>

#include "base/invariant.h"
#include "base/paths.h"
#include "read/csv/csv.h"
#include "read/fluent/fluent.h"
#include "read/godot/godot.h"
#include "read/ini/ini.h"
#include "read/json/json.h"
#include "read/lpc/lpc.h"
#include "read/po/po.h"
#include "read/sections.h"
#include "read/toml/toml.h"
#include "read/unity/unity.h"
#include "read/xlsx/xlsx.h"
#include "read/xml/xml.h"
#include "read/yaml/yaml.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

using enum Format::Layout;
using Place = CommentMarks::Place;

constexpr auto all_formats = std::to_array<Format>({
    {.name = "xml",
     .extensions = {"xml"},
     .layout = markup,
     .comments = {{}, "<!--", "-->"},
     .read = read_xml,
     .cut = cut_xml,
     .read_rest = read_xml_piece,
     .sketch = sketch_xml,
     .make_speller = make_xml_speller,
     .root_name = find_xml_root},
    {.name = "yaml",
     .extensions = {"yaml", "yml"},
     .comments = {{"#"}, "", "", Place::after_space},
     .read = read_yaml,
     .cut = cut_yaml,
     .read_rest = read_yaml_rest,
     .sketch = sketch_yaml,
     .make_speller = make_yaml_speller,
     .spell_text = yaml_text},
    {.name = "json",
     .extensions = {"json", "jsonc"},
     .comments = {{"//"}, "/*", "*/"},
     .read = read_json,
     .cut = cut_json,
     .read_rest = read_json_rest,
     .sketch = sketch_json,
     .make_speller = make_json_speller,
     .spell_text = in_double_quotes},
    {.name = "json5",
     .extensions = {"json5"},
     .comments = {{"//", "#"}, "/*", "*/"},
     .read = read_relaxed_json,
     .sketch = sketch_json,
     .make_speller = make_json_speller,
     .spell_text = in_double_quotes},
    {.name = "csv",
     .extensions = {"csv", "tsv"},
     .layout = sheet,
     .comments = {{"#"}, "", "", Place::line_start},
     .read = read_csv,
     .cut = cut_csv,
     .make_speller = make_csv_speller,
     .spell_text = cell_text},
    {.name = "xlsx",
     .extensions = {"xlsx", "xlsm"},
     .layout = sheet,
     .read = read_xlsx,
     .make_speller = make_xlsx_speller,
     .open = open_workbook,
     .write_cells = write_workbook},
    {.name = "lpc",
     .extensions = {"lpc", "c"},
     .layout = code,
     .comments = {{"//"}, "/*", "*/"},
     .read = read_lpc,
     .make_speller = make_lpc_speller,
     .statements = find_lpc_statements,
     .spell_text = in_double_quotes},
    {.name = "godot",
     .extensions = {"tres", "res"},
     .comments = {{";"}},
     .read = read_godot,
     .make_speller = make_godot_speller,
     .statements = find_sections,
     .refuse_binary = refuse_godot_binary,
     .spell_text = in_double_quotes,
     .numbers_members = true},
    {.name = "unity",
     .extensions = {"asset", "prefab"},
     .comments = {{"#"}, "", "", Place::after_space},
     .read = read_unity,
     .make_speller = make_unity_speller,
     .refuse_binary = refuse_unity_binary,
     .companion = ".meta",
     .packs_numbers = true,
     .numbers_members = true},
    {.name = "toml",
     .extensions = {"toml"},
     .comments = {{"#"}},
     .read = read_toml,
     .make_speller = make_toml_speller,
     .statements = find_sections,
     .spell_text = in_double_quotes},
    {.name = "ini",
     .extensions = {"ini", "cfg", "properties"},
     .comments = {{";", "#", "//"}, "", "", Place::after_space},
     .read = read_ini,
     .make_speller = make_ini_speller,
     .statements = find_sections},
    {.name = "po",
     .extensions = {"po", "pot"},
     .comments = {{"#", "#."}, "", "", Place::line_start},
     .read = read_po,
     .make_speller = make_po_speller,
     .find_encoding = find_po_encoding},
    {.name = "fluent",
     .extensions = {"ftl"},
     .comments = {{"#"}, "", "", Place::line_start},
     .read = read_fluent,
     .make_speller = make_fluent_speller},
});

}  // namespace

bool CommentMarks::opens_line_comment(std::string_view text) const {
  return std::ranges::any_of(line, [&](std::string_view mark) { return !mark.empty() && text.starts_with(mark); });
}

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
