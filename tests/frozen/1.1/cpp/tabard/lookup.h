// Finds a record by its key, in constant time.
#ifndef TABARD_LOOKUP_H
#define TABARD_LOOKUP_H

#include <array>
#include <string>
#include <type_traits>

#include "layout.h"

namespace tabard::runtime {

// One field of a key: text, a number, or nullptr for an optional field that is absent. An enum is its name or its
// number, and a reference is its target's key.
struct KeyPart {
  enum class Form : std::uint8_t { null, number, text, cell, record };

  KeyPart() = default;
  KeyPart(std::nullptr_t) {}
  KeyPart(std::string_view value) : form(Form::text), text(value) {}
  KeyPart(const char* value) : KeyPart(std::string_view(value)) {}
  KeyPart(const std::string& value) : KeyPart(std::string_view(value)) {}
  template <class Number, std::enable_if_t<std::is_integral_v<Number>, int> = 0>
  KeyPart(Number value) : form(Form::number), number(static_cast<std::uint64_t>(value)) {}
  // A record of this bundle, or of another.
  KeyPart(const Shape* its_table, std::uint32_t row) : form(Form::record), number(row), table(its_table) {}

  Form form = Form::null;
  std::uint64_t number = 0;
  std::string_view text;
  const Shape* table = nullptr;
};

namespace format {

inline bool same_text(std::string_view a, std::string_view b, bool ignores_case) {
  if (!ignores_case || a.size() != b.size()) return a == b;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (fold(a[i]) != fold(b[i])) return false;
  }
  return true;
}

inline bool holds_part(const Column& column, std::uint32_t row, const KeyPart& part, bool ignores_case) {
  if (!column.is_present(row) || part.form == KeyPart::Form::null)
    return !column.is_present(row) && part.form == KeyPart::Form::null;
  return part.form == KeyPart::Form::text ? same_text(column.string(row), part.text, ignores_case)
                                          : column.cell(row) == part.number;
}

inline std::uint32_t find_row(const Shape& table, KeyPart* parts, std::size_t count, int depth = 0);
inline std::uint32_t find_unique(const Shape& table, const Column& field, KeyPart part, int depth = 0);

// As any bundle would understand it.
inline KeyPart part_at(const Column& column, std::uint32_t row) {
  if (!column.is_present(row)) return nullptr;
  if (column.kind == Kind::string) return column.string(row);
  if (column.kind == Kind::reference) return {column.target, column.record(row)};
  if (column.kind != Kind::enumeration) return column.cell(row);
  const auto& members = column.enumeration->members;
  return column.cell(row) < members.size() ? members[static_cast<std::size_t>(column.cell(row))].name : "";
}

// The row of `table` that a record has. One of another bundle is found by its key, or, in a table without one, by the
// unique field `by`.
inline std::uint32_t find_record(const Shape& table, const KeyPart& record, const Column* by = nullptr, int depth = 0) {
  const Shape* own = record.table;
  if (own == nullptr || record.number >= own->rows || own->name != table.name || !own->is_table) return none;
  const auto row = static_cast<std::uint32_t>(record.number);
  if (own == &table) return row;
  if (table.key.empty()) {
    const Column* field = by != nullptr ? own->find(by->name) : nullptr;
    return field != nullptr ? find_unique(table, *by, part_at(*field, row), depth + 1) : none;
  }
  std::array<KeyPart, 16> parts;
  if (table.key.size() > parts.size()) return none;
  for (std::size_t i = 0; i < table.key.size(); ++i) {
    const Column* field = own->find(table.key[i]->name);
    if (field == nullptr) return none;
    parts[i] = part_at(*field, row);
  }
  return find_row(table, parts.data(), table.key.size(), depth + 1);
}

// Turns what the caller gave into what the column stores. False if no cell could be that.
inline bool to_cell(const Column& column, KeyPart& part, int depth) {
  if (part.form == KeyPart::Form::null || part.form == KeyPart::Form::cell) return true;
  const bool is_text = part.form == KeyPart::Form::text;
  if (part.form == KeyPart::Form::record && column.kind != Kind::reference) return false;
  std::uint32_t found = none;
  if (column.kind == Kind::enumeration) {
    const auto& members = column.enumeration->members;
    for (std::size_t i = members.size(); i-- > 0;) {
      const bool is_it = is_text ? same_text(members[i].name, part.text, true)
                                 : static_cast<std::uint64_t>(members[i].value) == part.number;
      if (is_it) found = static_cast<std::uint32_t>(i);
    }
  } else if (column.kind != Kind::reference) {
    return is_text == (column.kind == Kind::string);
  } else if (depth > 32) {
    return false;
  } else if (part.form == KeyPart::Form::record) {
    found = find_record(*column.target, part, column.target_field, depth);
  } else if (column.target_field == nullptr) {
    found = find_row(*column.target, &part, 1, depth + 1);
  } else {
    found = find_unique(*column.target, *column.target_field, part, depth + 1);
  }
  part = KeyPart(found);
  return found != none;
}

inline std::uint64_t hash_part(std::uint64_t hash, const KeyPart& part, bool ignores_case) {
  return part.form == KeyPart::Form::text ? hash_key_text(hash, part.text, ignores_case) : hash_word(hash, part.number);
}

// The first row among those of this hash for which `is_it(row)` holds, or `none`.
template <class Test>
TABARD_INLINE std::uint32_t search_index(const Shape& table, const Packed& index, std::uint64_t hash, Test is_it) {
  const std::uint32_t slots = index.count;
  for (std::uint32_t slot = first_slot(hash, slots), tried = 0; tried < slots;
       ++tried, slot = slot + 1 < slots ? slot + 1 : 0) {
    const std::uint64_t entry = index.unchecked(slot);
    const std::uint64_t row = (entry >> tag_bits) - 1;
    if (row >= table.rows) break;
    if (((entry ^ hash) & tag_mask) == 0 && is_it(static_cast<std::uint32_t>(row)))
      return static_cast<std::uint32_t>(row);
  }
  return none;
}

// The row, or `none`.
inline std::uint32_t find_row(const Shape& table, KeyPart* parts, std::size_t count, int depth) {
  if (count != table.key.size() || count == 0) return none;
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (!to_cell(*table.key[i], parts[i], depth)) return none;
    hash = hash_part(hash, parts[i], table.ignores_case);
  }
  return search_index(table, table.index, hash, [&](std::uint32_t row) {
    std::size_t same = 0;
    while (same < count && holds_part(*table.key[same], row, parts[same], table.ignores_case)) ++same;
    return same == count;
  });
}

// The first row that has this value, or `none`. No row has an absent one.
inline std::uint32_t find_unique(const Shape& table, const Column& field, KeyPart part, int depth) {
  if (part.form == KeyPart::Form::null || !to_cell(field, part, depth)) return none;
  const auto is_it = [&](std::uint32_t row) { return holds_part(field, row, part, table.ignores_case); };
  const Packed& index = table.key.size() == 1 && table.key[0] == &field ? table.index : field.index;
  if (index.count != 0) return search_index(table, index, hash_part(0, part, table.ignores_case), is_it);
  for (std::uint32_t row = 0; row < table.rows; ++row) {
    if (is_it(row)) return row;
  }
  return none;
}

// Whether a value is, or holds at any depth, a reference to this row of `table`.
inline bool refers_to(const Column& column, std::uint32_t row, const Shape* table, std::uint32_t target,
                      int depth = 0) {
  if ((column.target == nullptr && column.kind != Kind::list && column.kind != Kind::map) || !column.is_present(row) ||
      depth > 1000)
    return false;
  if (column.kind == Kind::reference) return column.target == table && column.record(row) == target;
  if (column.kind == Kind::record) {
    for (const Column& field : *column.target) {
      if (refers_to(field, column.record(row), table, target, depth + 1)) return true;
    }
    return false;
  }
  for (std::uint32_t item = column.first(row); item < column.last(row); ++item) {
    if (refers_to(*column.items, item, table, target, depth + 1) ||
        (column.keys != nullptr && refers_to(*column.keys, item, table, target, depth + 1)))
      return true;
  }
  return false;
}

// As `find_row`, with a short way for the commonest key: one string, in its own case.
template <class... Parts>
TABARD_INLINE std::uint32_t find_key(const Shape& table, const Parts&... key) {
  std::array<KeyPart, sizeof...(Parts)> parts{key...};
  if constexpr (sizeof...(Parts) == 1) {
    if (parts[0].table != nullptr && parts[0].table->name == table.name) return find_record(table, parts[0]);
    const Column* column = table.key.size() == 1 ? table.key[0] : nullptr;
    if (parts[0].form == KeyPart::Form::text && column != nullptr && column->kind == Kind::string &&
        !table.ignores_case) {
      const std::string_view text = parts[0].text;
      return search_index(table, table.index, hash_key_text(0, text, false),
                          [&](std::uint32_t row) { return column->string(row) == text; });
    }
  }
  return find_row(table, parts.data(), parts.size());
}

}  // namespace format
}  // namespace tabard::runtime

#endif
