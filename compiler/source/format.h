// The file formats that content may be written in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tabard {

enum class Format : std::uint8_t { xml, yaml, json, csv, xlsx, lpc, expression };

// The names of the content formats, in the order of the enumeration.
const std::vector<std::string>& format_names();
std::optional<Format> format_of_file(std::string_view path);
inline bool is_sheet(Format format) { return format == Format::csv || format == Format::xlsx; }

}  // namespace tabard
