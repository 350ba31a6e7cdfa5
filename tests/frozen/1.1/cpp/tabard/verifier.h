// Reads a bundle's descriptors into a Layout, and refuses any that could lead a read out of the bundle, into a
// circle, or to more records than its bytes could hold.
#ifndef TABARD_VERIFIER_H
#define TABARD_VERIFIER_H

#include "layout.h"

namespace tabard::runtime::format {

class Verifier {
 public:
  explicit Verifier(Layout& layout) : layout_(layout) {}

  // The header has been checked.
  bool read() {
    if (!read_sections()) return false;
    text_ = section("TEXT");
    data_ = section("DATA");
    layout_.enumerations.resize(section("ENUM").size() / enumeration_size);
    layout_.shapes.resize(section("SHAP").size() / shape_size);
    layout_.columns.resize(section("COLS").size() / column_size);
    owned_.resize(layout_.columns.size());
    insist(!text_.empty() && text_.back() == '\0');
    read_assets();
    for (std::size_t i = 0; i < layout_.enumerations.size() && is_valid_; ++i) read_enumeration(i);
    for (std::size_t i = 0; i < layout_.shapes.size() && is_valid_; ++i) read_shape(i);
    for (std::size_t i = 0; i < layout_.columns.size() && is_valid_; ++i) read_column(i);
    for (const Shape& shape : layout_.shapes) {
      for (const Column& field : shape) insist(field.cells.count == shape.rows);
    }
    read_unique_indexes();
    claimed_.resize(layout_.shapes.size());
    for (const Column& column : layout_.columns) {
      if (is_valid_) check_cells(column);
    }
    return is_valid_;
  }

 private:
  static const Byte* bytes_of(std::string_view bytes) { return reinterpret_cast<const Byte*>(bytes.data()); }
  static bool fits(std::uint64_t offset, std::uint64_t size, std::size_t room) {
    return offset <= room && size <= room - offset;
  }

  bool insist(bool holds) { return is_valid_ = is_valid_ && holds; }

  std::string_view slice(std::string_view bytes, const Byte* span) {
    const bool is_inside = insist(fits(load32(span), load32(span + 4), bytes.size()));
    return is_inside ? bytes.substr(load32(span), load32(span + 4)) : std::string_view();
  }

  std::string_view section(std::string_view tag) const {
    for (const Layout::Section& one : layout_.sections) {
      if (one.tag == tag) return one.bytes;
    }
    return {};
  }

  bool read_sections() {
    const std::string_view bytes = layout_.bytes;
    const std::uint32_t count = load32(bytes_of(bytes) + 20);
    if (!insist(count <= 256 && fits(header_size, std::uint64_t{count} * section_size, bytes.size()))) return false;
    for (std::size_t at = header_size; at < header_size + count * section_size; at += section_size) {
      layout_.sections.push_back({bytes.substr(at, 4), slice(bytes, bytes_of(bytes) + at + 4)});
    }
    return is_valid_;
  }

  // A load takes eight bytes, which must lie inside the section even at the last value.
  Packed packed(std::uint32_t offset, std::uint32_t count, std::uint32_t bits) {
    if (!insist((bits <= 57 || bits == 64) && fits(offset, (std::uint64_t{count} * bits + 7) / 8 + 8, data_.size())))
      return {};
    return {bytes_of(data_) + offset, bits == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << bits) - 1, count, bits};
  }

  // Rows that take no bits must still be paid for, or a tiny file could keep its reader busy for ever.
  std::uint32_t rows(std::uint32_t count) {
    rows_ += count;
    return insist(rows_ <= std::uint64_t{layout_.bytes.size()} * 8) ? count : 0;
  }

  // Each column belongs to one shape or to one earlier column.
  const Column* claim_columns(std::uint32_t first, std::uint32_t count) {
    if (!insist(fits(first, count, layout_.columns.size()))) return nullptr;
    for (std::uint32_t i = first; i < first + count && insist(!owned_[i]); ++i) owned_[i] = true;
    return layout_.columns.data() + first;
  }

  void read_assets() {
    const std::string_view entries = section("ASET");
    for (std::size_t at = 0; at + asset_size <= entries.size(); at += asset_size)
      layout_.assets.push_back(slice(section("BLOB"), bytes_of(entries) + at));
  }

  void read_unique_indexes() {
    const std::string_view entries = section("UNIQ");
    for (std::size_t at = 0; at + unique_size <= entries.size(); at += unique_size) {
      const Byte* entry = bytes_of(entries) + at;
      if (insist(load32(entry) < layout_.columns.size())) layout_.columns[load32(entry)].index = index_at(entry + 4);
    }
  }

  Packed index_at(const Byte* entry) { return packed(load32(entry + 4), load32(entry), load32(entry + 8)); }

  void read_enumeration(std::size_t index) {
    const Byte* entry = bytes_of(section("ENUM")) + index * enumeration_size;
    const std::string_view members = section("MEMB");
    Enumeration& enumeration = layout_.enumerations[index];
    enumeration.name = slice(text_, entry);
    enumeration.is_flags = load32(entry + 8) != 0;
    const std::uint32_t count = load32(entry + 16);
    if (!insist(load32(entry + 12) == members_ && fits(members_, count, members.size() / member_size))) return;
    for (std::uint32_t i = 0; i < count; ++i) {
      const Byte* member = bytes_of(members) + members_++ * member_size;
      enumeration.members.push_back({slice(text_, member), static_cast<std::int64_t>(load64(member + 8))});
    }
  }

  void read_shape(std::size_t index) {
    const Byte* entry = bytes_of(section("SHAP")) + index * shape_size;
    const std::string_view keys = section("KEYS");
    Shape& shape = layout_.shapes[index];
    shape.name = slice(text_, entry);
    shape.is_table = (load32(entry + 8) & shape_is_table) != 0;
    shape.ignores_case = (load32(entry + 8) & shape_ignores_case) != 0;
    shape.is_variant = (load32(entry + 8) & shape_is_variant) != 0;
    shape.is_either = (load32(entry + 8) & shape_is_either) != 0;
    shape.rows = rows(load32(entry + 12));
    shape.fields = claim_columns(load32(entry + 16), load32(entry + 20));
    shape.field_count = is_valid_ ? load32(entry + 20) : 0;
    const std::uint32_t parts = load32(entry + 28);
    if (!insist(parts <= shape.field_count && fits(load32(entry + 24), parts, keys.size() / 4))) return;
    for (std::size_t i = 0; i < parts; ++i) {
      const std::uint32_t field = load32(bytes_of(keys) + (load32(entry + 24) + i) * 4);
      if (insist(field < shape.field_count)) shape.key.push_back(shape.fields + field);
    }
    shape.index = index_at(entry + 32);
  }

  void read_column(std::size_t index) {
    const Byte* entry = bytes_of(section("COLS")) + index * column_size;
    Column& column = layout_.columns[index];
    const std::uint32_t count = load32(entry + 16);
    const std::uint32_t target = load32(entry + 20);
    const std::uint32_t child = load32(entry + 24);
    if (!insist(owned_[index] && entry[8] >= 1 && entry[8] <= static_cast<Byte>(Kind::map))) return;
    column.name = slice(text_, entry);
    column.kind = static_cast<Kind>(entry[8]);
    column.is_optional = entry[9] != 0;
    column.parameter = entry[10];
    column.cells = packed(load32(entry + 32), count, entry[11]);
    column.dictionary = packed(load32(entry + 36), load32(entry + 40), entry[12]);
    if (load32(entry + 28) != none) column.presence = packed(load32(entry + 28), count, 1);
    column.base = load64(entry + 48);
    column.highest = load64(entry + 56);
    column.text = text_;
    column.size_mask = column.parameter < 64 ? (std::uint64_t{1} << column.parameter) - 1 : 0;
    column.assets = &layout_.assets;
    insist(column.parameter <= (column.kind == Kind::integer || column.kind == Kind::unsigned_integer ? 64 : 32) ||
           column.kind == Kind::real);
    if (column.kind == Kind::real && column.parameter != unscaled && insist(column.parameter <= most_decimals))
      column.scale = power_of_ten(column.parameter);
    if ((column.kind == Kind::enumeration || column.kind == Kind::flags) &&
        insist(target < layout_.enumerations.size()))
      column.enumeration = &layout_.enumerations[target];
    if ((column.kind == Kind::record || column.kind == Kind::reference) && insist(target < layout_.shapes.size())) {
      column.target = &layout_.shapes[target];
      const std::uint32_t field = load32(entry + 44);
      insist(column.target->is_table == (column.kind == Kind::reference));
      if (field != none && insist(field < column.target->field_count))
        column.target_field = column.target->fields + field;
    }
    if ((column.kind == Kind::list || column.kind == Kind::map || (column.kind == Kind::asset && child != none)) &&
        insist(child > index)) {
      column.items = claim_columns(child, column.kind == Kind::map ? 2 : 1);
      if (column.kind == Kind::map && is_valid_) column.keys = column.items + 1;
    }
  }

  void check_cells(const Column& column) {
    if (column.kind == Kind::list || column.kind == Kind::map) {
      const std::uint32_t items = rows(column.items->cells.count);
      std::uint64_t end = 0;
      for (std::uint32_t row = 0; row < column.cells.count && insist(column.cell(row) >= end); ++row)
        end = column.cell(row);
      insist(end <= items && (column.keys == nullptr || column.keys->cells.count == items));
    } else if (column.kind == Kind::record) {
      // A nested record lies in one place only, so none can hold itself.
      std::vector<bool>& claimed = claimed_[static_cast<std::size_t>(column.target - layout_.shapes.data())];
      claimed.resize(column.target->rows);
      for (std::uint32_t row = 0; row < column.cells.count && is_valid_; ++row) {
        // Most rows lack most variants.
        if (row % 64 == 0 && column.presence.count != 0 && load64(column.presence.bytes + row / 8) == 0) {
          if (column.cells.count - row <= 64) break;
          row += 63;
          continue;
        }
        if (!column.is_present(row)) continue;
        const std::uint32_t nested = column.record(row);
        if (insist(nested < claimed.size() && !claimed[nested])) claimed[nested] = true;
      }
    }
  }

  Layout& layout_;
  std::string_view text_, data_;
  bool is_valid_ = true;
  std::uint64_t rows_ = 0;
  std::size_t members_ = 0;
  std::vector<bool> owned_;
  std::vector<std::vector<bool>> claimed_;
};

}  // namespace tabard::runtime::format

#endif
