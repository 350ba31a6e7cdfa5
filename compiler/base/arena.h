// Memory that is handed out piece by piece and released all at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace tabard {

// A string in an arena. Its bytes follow its size, so that one pointer stands for it.
struct Text {
  std::uint32_t size;
  std::string_view view() const { return {reinterpret_cast<const char*>(this + 1), size}; }
};

class Arena {
 public:
  void* allocate(std::size_t size) {
    size = (size + alignment - 1) & ~(alignment - 1);
    if (size > left_) grow(size);
    void* memory = next_;
    next_ += size;
    left_ -= size;
    return memory;
  }

  template <class T>
  T* make() {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocate(sizeof(T))) T{};
  }

  template <class T>
  T* make(const T& value) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocate(sizeof(T))) T(value);
  }

  const Text* text(std::string_view bytes) {
    auto* text = new (allocate(sizeof(Text) + bytes.size())) Text{static_cast<std::uint32_t>(bytes.size())};
    if (!bytes.empty()) std::memcpy(text + 1, bytes.data(), bytes.size());
    return text;
  }

  // As `text`. Once the arena is large, it may give a short one that it has lately given for the same bytes.
  const Text* shared_text(std::string_view bytes) {
    return filled_ < least_sharing || bytes.size() > longest_shared ? text(bytes) : recent_text(bytes);
  }

  std::string_view copy(std::string_view bytes) { return text(bytes)->view(); }

  // Forgets everything, but keeps the newest block for what comes next.
  void reset();
  // Takes over another arena's memory, so that what was made there lives as long as this one.
  void adopt(Arena& other);
  std::size_t bytes_used() const { return filled_ + (block_size_ - left_); }

 private:
  static constexpr std::size_t alignment = 8;
  static constexpr std::size_t least_sharing = std::size_t{1} << 19, longest_shared = 32;
  struct RecentTexts {
    static constexpr std::size_t size = std::size_t{1} << 14;
    // A byte of each one's hash, so that a miss reads no text.
    std::array<std::uint8_t, size> tags{};
    std::array<const Text*, size> texts{};
  };
  struct Release {
    void operator()(std::byte* block) const { ::operator delete(block); }
  };
  using Block = std::unique_ptr<std::byte, Release>;

  void grow(std::size_t size);
  const Text* recent_text(std::string_view bytes);

  Block block_;
  std::vector<Block> full_blocks_;
  std::unique_ptr<RecentTexts> recent_;
  std::byte* next_ = nullptr;
  std::size_t left_ = 0;
  std::size_t block_size_ = 0;
  std::size_t filled_ = 0;
};

}  // namespace tabard
