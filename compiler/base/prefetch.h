// Asks the processor for memory that is about to be read.
#pragma once

namespace tabard {

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

}  // namespace tabard
