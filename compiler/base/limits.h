// Every limit on input, so that the code, its messages and docs/limits.md name the same figures.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tabard::limits {

inline constexpr std::size_t file_bytes = std::size_t{1} << 30;
inline constexpr std::size_t nesting = 200;
inline constexpr std::size_t alias_expansion = 100;
inline constexpr std::size_t alias_bytes = std::size_t{64} << 20;
inline constexpr std::size_t columns = 16'384;
// A transposed sheet is held whole.
inline constexpr std::size_t transposed_cells = 5'000'000;
inline constexpr std::int64_t span_records = 1'000'000;
inline constexpr std::size_t outcomes = 1'000'000;
inline constexpr std::size_t chain_states = 500'000;
inline constexpr std::size_t record_fields = 1'000;
inline constexpr std::size_t call_depth = 1'000;
inline constexpr std::size_t expression_height = 1'000;
inline constexpr std::size_t definition_depth = 100;
inline constexpr std::int64_t work_steps = 50'000'000;
inline constexpr std::int64_t work_steps_per_record = 100;
inline constexpr std::int64_t work_steps_per_circular_value = 2'000;
// For each part of the search for one finding, which is less where many share the second.
inline constexpr std::size_t tune_steps = 50'000'000;
inline constexpr std::size_t tune_steps_in_all = 2'000'000'000;
// How many values on each side of a number are tried one by one.
inline constexpr std::int64_t tune_scan = 1'000;

}  // namespace tabard::limits
