// A bundle's text: each string once, with a NUL after it.
#pragma once

#include <string>

#include "base/hash_index.h"

namespace tabard {

class TextPool {
 public:
  // The string's offset in the upper half, and its size in the lower.
  std::uint64_t add(std::string_view text) { return add(text, hash_text(text)); }
  std::uint64_t add(std::string_view text, std::uint64_t hash);
  // Gets ready to add `text`, and returns its hash.
  std::uint64_t prefetch_for(std::string_view text) const;

  const std::string& bytes() const { return bytes_; }
  std::string take_bytes() { return std::move(bytes_); }
  void reserve(std::size_t strings);
  // Frees what only adding needs.
  void close() { index_.clear(); }

 private:
  std::string bytes_;
  // Of offsets.
  HashIndex index_;
};

}  // namespace tabard
