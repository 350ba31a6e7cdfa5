#include "lsp/uri.h"

#include <charconv>

#include "base/paths.h"
#include "base/text.h"

namespace tabard {
namespace {

std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    if (text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      plain += static_cast<char>(byte);
      at += 2;
    } else {
      plain += text[at];
    }
  }
  return plain;
}

}  // namespace

std::optional<std::string> path_of_uri(std::string_view uri) {
  constexpr std::string_view scheme = "file:";
  if (lower(uri.substr(0, scheme.size())) != scheme) return std::nullopt;
  std::string path = unescaped(uri.substr(scheme.size()));
  for (const std::string_view no_host : {"///", "//localhost/"}) {
    if (path.starts_with(no_host)) path.erase(0, no_host.size() - 1);
  }
  if (const std::size_t first = path.find_first_not_of('/'); first != npos && starts_with_drive(path.substr(first)))
    path = upper(path.substr(first, 2)) + "/" + path.substr(std::min(first + 3, path.size()));
  if (!is_absolute(path) || path.find('\0') != npos || find_invalid_utf8(path) != npos) return std::nullopt;
  return resolve_path("", path);
}

}  // namespace tabard
