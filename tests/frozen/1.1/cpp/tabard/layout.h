// A bundle's schema and columns, as they are once it is open. Every read is kept inside the bundle, whatever the
// row, so views need no checks of their own.
#ifndef TABARD_LAYOUT_H
#define TABARD_LAYOUT_H

#include <memory>
#include <vector>

#include "format.h"

namespace tabard::runtime {

// Unsigned integers of one width, back to back.
struct Packed {
  const format::Byte* bytes = nullptr;
  std::uint64_t mask = 0;
  std::uint32_t count = 0;
  std::uint32_t bits = 0;

  std::uint64_t operator[](std::uint64_t index) const { return index < count ? unchecked(index) : 0; }
  std::uint64_t unchecked(std::uint64_t index) const {
    const std::uint64_t bit = index * bits;
    return format::load64(bytes + (bit >> 3)) >> (bit & 7) & mask;
  }
  std::size_t byte_size() const { return static_cast<std::size_t>((std::uint64_t{count} * bits + 7) / 8); }
};

// An enum, or a set of flags.
struct Enumeration {
  struct Member {
    std::string_view name;
    std::int64_t value;
  };
  std::string_view name;
  bool is_flags = false;
  std::vector<Member> members;
};

// The offset and the size are parts of one cell, so their sum cannot wrap.
inline std::string_view string_in(std::string_view text, std::uint64_t offset, std::uint64_t size) {
  if (TABARD_LIKELY(offset + size < text.size())) return {text.data() + offset, static_cast<std::size_t>(size)};
  return "";
}

struct Shape;

// One field's value in every record, or the items of all its lists.
struct Column {
  Packed cells;
  // If it has entries, the cells are positions in it.
  Packed dictionary;
  std::uint64_t base = 0;
  // The text that strings lie in.
  std::string_view text;
  std::uint64_t size_mask = 0;
  double scale = 1;
  // A bit for each row; without any, all are present.
  Packed presence;
  Kind kind = Kind::none;
  bool is_optional = false;
  std::uint8_t parameter = 0;
  std::uint64_t highest = 0;

  std::string_view name;
  const Enumeration* enumeration = nullptr;
  const Shape* target = nullptr;
  // The unique field that a reference goes by, if not the key.
  const Column* target_field = nullptr;
  // A list's or a map's values; an asset's file.
  const Column* items = nullptr;
  const Column* keys = nullptr;
  const std::vector<std::string_view>* assets = nullptr;
  // Of a unique field, as a table's. Without one, the rows are gone through.
  Packed index;

  bool is_present(std::uint32_t row) const { return row < cells.count && (presence.count == 0 || presence[row] != 0); }
  std::uint64_t cell(std::uint32_t row) const {
    return base + (dictionary.count == 0 ? cells[row] : dictionary[cells[row]]);
  }

  double real(std::uint32_t row) const { return real_of(cell(row)); }
  double real_of(std::uint64_t bits) const {
    if (parameter != format::unscaled) return static_cast<double>(static_cast<std::int64_t>(bits)) / scale;
    double number = 0;
    std::memcpy(&number, &bits, sizeof number);
    return number;
  }

  std::string_view string(std::uint32_t row) const { return string_of(cell(row)); }
  std::string_view string_of(std::uint64_t span) const { return string_in(text, span >> parameter, span & size_mask); }

  // The row of a record in its table or pool; one that is out of range reads as absent.
  std::uint32_t record(std::uint32_t row) const {
    return cell(row) < format::none ? static_cast<std::uint32_t>(cell(row)) : format::none;
  }

  // A list's items are rows `first` up to `last` of `items`.
  std::uint32_t first(std::uint32_t row) const { return row == 0 ? 0 : last(row - 1); }
  std::uint32_t last(std::uint32_t row) const {
    return cells.count == 0 ? 0 : static_cast<std::uint32_t>(cell(row < cells.count ? row : cells.count - 1));
  }

  std::string_view asset_bytes(std::uint32_t row) const {
    const std::uint64_t number = items != nullptr && items->is_present(row) ? items->cell(row) : format::none;
    return number < assets->size() ? (*assets)[static_cast<std::size_t>(number)] : std::string_view();
  }
};

// A table, or the pool of all nested records of one type.
struct Shape {
  std::string_view name;
  bool is_table = false;
  bool ignores_case = false;
  // The pool of one variant, or of references to one of several tables.
  bool is_variant = false, is_either = false;
  std::uint32_t rows = 0;
  const Column* fields = nullptr;
  std::uint32_t field_count = 0;
  std::vector<const Column*> key;
  // Open addressing; a slot holds its row plus one, above its tag.
  Packed index;

  const Column* begin() const { return fields; }
  const Column* end() const { return fields + field_count; }
  const Column* find(std::string_view field_name) const {
    for (const Column& field : *this) {
      if (field.name == field_name) return &field;
    }
    return nullptr;
  }
};

struct Layout {
  struct Section {
    std::string_view tag, bytes;
  };

  // Where the bundle owns its bytes: it was loaded from a file, or was compressed.
  std::vector<char> storage;
  // Or what was handed to it.
  std::shared_ptr<const void> owner;
  std::string_view bytes;
  std::uint16_t minor_version = 0;
  std::vector<Section> sections;
  std::vector<Enumeration> enumerations;
  std::vector<Shape> shapes;
  std::vector<Column> columns;
  std::vector<std::string_view> assets;
};

}  // namespace tabard::runtime

#endif
