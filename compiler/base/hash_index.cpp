#include "base/hash_index.h"

#include <bit>

#include "base/platform.h"

namespace tabard {

void HashIndex::reserve(std::size_t count) {
  const std::size_t size = std::bit_ceil(count * 2 + 1);
  if (size <= slots_.size()) return;
  std::vector<Slot> slots;
  slots.reserve(size);
  prefer_large_pages(slots.data(), size * sizeof(Slot));
  slots.resize(size);
  for (const Slot& slot : slots_) {
    if (slot.item == none) continue;
    std::size_t at = slot.hash & (size - 1);
    while (slots[at].item != none) at = (at + 1) & (size - 1);
    slots[at] = slot;
  }
  slots_ = std::move(slots);
}

}  // namespace tabard
