// Equality, order and hashing of values.
#pragma once

#include <optional>

#include "database/value.h"

namespace tabard {

// Nothing, if that depends on an unknown value. A table's records are equal only to themselves; nested records are
// equal if their fields are.
std::optional<bool> are_equal(const Value& a, const Value& b);

// Below, at or above zero, for two present values of one ordered type. Reals that are nearly equal are equal.
int compare_values(const Value& a, const Value& b);

// Equal values hash alike. Where `may_be_real`, ints hash as the reals that they equal. Nothing for a value that is
// or holds an unknown, or for a real so near the border between two hashes that an equal one might have the other.
std::optional<std::uint64_t> hash_value(const Value& value, bool may_be_real, std::uint64_t seed = 0);

// Sorting needs a strict order, which near equality is not.
bool sorts_before(const Value& a, const Value& b);

// Stricter than are_equal: a function could tell nearly equal reals apart, and `at` could tell equal records.
bool is_identical(const Value& a, const Value& b);
std::uint64_t hash_identity(const Value& value, std::uint64_t seed);

}  // namespace tabard
