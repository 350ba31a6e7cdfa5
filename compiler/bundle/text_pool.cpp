#include "bundle/text_pool.h"

#include "base/platform.h"

namespace tabard {

std::uint64_t TextPool::add(std::string_view text, std::uint64_t hash) {
  // Past 4 GiB the offsets wrap, and the bundle is refused for its size.
  const auto fresh = static_cast<std::uint32_t>(bytes_.size());
  const std::uint32_t offset = index_.find_or_add(hash, fresh, [&](std::uint32_t other) {
    const std::string_view held = std::string_view(bytes_).substr(other, text.size() + 1);
    return held.size() > text.size() && held.back() == '\0' && held.starts_with(text);
  });
  if (offset == fresh) bytes_.append(text).push_back('\0');
  return std::uint64_t{offset} << 32 | text.size();
}

void TextPool::reserve(std::size_t strings) {
  // Only a guess, which saves growing step by step: half of them are distinct, and each of those is a short sentence.
  index_.reserve(strings / 2);
  bytes_.reserve(strings * 32);
  prefer_large_pages(bytes_.data(), bytes_.capacity());
}

std::uint64_t TextPool::prefetch_for(std::string_view text) const {
  const std::uint64_t hash = hash_text(text);
  index_.prefetch_for(hash);
  return hash;
}

}  // namespace tabard
