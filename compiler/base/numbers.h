// Numbers to and from text, and arithmetic that notices overflow. No locale plays a part.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tabard {

// Wide enough for both int64 and uint64.
struct WholeNumber {
  enum class Status : std::uint8_t { ok, not_a_number, fraction, too_large };
  Status status = Status::not_a_number;
  bool negative = false;
  std::uint64_t magnitude = 0;

  bool fits_signed() const { return magnitude <= std::uint64_t{INT64_MAX} + (negative ? 1 : 0); }
  std::int64_t bits() const { return static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude); }
};

// Takes a sign, `0x`, and decimals that are whole (`12.0`, `1e3`). `010` is ten.
WholeNumber parse_whole_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);
// Only finite numbers.
std::optional<double> parse_real(std::string_view text);
std::optional<bool> parse_boolean(std::string_view text);
// `1,200` or `1.200`, which is 1200 to some and 1.2 to others.
bool may_be_thousands(std::string_view text);

// The shortest text that reads back as the same number.
std::string exact_text(double number);
// What binary fractions leave past the 15th digit is dropped where the two before that are zeros, as they are in
// 95040.000000000015 and in 0.7 * 3.
double without_noise(double number);
// Ten significant digits, which hides the noise of binary fractions.
std::string readable_text(double number);

// Within a relative 1e-12 or an absolute 1e-15.
bool nearly_equal(double a, double b);

std::optional<std::int64_t> checked_add(std::int64_t a, std::int64_t b);
std::optional<std::int64_t> checked_subtract(std::int64_t a, std::int64_t b);
std::optional<std::int64_t> checked_multiply(std::int64_t a, std::int64_t b);

}  // namespace tabard
