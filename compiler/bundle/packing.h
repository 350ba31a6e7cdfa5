// Packs a column's integers into as few bits as they need.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tabard {

// 0 to 57, or 64, so that one eight-byte load reads any value.
std::uint8_t bits_for(std::uint64_t highest);
std::string pack_bits(std::span<const std::uint64_t> values, std::uint8_t bits);

struct PackedColumn {
  std::uint64_t lowest = 0, highest = 0;
  std::uint8_t cell_bits = 0, dictionary_bits = 0;
  std::uint32_t dictionary_size = 0;
  std::string cells, dictionary;
};

// As offsets from the lowest value, or as positions in a dictionary of the distinct ones, whichever is clearly smaller.
// The rows in `absent` are stored as the lowest value. `values` is used up.
PackedColumn pack_column(std::vector<std::uint64_t>& values, std::span<const std::uint32_t> absent, bool is_signed);

// Turns the bits of doubles into integers of a few decimal places, if all come back exactly. Returns the number of
// places, or format::unscaled.
std::uint8_t scale_reals(std::vector<std::uint64_t>& values);

}  // namespace tabard
