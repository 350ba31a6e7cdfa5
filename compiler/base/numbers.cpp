#include "base/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.h"

namespace tabard {
namespace {

using Status = WholeNumber::Status;

bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

bool is_hexadecimal(std::string_view text) { return text.size() > 2 && text[0] == '0' && ascii_lower(text[1]) == 'x'; }

Status read_digits(std::string_view text, int base, std::uint64_t& magnitude) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), magnitude, base);
  if (end != text.data() + text.size() || error == std::errc::invalid_argument) return Status::not_a_number;
  return error == std::errc() ? Status::ok : Status::too_large;
}

// Moves the decimal point through the digits, since a double would lose those past the 15th.
Status read_whole_decimal(std::string_view text, std::uint64_t& magnitude) {
  int exponent = 0;
  if (const std::size_t mark = text.find_first_of("eE"); mark != npos) {
    std::string_view power = text.substr(mark + 1);
    const bool negative = take_sign(power);
    std::uint64_t size = 0;
    if (read_digits(power, 10, size) != Status::ok) return Status::not_a_number;
    exponent = static_cast<int>(std::min<std::uint64_t>(size, 1000)) * (negative ? -1 : 1);
    text = text.substr(0, mark);
  }
  std::string digits(text);
  const std::size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  if (digits.empty() || !std::ranges::all_of(digits, is_digit)) return Status::not_a_number;
  const auto whole = static_cast<std::size_t>(std::max<std::int64_t>(0, static_cast<std::int64_t>(point) + exponent));
  if (digits.find_first_not_of('0', whole) != npos) return Status::fraction;
  digits.resize(std::max<std::size_t>(whole, 1), '0');
  return read_digits(digits, 10, magnitude);
}

}  // namespace

WholeNumber parse_whole_number(std::string_view text) {
  WholeNumber number;
  number.negative = take_sign(text);
  if (is_hexadecimal(text)) {
    number.status = read_digits(text.substr(2), 16, number.magnitude);
  } else {
    number.status = read_digits(text, 10, number.magnitude);
    if (number.status == Status::not_a_number) number.status = read_whole_decimal(text, number.magnitude);
  }
  if (number.magnitude == 0) number.negative = false;
  if (number.status == Status::ok && number.negative && !number.fits_signed()) number.status = Status::too_large;
  return number;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  const WholeNumber number = parse_whole_number(text);
  if (number.status != Status::ok || !number.fits_signed()) return std::nullopt;
  return number.bits();
}

std::optional<double> parse_real(std::string_view text) {
  const bool negative = take_sign(text);
  if (text.empty() || !(is_digit(text[0]) || text[0] == '.')) return std::nullopt;
  double number = 0;
  if (is_hexadecimal(text)) {
    std::uint64_t magnitude = 0;
    if (read_digits(text.substr(2), 16, magnitude) != Status::ok) return std::nullopt;
    number = static_cast<double>(magnitude);
  } else {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  }
  return negative && number != 0 ? -number : number;
}

std::optional<bool> parse_boolean(std::string_view text) {
  for (const std::string_view word : {"1", "true", "yes", "on"}) {
    if (equal_ignoring_case(text, word)) return true;
  }
  for (const std::string_view word : {"0", "false", "no", "off"}) {
    if (equal_ignoring_case(text, word)) return false;
  }
  return std::nullopt;
}

bool may_be_thousands(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t mark = text.find_first_not_of("0123456789");
  return mark >= 1 && mark <= 3 && text[0] != '0' && text.size() == mark + 4 &&
         (text[mark] == ',' || text[mark] == '.') && std::ranges::all_of(text.substr(mark + 1), is_digit);
}

std::string exact_text(double number) { return fmt::format("{}", number == 0 ? 0.0 : number); }

double without_noise(double number) {
  if (number == std::floor(number) && std::abs(number) <= 0x1p53) return number;
  const double rounded = parse_real(fmt::format("{:.15g}", number)).value_or(number);
  return rounded == parse_real(fmt::format("{:.13g}", number)) ? rounded : number;
}

std::string readable_text(double number) {
  if (std::abs(number) >= 1e10 && std::abs(number) < 1e18) return fmt::format("{:.0f}", number);
  return fmt::format("{:.10g}", number == 0 ? 0.0 : number);
}

bool nearly_equal(double a, double b) {
  return std::abs(a - b) <= std::max(1e-15, 1e-12 * std::max(std::abs(a), std::abs(b)));
}

std::optional<std::int64_t> checked_add(std::int64_t a, std::int64_t b) {
  if (b > 0 ? a > INT64_MAX - b : a < INT64_MIN - b) return std::nullopt;
  return a + b;
}

std::optional<std::int64_t> checked_subtract(std::int64_t a, std::int64_t b) {
  if (b < 0 ? a > INT64_MAX + b : a < INT64_MIN + b) return std::nullopt;
  return a - b;
}

std::optional<std::int64_t> checked_multiply(std::int64_t a, std::int64_t b) {
  const auto is_small = [](std::int64_t n) { return n >= INT32_MIN && n <= INT32_MAX; };
  if (a == 0 || b == 0 || (is_small(a) && is_small(b))) return a * b;
  if ((a == -1 && b == INT64_MIN) || (b == -1 && a == INT64_MIN)) return std::nullopt;
  const auto product = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
  if (product / b != a) return std::nullopt;
  return product;
}

}  // namespace tabard
