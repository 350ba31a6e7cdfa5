#include "read/xlsx/workbook_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "base/numbers.h"
#include "base/text.h"

namespace tabard {

namespace {

constexpr long long thousandths_per_day = 86'400'000;
// 31 December 9999.
constexpr double last_serial = 2'958'465;

std::string clock_text(long long thousandths) {
  const long long seconds = thousandths / 1000;
  const std::string fraction = thousandths % 1000 == 0 ? "" : fmt::format(".{:03}", thousandths % 1000);
  return fmt::format("{:02}:{:02}:{:02}{}", seconds / 3600, seconds / 60 % 60, seconds % 60, fraction);
}

std::string moment_text(std::chrono::sys_days epoch, long long thousandths) {
  const std::chrono::year_month_day date(epoch + std::chrono::days(thousandths / thousandths_per_day));
  const long long time = thousandths % thousandths_per_day;
  return fmt::format("{:04}-{:02}-{:02}{}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()), time == 0 ? "" : " " + clock_text(time));
}

// Of `08:30:00.5`.
std::optional<long long> parse_clock(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ":");
  double seconds = 0;
  for (const std::string_view part : parts) {
    const double number = parse_real(part).value_or(-1);
    if (number < 0 || number > 1e6) return std::nullopt;
    seconds = seconds * 60 + number;
  }
  if (parts.size() != 3) return std::nullopt;
  return std::llround(seconds * 1000);
}

}  // namespace

std::string number_text(std::string_view stored) {
  if (std::ranges::all_of(stored, is_digit)) return std::string(stored);
  const std::optional<double> number = parse_real(stored);
  if (!number || stored.find_first_of(".eE") == npos) return std::string(stored);
  return exact_text(without_noise(*number));
}

NumberStyle number_style(int id, std::string_view code) {
  if (code.empty()) {
    if (id == 9 || id == 10) return NumberStyle::percentage;
    if (id == 46) return NumberStyle::duration;
    const bool is_date =
        (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
    return is_date ? NumberStyle::date : NumberStyle::plain;
  }
  bool counts_elapsed = false;
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    if (code[at] == '"' || code[at] == '[') {
      const std::size_t end = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
      if (code[at] == '[' && code.find_first_not_of("hmsHMS", at + 1) == end) counts_elapsed = true;
      at = end;
    } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else if (code[at] == '%') {
      return NumberStyle::percentage;
    } else if (std::string_view("dmyhs").find(ascii_lower(code[at])) != npos) {
      return counts_elapsed ? NumberStyle::duration : NumberStyle::date;
    }
  }
  return NumberStyle::plain;
}

std::string date_text(std::string_view stored, bool counts_from_1904) {
  using namespace std::chrono;
  const double serial = parse_real(stored).value_or(-1);
  if (serial < 0 || serial > last_serial) return number_text(stored);
  const long long thousandths = std::llround(serial * thousandths_per_day);
  if (thousandths < thousandths_per_day) return clock_text(thousandths);
  if (counts_from_1904) return moment_text(sys_days(year(1904) / 1 / 1), thousandths);
  // Excel counts a 29 February 1900.
  return moment_text(sys_days(year(1899) / 12 / (serial < 60 ? 31 : 30)), thousandths);
}

std::string duration_text(std::string_view stored) {
  const std::optional<double> days = parse_real(stored);
  if (!days || std::abs(*days) > last_serial) return number_text(stored);
  return (*days < 0 ? "-" : "") + clock_text(std::llround(std::abs(*days) * thousandths_per_day));
}

std::string iso_date_text(std::string_view stored) {
  using namespace std::chrono;
  std::string text(stored.substr(0, stored.size() - (stored.ends_with('Z') ? 1 : 0)));
  if (text.starts_with("PT") && text.ends_with('S'))
    text = replace_all(replace_all(text.substr(2, text.size() - 3), "H", ":"), "M", ":");
  if (const std::optional<long long> time = parse_clock(text)) return clock_text(*time);
  if (text.size() < 11 || text[10] != 'T') return std::string(stored);

  const auto part = [&](std::size_t at, std::size_t digits) {
    return static_cast<int>(parse_integer(text.substr(at, digits)).value_or(0) % 10'000);
  };
  const year_month_day date = year(part(0, 4)) / part(5, 2) / part(8, 2);
  const std::optional<long long> time = parse_clock(text.substr(11));
  if (!date.ok() || !time) return std::string(stored);
  // A time alone is stored on the day before the first.
  return date.year() == year(1899) && date >= year(1899) / 12 / 30 ? clock_text(*time)
                                                                   : moment_text(sys_days(date), *time);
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
