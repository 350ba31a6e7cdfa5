// Gives a column, or a table's index, the form in which it is stored.
#pragma once

#include "bundle/columns.h"
#include "bundle/packing.h"

namespace tabard {

struct Index {
  std::uint32_t slots = 0;
  std::uint8_t bits = 0;
  std::string bytes;
};

// Empty where the shape has no key.
Index make_index(const ShapeValues& shape, const BundleValues& values);
// Without slots, unless records are found by the column.
Index make_unique_index(const ColumnValues& column, const BundleValues& values);

struct EncodedColumn {
  std::uint32_t rows = 0;
  std::uint8_t parameter = 0;
  PackedColumn packed;
  std::string presence;
};

// The cells that a shape's variants share.
PackedColumn pack_variant_rows(const ShapeValues& shape);
// Which of the shape's rows are of a variant.
std::string pack_presence(const ColumnValues& variant, std::size_t rows);

// Takes the column's values, unless an index is being made of them.
EncodedColumn encode(ColumnValues& column);

}  // namespace tabard
