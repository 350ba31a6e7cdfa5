// Stops the program where it has broken one of its own rules, in release builds too. A user's mistake is never this.
#pragma once

#include <source_location>
#include <string_view>

namespace tabard {

[[noreturn]] void stop_on_bug(std::string_view broken, std::source_location place = std::source_location::current());

inline void ensure(bool holds, std::string_view invariant,
                   std::source_location place = std::source_location::current()) {
  if (!holds) stop_on_bug(invariant, place);
}

}  // namespace tabard
