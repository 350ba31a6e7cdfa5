#ifndef _WIN32
#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

#include "source/converter.h"

namespace tabard {
namespace {

class Converter {
 public:
  Converter(const std::string& from, const std::string& to) : handle_(iconv_open(to.c_str(), from.c_str())) {}
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() {
    if (is_open()) iconv_close(handle_);
  }

  bool is_open() const { return reinterpret_cast<std::intptr_t>(handle_) != -1; }

  void convert(std::string_view& input, std::string& output) {
    std::array<char, 16384> buffer{};
    for (bool more = is_open(); more;) {
      char* from = const_cast<char*>(input.data());
      std::size_t left = input.size();
      char* to = buffer.data();
      std::size_t room = buffer.size();
      more = iconv(handle_, &from, &left, &to, &room) == static_cast<std::size_t>(-1) && errno == E2BIG;
      if (!more) iconv(handle_, nullptr, nullptr, &to, &room);
      output.append(buffer.data(), buffer.size() - room);
      input.remove_prefix(input.size() - left);
    }
  }

 private:
  iconv_t handle_;
};

}  // namespace

// A `/` would let a name ask iconv to drop what it cannot read.
bool has_converter(const std::string& encoding) {
  return !encoding.empty() && encoding.find('/') == std::string::npos && Converter(encoding, "UTF-8").is_open();
}

void append_as_utf8(std::string_view& bytes, const std::string& encoding, std::string& text) {
  Converter(encoding, "UTF-8").convert(bytes, text);
}

std::optional<std::string> from_utf8(std::string_view text, const std::string& encoding) {
  std::string bytes;
  Converter("UTF-8", encoding).convert(text, bytes);
  return text.empty() ? std::optional(bytes) : std::nullopt;
}

}  // namespace tabard
#endif
