// The constants and primitives of the bundle format, which docs/bundle-format.md specifies.
#ifndef TABARD_FORMAT_H
#define TABARD_FORMAT_H

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

// Reading a field is quick only where it is inlined into the loop that reads it.
#ifdef __GNUC__
#define TABARD_INLINE __attribute__((always_inline)) inline
#define TABARD_LIKELY(condition) __builtin_expect(condition, 1)
#elif defined(_MSC_VER)
#define TABARD_INLINE __forceinline
#define TABARD_LIKELY(condition) (condition)
#else
#define TABARD_INLINE inline
#define TABARD_LIKELY(condition) (condition)
#endif

namespace tabard::runtime {

enum class Kind : std::uint8_t {
  none,
  boolean,
  integer,
  unsigned_integer,
  real,
  string,
  dice,
  asset,
  enumeration,
  flags,
  record,
  reference,
  list,
  map
};

namespace format {

inline constexpr std::string_view magic{"\x89TBD\r\n\x1A\n", 8};
inline constexpr std::string_view zstd_magic{"\x28\xB5\x2F\xFD", 4};
inline constexpr std::uint16_t major_version = 1;
inline constexpr std::uint16_t minor_version = 0;

inline constexpr std::size_t header_size = 32;
inline constexpr std::size_t checked_from = 12;
inline constexpr std::size_t section_size = 12;
inline constexpr std::size_t enumeration_size = 20;
inline constexpr std::size_t member_size = 16;
inline constexpr std::size_t shape_size = 44;
inline constexpr std::size_t column_size = 64;
inline constexpr std::size_t asset_size = 8;
inline constexpr std::size_t unique_size = 16;

inline constexpr std::uint32_t none = 0xFFFFFFFF;
inline constexpr std::uint32_t shape_is_table = 1;
inline constexpr std::uint32_t shape_ignores_case = 2;
inline constexpr std::uint32_t shape_is_variant = 4;
inline constexpr std::uint32_t shape_is_either = 8;
// A real column's parameter, where its cells are the bits of doubles and not scaled integers.
inline constexpr std::uint8_t unscaled = 255;
inline constexpr std::uint8_t most_decimals = 9;
// The low bits of a slot in an index are those of its key's hash, so that most other keys are passed without a look.
inline constexpr std::uint8_t tag_bits = 4;
inline constexpr std::uint64_t tag_mask = (1U << tag_bits) - 1;

using Byte = unsigned char;

inline std::uint64_t load64(const Byte* at) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
  word = __builtin_bswap64(word);
#endif
  return word;
}

inline std::uint32_t load32(const Byte* at) {
  return std::uint32_t{at[0]} | std::uint32_t{at[1]} << 8 | std::uint32_t{at[2]} << 16 | std::uint32_t{at[3]} << 24;
}

constexpr double power_of_ten(int exponent) { return exponent == 0 ? 1.0 : 10.0 * power_of_ten(exponent - 1); }

constexpr char fold(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

inline std::uint64_t hash_word(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
  return hash ^ (hash >> 32);
}

// Ignoring case sets bit 5 of every byte, which makes the two cases of an ASCII letter alike.
inline std::uint64_t hash_key_text(std::uint64_t hash, std::string_view text, bool ignores_case) {
  const auto* bytes = reinterpret_cast<const Byte*>(text.data());
  const std::uint64_t mask = ignores_case ? 0x2020202020202020ULL : 0;
  hash = hash_word(hash, text.size());
  std::size_t at = 0;
  for (; at + 8 <= text.size(); at += 8) hash = hash_word(hash, load64(bytes + at) | mask);
  std::uint64_t rest = 0;
  if (at > 0 && at < text.size()) {
    rest = load64(bytes + text.size() - 8) >> (64 - 8 * (text.size() - at));
  } else {
    for (std::size_t i = text.size(); i > at; --i) rest = rest << 8 | bytes[i - 1];
  }
  return hash_word(hash, rest | mask);
}

inline std::uint32_t first_slot(std::uint64_t hash, std::uint32_t slots) {
  return static_cast<std::uint32_t>((hash_word(hash, 0) >> 32) * slots >> 32);
}

}  // namespace format
}  // namespace tabard::runtime

#endif
