// A bundle's schema, and where its bytes go.
#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "print/terminal.h"
#include "show/bundle_views.h"
#include "tabard/runtime.h"

namespace tabard {
namespace {

using runtime::Column;
using runtime::Kind;

std::string type_name(const Column& column, std::size_t depth = 0) {
  std::string name;
  switch (depth > limits::nesting ? Kind::none : column.kind) {
    case Kind::none: name = "..."; break;
    case Kind::boolean: name = "bool"; break;
    case Kind::integer: name = column.parameter == 64 ? "int" : fmt::format("i{}", column.parameter); break;
    case Kind::unsigned_integer: name = fmt::format("u{}", column.parameter); break;
    case Kind::real: name = "real"; break;
    case Kind::string: name = "string"; break;
    case Kind::dice: name = "dice"; break;
    case Kind::asset: name = "asset"; break;
    case Kind::enumeration:
    case Kind::flags: name = column.enumeration->name; break;
    case Kind::record:
      name = column.target->is_either ? fmt::format("ref<{}>", column.target->name) : column.target->name;
      break;
    case Kind::reference:
      name = fmt::format("ref<{}{}{}>", column.target->name, column.target_field != nullptr ? "." : "",
                         column.target_field != nullptr ? column.target_field->name : "");
      break;
    case Kind::list:
    case Kind::map:
      name = fmt::format("{}<{}>", column.kind == Kind::list ? "list" : "map", type_name(*column.items, depth + 1));
      break;
  }
  return column.is_optional ? "optional<" + name + ">" : name;
}

bool is_variant(const Column& column) { return column.kind == Kind::record && column.target->is_variant; }

std::size_t bytes_of(const Column& field) {
  if (is_variant(field)) return field.target->rows > 0 ? field.presence.byte_size() : 0;
  std::size_t bytes = 0;
  for (const Column* column = &field; column != nullptr; column = column->items) {
    for (const Column* part : {column, column->keys}) {
      if (part != nullptr) bytes += part->cells.byte_size() + part->dictionary.byte_size() + part->presence.byte_size();
    }
  }
  return bytes;
}

std::string storage(const Column& column) {
  if (is_variant(column)) return "a bit a row";
  const std::string bits = counted(column.cells.bits, "bit");
  if (column.dictionary.count > 0) return fmt::format("{} into {}", bits, counted(column.dictionary.count, "value"));
  return column.cells.bits == 0 ? "constant" : bits;
}

std::string describe_shape(const runtime::Shape& shape) {
  std::vector<std::string> key;
  key.reserve(shape.key.size());
  for (const Column* field : shape.key) key.emplace_back(field->name);
  Grid grid;
  for (const Column& field : shape)
    grid.rows.push_back({{"  " + std::string(field.name)},
                         {type_name(field)},
                         {std::to_string(bytes_of(field)) + " B", true},
                         {storage(field)}});
  if (const Column* variant = std::ranges::find_if(shape, is_variant); variant != shape.end())
    grid.rows.push_back({{"  (variants' rows)"}, {}, {std::to_string(variant->cells.byte_size()) + " B", true}});
  if (!key.empty()) grid.rows.push_back({{"  (index)"}, {}, {std::to_string(shape.index.byte_size()) + " B", true}});
  const std::string heading = fmt::format("{} {}: {}{}", shape.is_table ? "table" : "type", shape.name,
                                          counted(shape.rows, "record"), key.empty() ? "" : ", key " + join(key, ", "));
  return "\n" + printable(heading) + "\n" + grid.aligned();
}

}  // namespace

std::string describe_bundle(const runtime::Bundle& bundle, std::size_t file_size) {
  const runtime::Layout& layout = bundle.layout();
  std::string text =
      fmt::format("A valid bundle of format {}.{}: {}{}.\n\n", runtime::format::major_version, layout.minor_version,
                  counted(layout.bytes.size(), "byte"),
                  file_size == layout.bytes.size() ? "" : ", compressed to " + counted(file_size, "byte"));
  Grid parts;
  std::size_t rest = layout.bytes.size();
  const auto add_part = [&](const std::string& name, std::size_t bytes) {
    parts.rows.push_back(
        {{"  " + name},
         {std::to_string(bytes) + " B", true},
         {fmt::format("{:.1f}%", 100.0 * static_cast<double>(bytes) / static_cast<double>(layout.bytes.size())),
          true}});
    rest -= std::min(rest, bytes);
  };
  for (const runtime::Layout::Section& section : layout.sections) {
    if (section.tag == "DATA") add_part("columns and indexes", section.bytes.size());
    if (section.tag == "TEXT") add_part("text", section.bytes.size());
    if (section.tag == "BLOB") add_part(counted(layout.assets.size(), "asset"), section.bytes.size());
  }
  add_part("header and schema", rest);
  text += parts.aligned();
  for (const runtime::Shape& shape : layout.shapes) text += describe_shape(shape);
  if (!layout.enumerations.empty()) text += "\n";
  for (const runtime::Enumeration& enumeration : layout.enumerations) {
    std::vector<std::string> members;
    members.reserve(enumeration.members.size());
    for (const auto& member : enumeration.members) members.emplace_back(member.name);
    text += printable(fmt::format("{} {}: {}", enumeration.is_flags ? "flags" : "enum", enumeration.name,
                                  join(members, ", "))) +
            "\n";
  }
  return text;
}

}  // namespace tabard
