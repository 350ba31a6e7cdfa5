#include "database/key_index.h"

#include "base/text.h"

namespace tabard {
namespace {

bool has_text(const Value& value) { return value.is(ValueKind::text) || value.is(ValueKind::dice); }

}  // namespace

std::uint64_t KeyIndex::hash(Key key) const {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (!has_text(key[i])) {
      hash = hash_number(static_cast<std::uint64_t>(key[i].integer), hash);
    } else {
      hash = any_case_[i] ? hash_text(folded(key[i].view()), hash) : hash_text(key[i].view(), hash);
    }
  }
  return hash;
}

bool KeyIndex::is(std::uint32_t number, Key wanted) const {
  const Key held = key(number);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (held[i].kind != wanted[i].kind) return false;
    if (!has_text(held[i])) {
      if (held[i].integer != wanted[i].integer) return false;
      continue;
    }
    const bool is_same =
        any_case_[i] ? equal_ignoring_case(held[i].view(), wanted[i].view()) : held[i].view() == wanted[i].view();
    if (!is_same) return false;
  }
  return true;
}

std::uint32_t KeyIndex::find(Key key) const {
  return size_ == 0 ? none : index_.find(hash(key), [&](std::uint32_t number) { return is(number, key); });
}

std::uint32_t KeyIndex::add(Key key) {
  const std::uint32_t number =
      index_.find_or_add(hash(key), size_, [&](std::uint32_t other) { return is(other, key); });
  if (number == size_) {
    for (const Value& part : key) parts_.push_back(part);
    ++size_;
  }
  return number;
}

void KeyIndex::reserve(std::size_t keys) {
  parts_.reserve(keys * any_case_.size());
  index_.reserve(keys);
}

}  // namespace tabard
