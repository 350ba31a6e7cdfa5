// Text between UTF-8 and another encoding, by the system's own converters: iconv, or Windows' code pages.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tabard {

bool has_converter(const std::string& encoding);
// Converts up to the first byte that makes no sense, and leaves the rest in `bytes`.
void append_as_utf8(std::string_view& bytes, const std::string& encoding, std::string& text);
// Nothing, if the encoding lacks one of the characters.
std::optional<std::string> from_utf8(std::string_view text, const std::string& encoding);

}  // namespace tabard
