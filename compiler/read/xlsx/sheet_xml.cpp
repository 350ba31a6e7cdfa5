#include "read/xlsx/sheet_xml.h"

#include <algorithm>

#include "base/limits.h"
#include "base/numbers.h"
#include "base/text.h"

namespace tabard {

std::string_view local_name(const char* name) {
  const char* end = name;
  while (*end != '\0' && *end != ':') ++end;
  return *end == ':' ? std::string_view(end + 1) : std::string_view(name, end);
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return local_name(node.name()) == name; });
}

std::string_view attribute(pugi::xml_node node, std::string_view name) {
  return node.find_attribute([&](pugi::xml_attribute one) { return local_name(one.name()) == name; }).value();
}

std::pair<std::uint32_t, std::uint32_t> parse_cell_name(std::string_view name) {
  std::uint32_t column = 0;
  for (; !name.empty() && is_letter(name[0]) && column <= limits::columns; name.remove_prefix(1))
    column = column * 26 + static_cast<std::uint32_t>(ascii_lower(name[0]) - 'a' + 1);
  return {static_cast<std::uint32_t>(std::clamp<std::int64_t>(parse_integer(name).value_or(0), 0, INT32_MAX)), column};
}

CellRange parse_cell_range(std::string_view range) {
  const auto [top, left] = parse_cell_name(range.substr(0, range.find(':')));
  const auto [bottom, right] = parse_cell_name(range.substr(range.find(':') + 1));
  return {top, left, bottom, right};
}

}  // namespace tabard
