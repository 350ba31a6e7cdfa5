// Makes a column of a default that is a reference, a record or a list, so that it reads as a bundle's own values do.
#ifndef TABARD_DEFAULTS_H
#define TABARD_DEFAULTS_H

#include <list>

#include "expected.h"
#include "lookup.h"

namespace tabard::runtime {

class DefaultColumns {
 public:
  // It has one row. Null if the default refers to a record that the bundle lacks.
  const Column* make(const ExpectedSchema& schema, std::uint32_t number, const Layout& layout) {
    Column* column = columns_.emplace_back(1).data();
    const Values value{schema.literals + schema.columns[number].literal - 1};
    return fill(*column, number, value, {schema, layout}) ? column : nullptr;
  }

 private:
  using Values = std::vector<const ExpectedLiteral*>;
  struct Sources {
    const ExpectedSchema& schema;
    const Layout& layout;
  };

  // Every `step`th part of each, from the `first`.
  static Values parts_of(const Values& values, std::uint32_t first, std::uint32_t step, const Sources& from) {
    Values parts;
    for (const ExpectedLiteral* value : values) {
      for (std::uint32_t i = first; i < value->part_count; i += step)
        parts.push_back(from.schema.literals + value->first_part + i);
    }
    return parts;
  }

  Packed pack(const std::vector<std::uint64_t>& numbers) {
    std::string& bytes = texts_.emplace_back();
    for (const std::uint64_t number : numbers) {
      for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(number >> shift);
    }
    return {reinterpret_cast<const format::Byte*>(bytes.data()), ~std::uint64_t{0},
            static_cast<std::uint32_t>(numbers.size()), 64};
  }

  // False if it leads to no record.
  static bool find_cell(Column& column, const ExpectedLiteral& value, const Sources& from, std::uint64_t& cell) {
    KeyPart part = value.text;
    if (column.kind == Kind::reference) {
      if (column.target == nullptr) return false;
      column.target_field = column.target->find(value.text);
      const ExpectedLiteral& key = from.schema.literals[value.first_part];
      part = key.text.data() != nullptr ? KeyPart(key.text) : KeyPart(key.cell);
      if (!value.text.empty() && column.target_field == nullptr) return false;
    }
    const bool is_found = format::to_cell(column, part, 0);
    cell = part.number;
    return is_found;
  }

  void describe(Column& column, const ExpectedColumn& expected, const Sources& from) {
    static const std::vector<std::string_view> no_assets;
    column.kind = expected.kind;
    column.parameter = expected.kind == Kind::real ? format::unscaled : std::uint8_t{32};
    column.size_mask = format::none;
    column.assets = &no_assets;
    if (expected.kind == Kind::enumeration || expected.kind == Kind::flags) {
      Enumeration& enumeration = enumerations_.emplace_back();
      for (std::size_t i = 0; i < from.schema.member_count; ++i) {
        const ExpectedMember& member = from.schema.members[i];
        if (member.enumeration == expected.target) enumeration.members.push_back({member.name, member.value});
      }
      column.enumeration = &enumeration;
    }
    for (const Shape& shape : from.layout.shapes) {
      if (expected.kind == Kind::reference && shape.is_table && shape.name == from.schema.shapes[expected.target].name)
        column.target = &shape;
    }
  }

  bool fill(Column& column, std::uint32_t number, const Values& values, const Sources& from) {
    const Kind kind = from.schema.columns[number].kind;
    describe(column, from.schema.columns[number], from);
    std::string& text = texts_.emplace_back();
    std::vector<std::uint64_t> cells;
    std::vector<std::uint64_t> presence;
    std::uint64_t rows = 0;
    for (const ExpectedLiteral* value : values) {
      std::uint64_t cell = value->cell;
      if (kind == Kind::string || kind == Kind::dice || kind == Kind::asset) {
        cell = std::uint64_t{text.size()} << 32 | value->text.size();
        text.append(value->text).push_back('\0');
      } else if (kind == Kind::list || kind == Kind::map) {
        cell = rows += value->part_count / (kind == Kind::map ? 2U : 1U);
      } else if (kind == Kind::record && value->is_present) {
        cell = rows++;
      } else if ((kind == Kind::enumeration || kind == Kind::reference) && value->is_present) {
        if (!find_cell(column, *value, from, cell)) return false;
      }
      cells.push_back(cell);
      presence.push_back(value->is_present ? 1 : 0);
    }
    column.text = text;
    column.cells = pack(cells);
    column.presence = pack(presence);
    return fill_parts(column, from.schema.columns[number].target, values, static_cast<std::uint32_t>(rows), from);
  }

  bool fill_parts(Column& column, std::uint32_t target, const Values& values, std::uint32_t rows, const Sources& from) {
    if (column.kind == Kind::list || column.kind == Kind::map) {
      Column* items = columns_.emplace_back(2).data();
      column.items = items;
      if (column.kind == Kind::list) return fill(*items, target, parts_of(values, 0, 1, from), from);
      column.keys = items + 1;
      return fill(items[0], target, parts_of(values, 0, 2, from), from) &&
             fill(items[1], target + 1, parts_of(values, 1, 2, from), from);
    }
    if (column.kind != Kind::record) return true;
    // A pool without rows has no columns, which is where a type that holds itself ends.
    const ExpectedShape& expected = from.schema.shapes[target];
    Shape& pool = shapes_.emplace_back();
    pool.rows = rows;
    pool.field_count = rows > 0 ? expected.column_count : 0;
    Column* fields = columns_.emplace_back(pool.field_count).data();
    pool.fields = fields;
    column.target = &pool;
    for (std::uint32_t i = 0; i < pool.field_count; ++i) {
      if (!fill(fields[i], expected.first_column + i, parts_of(values, i, pool.field_count, from), from)) return false;
    }
    return true;
  }

  std::list<std::vector<Column>> columns_;
  std::list<Shape> shapes_;
  std::list<Enumeration> enumerations_;
  std::list<std::string> texts_;
};

}  // namespace tabard::runtime

#endif
