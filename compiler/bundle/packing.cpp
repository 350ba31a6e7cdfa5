#include "bundle/packing.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/hash_index.h"
#include "tabard/format.h"

namespace tabard {
namespace {

namespace format = runtime::format;

// Replaces the values with positions in the dictionary that it returns. Returns none, and leaves them, unless that
// saves a quarter: a dictionary costs the reader a second load.
std::vector<std::uint64_t> make_dictionary(std::vector<std::uint64_t>& values, std::uint8_t bits) {
  const auto pays = [&](std::size_t entries) {
    return (values.size() * bits_for(entries - 1) + entries * bits) * 4 <= values.size() * bits * 3;
  };
  std::vector<std::uint64_t> dictionary;
  std::vector<std::uint32_t> positions;
  HashIndex index;
  if (bits < 2) return {};
  positions.reserve(values.size());
  for (const std::uint64_t value : values) {
    const auto fresh = static_cast<std::uint32_t>(dictionary.size());
    positions.push_back(
        index.find_or_add(hash_number(value), fresh, [&](std::uint32_t i) { return dictionary[i] == value; }));
    if (positions.back() != fresh) continue;
    dictionary.push_back(value);
    if (!pays(dictionary.size())) return {};
  }
  std::ranges::copy(positions, values.begin());
  return dictionary;
}

bool scales_exactly(double number, double scale) {
  const double scaled = std::rint(number * scale);
  return std::abs(scaled) < 0x1p53 && scaled / scale == number;
}

}  // namespace

std::uint8_t bits_for(std::uint64_t highest) {
  const auto bits = static_cast<std::uint8_t>(std::bit_width(highest));
  return bits > 57 ? 64 : bits;
}

std::string pack_bits(std::span<const std::uint64_t> values, std::uint8_t bits) {
  std::string bytes((values.size() * bits + 7) / 8, '\0');
  char* next = bytes.data();
  const auto put = [&](std::uint64_t word, unsigned count) {
    for (unsigned i = 0; i < count; ++i) *next++ = static_cast<char>(word >> (8 * i));
  };
  std::uint64_t pending = 0;
  unsigned filled = 0;
  for (const std::uint64_t value : values) {
    pending |= value << filled;
    if (filled + bits >= 64) {
      put(pending, 8);
      pending = filled == 0 ? 0 : value >> (64 - filled);
    }
    filled = (filled + bits) % 64;
  }
  put(pending, (filled + 7) / 8);
  return bytes;
}

PackedColumn pack_column(std::vector<std::uint64_t>& values, std::span<const std::uint32_t> absent, bool is_signed) {
  PackedColumn column;
  if (absent.size() == values.size()) return column;
  // Flipping the top bit puts signed values in unsigned order.
  const std::uint64_t flip = is_signed ? std::uint64_t{1} << 63 : 0;
  std::size_t present = 0;
  while (present < absent.size() && absent[present] == present) ++present;
  for (const std::uint32_t row : absent) values[row] = values[present];
  std::uint64_t lowest = UINT64_MAX;
  std::uint64_t highest = 0;
  for (const std::uint64_t value : values) {
    lowest = std::min(lowest, value ^ flip);
    highest = std::max(highest, value ^ flip);
  }
  column.lowest = lowest ^ flip;
  column.highest = highest ^ flip;
  for (std::uint64_t& value : values) value -= column.lowest;
  for (const std::uint32_t row : absent) values[row] = 0;

  column.cell_bits = bits_for(highest - lowest);
  if (const std::vector<std::uint64_t> dictionary = make_dictionary(values, column.cell_bits); !dictionary.empty()) {
    column.dictionary_size = static_cast<std::uint32_t>(dictionary.size());
    column.dictionary_bits = column.cell_bits;
    column.dictionary = pack_bits(dictionary, column.dictionary_bits);
    column.cell_bits = bits_for(dictionary.size() - 1);
  }
  column.cells = pack_bits(values, column.cell_bits);
  return column;
}

std::uint8_t scale_reals(std::vector<std::uint64_t>& values) {
  for (std::uint8_t places = 0; places <= format::most_decimals; ++places) {
    const double scale = format::power_of_ten(places);
    if (!std::ranges::all_of(values,
                             [&](std::uint64_t bits) { return scales_exactly(std::bit_cast<double>(bits), scale); }))
      continue;
    for (std::uint64_t& bits : values)
      bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(std::rint(std::bit_cast<double>(bits) * scale)));
    return places;
  }
  return format::unscaled;
}

}  // namespace tabard
