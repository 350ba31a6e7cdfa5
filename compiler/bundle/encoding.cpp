#include "bundle/encoding.h"

#include <algorithm>
#include <unordered_set>

#include "tabard/lookup.h"

namespace tabard {

namespace format = runtime::format;
using runtime::Kind;

namespace {

// Mixes a column's values into its rows' hashes.
void add_hashes(const ColumnValues& column, const BundleValues& values, std::vector<std::uint64_t>& hashes) {
  auto absent = column.absent.begin();
  for (std::size_t row = 0; row < hashes.size(); ++row) {
    const std::uint64_t cell = column.values[row];
    runtime::KeyPart part = cell;
    if (absent != column.absent.end() && *absent == row) {
      ++absent;
    } else if (column.kind == Kind::string) {
      part = std::string_view(values.text.bytes()).substr(cell >> 32, cell & UINT32_MAX);
    }
    hashes[row] = format::hash_part(hashes[row], part, column.field->owner->table->ignore_case.keys);
  }
}

template <class Test>
Index index_rows(const std::vector<std::uint64_t>& hashes, std::size_t count, Test is_indexed) {
  Index index{static_cast<std::uint32_t>(count * 2), bits_for(hashes.size() << format::tag_bits)};
  std::vector<std::uint64_t> slots(index.slots);
  for (std::size_t row = 0; row < hashes.size(); ++row) {
    if (!is_indexed(row)) continue;
    std::size_t slot = format::first_slot(hashes[row], index.slots);
    while (slots[slot] != 0) slot = slot + 1 < slots.size() ? slot + 1 : 0;
    slots[slot] = (row + 1) << format::tag_bits | (hashes[row] & format::tag_mask);
  }
  index.bytes = pack_bits(slots, index.bits);
  return index;
}

}  // namespace

Index make_index(const ShapeValues& shape, const BundleValues& values) {
  const Table* table = shape.shape->table;
  if (table == nullptr || table->key.empty()) return {};
  std::vector<std::uint64_t> hashes(shape.records.size());
  for (const Field* field : table->key)
    add_hashes(values.columns[shape.first_column + shape.position_of(field)], values, hashes);
  return index_rows(hashes, hashes.size(), [](std::size_t /*row*/) { return true; });
}

Index make_unique_index(const ColumnValues& column, const BundleValues& values) {
  if (column.type != column.field->type || !finds_records(*column.field)) return {};
  std::vector<std::uint64_t> hashes(column.values.size());
  add_hashes(column, values, hashes);
  // Many records may have the field's default, and a search gives the first.
  std::unordered_set<std::uint64_t> seen;
  std::vector<bool> is_indexed(hashes.size(), true);
  for (const std::uint32_t row : column.absent) is_indexed[row] = false;
  for (std::size_t row = 0; row < hashes.size(); ++row)
    is_indexed[row] = is_indexed[row] && seen.insert(column.values[row]).second;
  return index_rows(hashes, seen.size(), [&](std::size_t row) { return is_indexed[row]; });
}

PackedColumn pack_variant_rows(const ShapeValues& shape) {
  PackedColumn packed;
  if (!shape.variant_rows.empty()) packed.highest = std::ranges::max(shape.variant_rows);
  packed.cell_bits = bits_for(packed.highest);
  packed.cells = pack_bits(shape.variant_rows, packed.cell_bits);
  return packed;
}

std::string pack_presence(const ColumnValues& variant, std::size_t rows) {
  std::string bits((rows + 7) / 8, '\0');
  for (const std::uint32_t row : variant.present) bits[row / 8] = static_cast<char>(bits[row / 8] | 1 << (row % 8));
  return bits;
}

EncodedColumn encode(ColumnValues& column) {
  EncodedColumn encoded{static_cast<std::uint32_t>(column.values.size())};
  const Table* table = column.field->owner->table;
  const bool is_key = table != nullptr && std::ranges::count(table->key, column.field) > 0;
  std::vector<std::uint64_t> values = is_key ? column.values : std::exchange(column.values, {});
  if (column.type->is(TypeKind::integer)) encoded.parameter = column.type->bits;
  if (column.kind == Kind::real) encoded.parameter = scale_reals(values);
  if (holds_text(column.kind)) {
    std::uint32_t longest = 0;
    for (const std::uint64_t span : values) longest = std::max(longest, static_cast<std::uint32_t>(span));
    encoded.parameter = bits_for(longest);
    for (std::uint64_t& span : values) span = span >> 32 << encoded.parameter | (span & UINT32_MAX);
  }
  const bool is_signed =
      column.kind == Kind::integer || (column.kind == Kind::real && encoded.parameter != format::unscaled);
  // An absent list keeps its cell, since that is where the next one starts.
  encoded.packed = pack_column(
      values, std::span(column.absent).first(column.type->is_collection() ? 0 : column.absent.size()), is_signed);
  if (!column.absent.empty()) {
    values.assign(encoded.rows, 1);
    for (const std::uint32_t row : column.absent) values[row] = 0;
    encoded.presence = pack_bits(values, 1);
  }
  return encoded;
}

}  // namespace tabard
