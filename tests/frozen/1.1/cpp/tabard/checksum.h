// CRC-32 as zlib and PNG have it, sixteen bytes a step.
#ifndef TABARD_CHECKSUM_H
#define TABARD_CHECKSUM_H

#include <array>

#include "format.h"

namespace tabard::runtime::format {

struct ChecksumTables {
  std::array<std::array<std::uint32_t, 256>, 16> slices{};

  ChecksumTables() {
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t sum = byte;
      for (int bit = 0; bit < 8; ++bit) sum = (sum >> 1) ^ ((sum & 1) != 0 ? 0xEDB88320U : 0);
      slices[0][byte] = sum;
    }
    for (std::size_t slice = 1; slice < 16; ++slice) {
      for (std::size_t byte = 0; byte < 256; ++byte) {
        slices[slice][byte] = (slices[slice - 1][byte] >> 8) ^ slices[0][slices[slice - 1][byte] & 0xFF];
      }
    }
  }

  std::uint32_t of_word(std::uint64_t word, std::size_t slice) const {
    return slices[slice + 7][word & 0xFF] ^ slices[slice + 6][word >> 8 & 0xFF] ^ slices[slice + 5][word >> 16 & 0xFF] ^
           slices[slice + 4][word >> 24 & 0xFF] ^ slices[slice + 3][word >> 32 & 0xFF] ^
           slices[slice + 2][word >> 40 & 0xFF] ^ slices[slice + 1][word >> 48 & 0xFF] ^ slices[slice][word >> 56];
  }
};

inline std::uint32_t checksum(const Byte* bytes, std::size_t size) {
  static const ChecksumTables tables;
  std::uint32_t sum = 0xFFFFFFFF;
  for (; size >= 16; bytes += 16, size -= 16)
    sum = tables.of_word(load64(bytes + 8), 0) ^ tables.of_word(load64(bytes) ^ sum, 8);
  for (; size > 0; ++bytes, --size) sum = (sum >> 8) ^ tables.slices[0][(sum ^ *bytes) & 0xFF];
  return ~sum;
}

}  // namespace tabard::runtime::format

#endif
