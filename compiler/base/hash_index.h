// An open-addressing index from hashes to the positions of items that are stored elsewhere.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "base/prefetch.h"

namespace tabard {

inline std::uint64_t hash_number(std::uint64_t number, std::uint64_t seed = 0) {
  const std::uint64_t mixed = (number ^ seed ^ 0x2545F4914F6CDD1DULL) * 0x9E3779B97F4A7C15ULL;
  return mixed ^ (mixed >> 32);
}

inline std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0) {
  std::uint64_t hash = hash_number(text.size(), seed);
  std::uint64_t word = 0;
  if (text.size() < sizeof word) {
    for (const char byte : text) word = word << 8 | static_cast<unsigned char>(byte);
    return hash_number(word, hash);
  }
  for (std::size_t at = 0; at + sizeof word < text.size(); at += sizeof word) {
    std::memcpy(&word, text.data() + at, sizeof word);
    hash = hash_number(word, hash);
  }
  std::memcpy(&word, text.data() + text.size() - sizeof word, sizeof word);
  return hash_number(word, hash);
}

class HashIndex {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  // The item with this hash for which `is_it(item)` holds, or `none`.
  template <class Test>
  std::uint32_t find(std::uint64_t hash, Test is_it) const {
    return slots_.empty() ? none : slots_[probe(hash, is_it)].item;
  }

  // Returns the item that is already there, or adds `item` and returns it.
  template <class Test>
  std::uint32_t find_or_add(std::uint64_t hash, std::uint32_t item, Test is_it) {
    if (count_ * 2 >= slots_.size()) reserve(count_ * 2 + 4);
    Slot& slot = slots_[probe(hash, is_it)];
    if (slot.item == none) {
      slot = {shorten(hash), item};
      ++count_;
    }
    return slot.item;
  }

  // Starts to fetch what a search for this hash will read first, for a caller that knows its next few.
  void prefetch_for(std::uint64_t hash) const {
    if (!slots_.empty()) prefetch(&slots_[shorten(hash) & (slots_.size() - 1)]);
  }

  void reserve(std::size_t count);
  void clear() { *this = {}; }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t item = none;
  };

  static std::uint32_t shorten(std::uint64_t hash) {
    return static_cast<std::uint32_t>((hash * 0x9E3779B97F4A7C15ULL) >> 32);
  }

  template <class Test>
  std::size_t probe(std::uint64_t hash, Test& is_it) const {
    const std::uint32_t wanted = shorten(hash);
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = wanted & mask;
    while (slots_[at].item != none && !(slots_[at].hash == wanted && is_it(slots_[at].item))) at = (at + 1) & mask;
    return at;
  }

  std::vector<Slot> slots_;
  std::size_t count_ = 0;
};

}  // namespace tabard
