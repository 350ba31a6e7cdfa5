#include "read/respell.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "read/extent.h"
#include "read/yaml/yaml_text.h"

namespace tabard {
namespace {

const Failure not_plain{"the value is not written in one plain piece"};

std::string double_quoted(std::string_view value) {
  return '"' +
         replace_all(replace_all(replace_all(replace_all(value, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n"), "\t",
                     "\\t") +
         '"';
}

Result<std::string> for_xml(std::string_view before, std::string_view after, std::string_view value) {
  const bool is_attribute = before.ends_with('"') || before.ends_with('\'');
  if (before.ends_with("<![CDATA[") && after.starts_with("]]></") && !contains(value, "]]>")) return std::string(value);
  if (!is_attribute && (!trim(after.substr(0, 4096)).starts_with("</") || trim(before).ends_with("-->")))
    return not_plain;
  const std::string text = replace_all(replace_all(value, "&", "&amp;"), "<", "&lt;");
  return !is_attribute           ? replace_all(text, "]]>", "]]&gt;")
         : before.ends_with('"') ? replace_all(text, "\"", "&quot;")
                                 : replace_all(text, "'", "&apos;");
}

Result<std::string> for_yaml(std::string_view before, std::string_view old, std::string_view after,
                             std::string_view value) {
  if (old[0] == '"') return double_quoted(value);
  if (old[0] == '\'' && !contains(value, "\n")) return "'" + replace_all(value, "'", "''") + "'";
  // A plain value goes on over a next line that is indented further and is no entry.
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const std::string_view next =
      after.substr(std::min(after.find('\n'), after.size() - (after.empty() ? 0 : 1)) + (after.empty() ? 0 : 1));
  const std::string_view words = next.substr(0, next.find('\n'));
  const bool goes_on = trim(after.substr(0, after.find('\n'))).empty() && !trim(words).empty() &&
                       !trim(words).starts_with('#') && !contains(words, ":") &&
                       !contains("]}", trim(words).substr(0, 1)) &&
                       words.find_first_not_of(' ') > line.find_first_not_of(" -");
  if (old[0] == '|' || old[0] == '>' || goes_on) return not_plain;
  return yaml_text(value);
}

std::string for_csv(std::string_view old, std::string_view value) {
  const bool has_decimal_comma =
      contains(old, ",") && parse_real(replace_all(replace_all(old, ",", "."), "\"", "")) && parse_real(value);
  const std::string text = has_decimal_comma ? replace_all(value, ".", ",") : std::string(value);
  const bool needs_quotes = old[0] == '"' || value.find_first_of(",;|\t\"\n") != npos || trim(value) != value;
  return needs_quotes ? '"' + replace_all(text, "\"", "\"\"") + '"' : text;
}

Result<std::string> for_code(const SourceFile& file, std::string_view old, std::string_view after,
                             std::string_view value) {
  const bool is_lpc = file.format == Format::lpc;
  const std::string_view next = trim(after.substr(0, 4096)).substr(0, 1);
  if (is_lpc && (!contains("),}", next) || (old[0] != '"' && !parse_integer(old))))
    return Failure{"the value is worked out from a macro or an expression"};
  if (is_lpc && old[0] != '"' && (value == "true" || value == "false")) return std::string(value == "true" ? "1" : "0");
  return old[0] != '"' && (parse_real(value) || value == "true" || value == "false") ? std::string(value)
                                                                                     : double_quoted(value);
}

}  // namespace

Result<Respelling> respell(const SourceFile& file, std::size_t offset, std::string_view value) {
  if (file.format == Format::xlsx) return Failure{"a workbook is never rewritten"};
  const std::string_view text = file.text;
  const std::string_view before = text.substr(0, offset);
  const std::string_view old = text.substr(offset, value_length(file, offset));
  const std::string_view after = text.substr(offset + old.size());
  if (contains(old, "\n") || (old.empty() && file.format != Format::xml) ||
      (file.format == Format::xml && old.starts_with('<')))
    return not_plain;
  // `no` becomes `yes`, not `true`.
  if (const std::optional<bool> truth = value == "true" || value == "false" ? parse_boolean(value) : std::nullopt) {
    if (equal_ignoring_case(old, "yes") || equal_ignoring_case(old, "no")) value = *truth ? "yes" : "no";
    if (old == "0" || old == "1") value = *truth ? "1" : "0";
  }
  Result<std::string> spelt = file.format == Format::xml    ? for_xml(before, after, value)
                              : file.format == Format::yaml ? for_yaml(before, old, after, value)
                              : file.format == Format::csv  ? for_csv(old, value)
                                                            : for_code(file, old, after, value);
  if (!spelt) return spelt.failure();
  return Respelling{old.size(), std::move(*spelt)};
}

}  // namespace tabard
