#include "database/compare.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/hash_index.h"
#include "base/numbers.h"
#include "database/cells.h"

namespace tabard {
namespace {

using enum ValueKind;

bool is_number(const Value& value) { return value.is(integer) || value.is(wide) || value.is(real); }

std::uint64_t bucket_of(double number) {
  if (std::abs(number) < 1e-9) return 0;
  // Rounded to the nearest, so that whole numbers and short fractions lie in the middle of a bucket.
  return (std::bit_cast<std::uint64_t>(number) + (std::uint64_t{1} << 31)) >> 32;
}

// It is no more than the values in it.
bool has_parts(const Value& value) { return value.is_collection() || (value.is(record) && value.record->is_made); }

std::span<const Value> parts_of(const Value& value) {
  return value.is_collection() ? value.items() : std::span(&(*value.record)[0], value.record->shape->fields.size());
}

template <class T>
int order(const T& a, const T& b) {
  if (a < b) return -1;
  return b < a ? 1 : 0;
}

}  // namespace

std::optional<bool> are_equal(const Value& a, const Value& b) {
  if (!a.is_known() || !b.is_known()) return std::nullopt;
  if (is_number(a) && is_number(b)) return compare_values(a, b) == 0;
  if (a.kind != b.kind) return false;
  if (a.is(text) || a.is(dice)) return a.view() == b.view();
  if (a.is_collection()) {
    if (a.list->size != b.list->size) return false;
    for (std::size_t i = 0; i < a.list->size; ++i) {
      if (const auto same = are_equal(a.items()[i], b.items()[i]); same != true) return same;
    }
    return true;
  }
  if (!a.is(record)) return a.is(null) || a.integer == b.integer;
  if (a.record->shape->table != nullptr) return a.record == b.record;
  if (a.record->shape != b.record->shape && !a.record->shape->is_anonymous) return false;
  for (const Field& field : FieldsOf(*a.record)) {
    if (field.is_computed()) continue;
    if (const auto same = are_equal((*a.record)[field.index], (*b.record)[field.index]); same != true) return same;
  }
  return true;
}

int compare_values(const Value& a, const Value& b) {
  if (!a.is_present() || !b.is_present()) return order(a.is_present(), b.is_present());
  if (a.is(real) || b.is(real)) return nearly_equal(a.as_real(), b.as_real()) ? 0 : order(a.as_real(), b.as_real());
  if (a.is(text)) return a.view().compare(b.view());
  if (!a.is(list)) return order(std::pair(a.is(wide), a.integer), std::pair(b.is(wide), b.integer));
  for (std::size_t i = 0; i < std::min(a.list->size, b.list->size); ++i) {
    if (const int sign = compare_values(a.items()[i], b.items()[i]); sign != 0) return sign;
  }
  return order(a.list->size, b.list->size);
}

std::optional<std::uint64_t> hash_value(const Value& value, bool may_be_real, std::uint64_t seed) {
  if (!value.is_known()) return std::nullopt;
  if (value.is(text) || value.is(dice)) return hash_text(value.view(), seed);
  if (value.is(real) || (may_be_real && is_number(value))) {
    const double number = value.as_real();
    const double margin = std::abs(number) * 2e-12 + 2e-15;
    if (bucket_of(number - margin) != bucket_of(number + margin)) return std::nullopt;
    return hash_number(bucket_of(number), seed);
  }
  std::optional<std::uint64_t> hash = hash_number(static_cast<std::uint64_t>(value.kind), seed);
  if (value.is_collection()) {
    for (const Value& item : value.items()) hash = hash ? hash_value(item, may_be_real, *hash) : hash;
  } else if (value.is(record) && value.record->shape->table == nullptr) {
    for (const Field& field : FieldsOf(*value.record)) {
      if (hash && !field.is_computed())
        hash = hash_value((*value.record)[field.index],
                          value.record->shape->is_anonymous || field.type->innermost().is(TypeKind::real), *hash);
    }
  } else if (value.is_present()) {
    hash = hash_number(value.is(record) ? value.record->row : static_cast<std::uint64_t>(value.integer), *hash);
  }
  return hash;
}

bool sorts_before(const Value& a, const Value& b) {
  if (a.is(list) && b.is(list)) return std::ranges::lexicographical_compare(a.items(), b.items(), sorts_before);
  const bool has_real = (a.is(real) || b.is(real)) && a.is_present() && b.is_present();
  return has_real ? a.as_real() < b.as_real() : compare_values(a, b) < 0;
}

bool is_identical(const Value& a, const Value& b) {
  if (a.kind != b.kind) return false;
  if (a.is(text) || a.is(dice)) return a.view() == b.view();
  if (a.integer == b.integer) return true;
  if (a.is(record) && a.record->shape != b.record->shape) return false;
  return has_parts(a) && has_parts(b) && std::ranges::equal(parts_of(a), parts_of(b), is_identical);
}

std::uint64_t hash_identity(const Value& value, std::uint64_t seed) {
  if (value.is(text) || value.is(dice)) return hash_text(value.view(), seed);
  if (!has_parts(value)) return hash_number(static_cast<std::uint64_t>(value.integer), seed);
  const std::span<const Value> parts = parts_of(value);
  for (const Value& part : parts.first(std::min<std::size_t>(parts.size(), 8))) seed = hash_identity(part, seed);
  return hash_number(parts.size(), seed);
}

}  // namespace tabard
