// Numbers the distinct keys of a table, a unique field or a keyed list, in the order in which they are added.
#pragma once

#include <vector>

#include "base/hash_index.h"
#include "database/value.h"

namespace tabard {

// A key's parts are plain values: a reference stands as what it is written as.
using Key = std::span<const Value>;

class KeyIndex {
 public:
  static constexpr std::uint32_t none = HashIndex::none;

  KeyIndex() = default;
  // For each part of a key, whether its letter case is ignored.
  explicit KeyIndex(std::vector<bool> any_case) : any_case_(std::move(any_case)) {}

  std::uint32_t size() const { return size_; }
  Key key(std::uint32_t number) const { return Key(parts_).subspan(number * any_case_.size(), any_case_.size()); }
  std::uint32_t find(Key key) const;
  // The key's number, which is the old `size()` if it is new.
  std::uint32_t add(Key key);
  void reserve(std::size_t keys);
  void prefetch_for(Key key) const { index_.prefetch_for(hash(key)); }

 private:
  std::uint64_t hash(Key key) const;
  bool is(std::uint32_t number, Key wanted) const;

  std::vector<bool> any_case_;
  std::vector<Value> parts_;
  std::uint32_t size_ = 0;
  HashIndex index_;
};

}  // namespace tabard
