#include "read/xlsx/workbook_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "base/numbers.h"
#include "base/text.h"

namespace tabard {

std::string number_text(std::string_view stored) {
  const std::optional<double> number = parse_real(stored);
  if (!number || stored.find_first_of(".eE") == npos) return std::string(stored);
  return exact_text(without_noise(*number));
}

bool is_date_format(int id, std::string_view code) {
  if (code.empty())
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    if (code[at] == '"' || code[at] == '[') {
      at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
    } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else if (std::string_view("dmyhs").find(ascii_lower(code[at])) != npos) {
      return true;
    }
  }
  return false;
}

std::string date_text(std::string_view stored, bool counts_from_1904) {
  using namespace std::chrono;
  const double serial = parse_real(stored).value_or(-1);
  if (serial < 0 || serial > 2'958'465) return number_text(stored);
  const long long thousandths = std::llround(serial * 86'400'000);
  const long long total = thousandths / 1000;
  const std::string fraction = thousandths % 1000 == 0 ? "" : fmt::format(".{:03}", thousandths % 1000);
  std::string time = fmt::format("{:02}:{:02}:{:02}{}", total / 3600 % 24, total / 60 % 60, total % 60, fraction);
  if (total < 86400) return time;
  // Excel counts a 29 February 1900.
  const sys_days epoch =
      counts_from_1904 ? sys_days(year(1904) / 1 / 1) : sys_days(year(1899) / 12 / (serial < 60 ? 31 : 30));
  const year_month_day date(epoch + days(total / 86400));
  return fmt::format("{:04}-{:02}-{:02}{}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()), thousandths % 86'400'000 == 0 ? "" : " " + time);
}

std::string unescape_cell_text(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool may_be_escape = text.substr(at).starts_with("_x") && at + 6 < text.size() && text[at + 6] == '_';
    const std::int64_t code = may_be_escape ? parse_integer("0x" + std::string(text.substr(at + 2, 4))).value_or(0) : 0;
    if (code == 0 || (code >= 0xD800 && code <= 0xDFFF)) {
      result += text[at];
      continue;
    }
    if (code != '\r') append_character(result, static_cast<char32_t>(code));
    at += 6;
  }
  return result;
}

std::string escape_cell_text(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const bool looks_escaped = text.substr(at).starts_with("_x") && at + 6 < text.size() && text[at + 6] == '_';
    const char32_t c = next_character(text, at);
    if (looks_escaped || (c < ' ' && c != '\n' && c != '\t') || c == 0xFFFE || c == 0xFFFF) {
      result += fmt::format("_x{:04X}_", static_cast<std::uint32_t>(c));
    } else {
      append_character(result, c);
    }
  }
  return result;
}

}  // namespace tabard
