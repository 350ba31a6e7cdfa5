// Finds its way in a workbook's XML, for reading and for writing. Only this folder's sources include it.
#pragma once

#include <pugixml.hpp>

#include <cstdint>
#include <string_view>
#include <utility>

#include "source/source_set.h"

namespace tabard {

// Some programs put a prefix on every name.
std::string_view local_name(const char* name);
pugi::xml_node child(pugi::xml_node parent, std::string_view name);
std::string_view attribute(pugi::xml_node node, std::string_view name);

// Row and column of `B7`; 0 for what is not there.
std::pair<std::uint32_t, std::uint32_t> parse_cell_name(std::string_view name);
// `B7:C9`, or one cell.
CellRange parse_cell_range(std::string_view range);

}  // namespace tabard
