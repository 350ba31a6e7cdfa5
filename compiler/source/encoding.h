// From a file's bytes to UTF-8, and back again for fixes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tabard {

struct Encoding {
  std::string name = "UTF-8";
  std::string byte_order_mark;
};

struct DecodedText {
  enum class Status : std::uint8_t { ok, assumed, invalid };
  // Always well-formed, and without the byte order mark.
  std::string text;
  Encoding encoding;
  Status status = Status::ok;
  // Unless all is well: where in `text`, and what.
  std::size_t offset = 0;
  std::string problem;
  // Empty unless the cause is known.
  std::string help;
};

// A byte order mark decides first, then `named` (which may be empty), then an XML declaration. Text with none of
// these is UTF-8 if it can be, and is otherwise assumed to be windows-1252.
DecodedText decode(std::string bytes, const std::string& named);
// Nothing, if the encoding lacks one of the characters.
std::optional<std::string> encode(std::string_view text, const Encoding& encoding);
bool is_known_encoding(const std::string& name);

}  // namespace tabard
