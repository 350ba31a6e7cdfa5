// A place in the project's files, as one integer. SourceSet turns it into a file, line and column when a finding
// needs them.
#pragma once

#include <cstdint>

namespace tabard {

enum class Position : std::uint32_t { none = 0 };  // NOLINT(performance-enum-size): it holds any offset

inline Position advance(Position position, std::size_t bytes) {
  return position == Position::none ? position : Position(static_cast<std::uint32_t>(position) + bytes);
}

inline Position first_known(Position position, Position fallback) {
  return position != Position::none ? position : fallback;
}

}  // namespace tabard
