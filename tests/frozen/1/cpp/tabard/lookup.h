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
  enum class Form : std::uint8_t { null, number, text, cell };

  KeyPart() = default;
  KeyPart(std::nullptr_t) {}
  KeyPart(std::string_view value) : form(Form::text), text(value) {}
  KeyPart(const char* value) : KeyPart(std::string_view(value)) {}
  KeyPart(const std::string& value) : KeyPart(std::string_view(value)) {}
  template <class Number, std::enable_if_t<std::is_integral_v<Number>, int> = 0>
  KeyPart(Number value) : form(Form::number), number(static_cast<std::uint64_t>(value)) {}

  Form form = Form::null;
  std::uint64_t number = 0;
  std::string_view text;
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

// Turns what the caller gave into what the column stores. False if no cell could be that.
inline bool to_cell(const Column& column, KeyPart& part, int depth) {
  if (part.form == KeyPart::Form::null || part.form == KeyPart::Form::cell) return true;
  const bool is_text = part.form == KeyPart::Form::text;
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
  } else if (column.target_field == nullptr) {
    found = find_row(*column.target, &part, 1, depth + 1);
  } else if (to_cell(*column.target_field, part, depth + 1)) {
    for (std::uint32_t row = 0; row < column.target->rows && found == none; ++row) {
      if (holds_part(*column.target_field, row, part, column.target->ignores_case)) found = row;
    }
  }
  part = KeyPart(found);
  return found != none;
}

inline std::uint64_t hash_part(std::uint64_t hash, const KeyPart& part, bool ignores_case) {
  return part.form == KeyPart::Form::text ? hash_key_text(hash, part.text, ignores_case) : hash_word(hash, part.number);
}

// The first row among those of this hash for which `is_it(row)` holds, or `none`.
template <class Test>
TABARD_INLINE std::uint32_t search_index(const Shape& table, std::uint64_t hash, Test is_it) {
  const std::uint32_t slots = table.index.count;
  for (std::uint32_t slot = first_slot(hash, slots), tried = 0; tried < slots;
       ++tried, slot = slot + 1 < slots ? slot + 1 : 0) {
    const std::uint64_t entry = table.index.unchecked(slot);
    const std::uint64_t row = (entry >> tag_bits) - 1;
    if (row >= table.rows) break;
    if (((entry ^ hash) & tag_mask) == 0 && is_it(static_cast<std::uint32_t>(row)))
      return static_cast<std::uint32_t>(row);
  }
  return none;
}

// The row, or `none`.
inline std::uint32_t find_row(const Shape& table, KeyPart* parts, std::size_t count, int depth) {
  if (count != table.key.size()) return none;
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (!to_cell(*table.key[i], parts[i], depth)) return none;
    hash = hash_part(hash, parts[i], table.ignores_case);
  }
  return search_index(table, hash, [&](std::uint32_t row) {
    std::size_t same = 0;
    while (same < count && holds_part(*table.key[same], row, parts[same], table.ignores_case)) ++same;
    return same == count;
  });
}

// As `find_row`, with a short way for the commonest key: one string, in its own case.
template <class... Parts>
TABARD_INLINE std::uint32_t find_key(const Shape& table, const Parts&... key) {
  std::array<KeyPart, sizeof...(Parts)> parts{key...};
  if constexpr (sizeof...(Parts) == 1) {
    const Column* column = table.key.size() == 1 ? table.key[0] : nullptr;
    if (parts[0].form == KeyPart::Form::text && column != nullptr && column->kind == Kind::string &&
        !table.ignores_case) {
      const std::string_view text = parts[0].text;
      return search_index(table, hash_key_text(0, text, false),
                          [&](std::uint32_t row) { return column->string(row) == text; });
    }
  }
  return find_row(table, parts.data(), parts.size());
}

}  // namespace format
}  // namespace tabard::runtime

#endif
