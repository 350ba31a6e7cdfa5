#include "base/arena.h"

#include <algorithm>
#include <utility>

#include "base/hash_index.h"
#include "base/platform.h"

namespace tabard {

void Arena::grow(std::size_t size) {
  constexpr std::size_t smallest = std::size_t{16} << 10;
  constexpr std::size_t largest = std::size_t{16} << 20;
  filled_ += block_size_ - left_;
  if (block_) full_blocks_.push_back(std::move(block_));
  block_size_ = std::max(size, std::clamp(block_size_ * 2, smallest, largest));
  block_.reset(static_cast<std::byte*>(::operator new(block_size_)));
  prefer_large_pages(block_.get(), block_size_);
  next_ = block_.get();
  left_ = block_size_;
}

const Text* Arena::recent_text(std::string_view bytes) {
  if (!recent_) recent_ = std::make_unique<RecentTexts>();
  const std::uint64_t hash = hash_text(bytes);
  const std::size_t slot = (hash >> 8) % RecentTexts::size;
  const auto tag = static_cast<std::uint8_t>(hash | 1);
  const Text*& held = recent_->texts[slot];
  if (std::exchange(recent_->tags[slot], tag) != tag || held->view() != bytes) held = text(bytes);
  return held;
}

void Arena::reset() {
  recent_.reset();
  full_blocks_.clear();
  next_ = block_.get();
  left_ = block_size_;
  filled_ = 0;
}

void Arena::adopt(Arena& other) {
  for (Block& block : other.full_blocks_) full_blocks_.push_back(std::move(block));
  if (other.block_) full_blocks_.push_back(std::move(other.block_));
  other = Arena();
}

}  // namespace tabard
