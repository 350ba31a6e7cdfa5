// A place in the project's files, as one integer. SourceSet turns it into a file, line and column when a finding
// needs them.
#pragma once

#include <cstdint>

namespace tabard {

enum class Position : std::uint32_t { none = 0 };  // NOLINT(performance-enum-size): it holds any offset

inline Position advance(Position position, std::size_t bytes) {
  return position == Position::none ? position : Position(static_cast<std::uint32_t>(position) + bytes);
}

// A stretch of a file. It stands for its start wherever a position is wanted.
struct Range {
  Range() = default;
  Range(Position first, std::size_t bytes = 0) : begin(first), length(static_cast<std::uint32_t>(bytes)) {}
  Range(Position first, Position past)
      : Range(first, static_cast<std::size_t>(past) - static_cast<std::size_t>(first)) {}

  operator Position() const { return begin; }
  Position end() const { return advance(begin, length); }

  Position begin = Position::none;
  std::uint32_t length = 0;
};

inline Range first_known(Range range, Range fallback) { return range.begin != Position::none ? range : fallback; }

}  // namespace tabard
