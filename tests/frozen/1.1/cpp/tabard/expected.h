// The schema that code was generated from.
#ifndef TABARD_EXPECTED_H
#define TABARD_EXPECTED_H

#include "format.h"

namespace tabard::runtime {

// Generated code describes its schema with arrays of these.
struct ExpectedColumn {
  std::string_view name;
  Kind kind;
  // It is optional, or has a default.
  bool may_lack;
  std::uint8_t bits;
  // An enumeration's or a shape's number; for a list or a map, the column of its values, which its keys' follows.
  std::uint32_t target;
  // Of a default that is a reference, a record or a list with items: its number among the literals, from 1.
  std::uint32_t literal = 0;
};

struct ExpectedShape {
  std::string_view name;
  bool is_table, is_optional;
  // The names of its key's fields, each followed by a comma.
  std::string_view key;
  std::uint32_t first_column, column_count;
};

struct ExpectedMember {
  std::uint32_t enumeration;
  std::string_view name;
  std::int64_t value;
};

// A value in a default. Its parts are a list's items, a map's values and keys in turn, a record's fields, or a
// reference's key.
struct ExpectedLiteral {
  bool is_present;
  std::uint64_t cell;
  // A string, an enum's member, or the unique field that a reference goes by.
  std::string_view text;
  std::uint32_t first_part, part_count;
};

struct ExpectedSchema {
  const ExpectedShape* shapes;
  const ExpectedColumn* columns;
  const ExpectedMember* members;
  const ExpectedLiteral* literals;
  std::size_t shape_count, column_count, member_count;
};

}  // namespace tabard::runtime

#endif
