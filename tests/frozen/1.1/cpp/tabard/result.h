// What opening or binding a bundle gives: the thing, or why not. The runtime throws nothing.
#ifndef TABARD_RESULT_H
#define TABARD_RESULT_H

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace tabard::runtime {

enum class Error : std::uint8_t {
  none,
  unreadable,   // the file cannot be read
  foreign,      // it is not a bundle
  truncated,    // its end is missing
  damaged,      // its checksum or its structure is wrong
  newer,        // it needs a later runtime
  compressed,   // it needs a program that is built with TABARD_USE_ZSTD
  incompatible  // generated code cannot read it; the message names the table or field
};

struct Refusal {
  Error error = Error::none;
  std::string message;
};

template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Refusal refusal) : refusal_(std::move(refusal)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }

  Error error() const { return refusal_.error; }
  const std::string& message() const { return refusal_.message; }
  const Refusal& refusal() const { return refusal_; }

 private:
  std::optional<T> value_;
  Refusal refusal_;
};

}  // namespace tabard::runtime

#endif
