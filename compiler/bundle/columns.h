// Turns the database's records into the bundle's columns of integers, and its text into one pool.
#pragma once

#include <map>

#include "bundle/text_pool.h"
#include "database/database.h"
#include "schema/audiences.h"
#include "tabard/format.h"

namespace tabard {

runtime::Kind kind_in_bundle(const Type& type);
// A game can find a table's record by it, though it is not the key.
bool finds_records(const Field& field);
inline bool holds_text(runtime::Kind kind) {
  return kind == runtime::Kind::string || kind == runtime::Kind::dice || kind == runtime::Kind::asset;
}

// Threads fill neighbouring ones, so each has its cache lines to itself.
struct alignas(64) ColumnValues {
  std::string_view name;
  const Type* type;
  const Field* field;
  runtime::Kind kind;
  // Positions among the bundle's enumerations or shapes, and among its columns.
  std::uint32_t target = 0, child = runtime::format::none;
  std::vector<std::uint64_t> values;
  std::vector<std::uint32_t> absent;
  // A variant's column has neither of those, but the rows that are of this variant.
  std::vector<std::uint32_t> present;
};

struct ShapeValues {
  const Shape* shape;
  std::uint32_t first_column = 0;
  std::vector<const Field*> fields;
  std::vector<const Record*> records;
  // For each record, its row among those of its variant. These are the cells of all the variants' columns.
  std::vector<std::uint64_t> variant_rows;

  std::uint32_t position_of(const Field* field) const;
};

struct BundleValues {
  Visible visible;
  std::vector<ShapeValues> shapes;
  std::vector<ColumnValues> columns;
  alignas(64) TextPool text;
  // The files of the embedded assets, in the order of their numbers.
  std::vector<std::string> asset_files;
};

// The database holds no unknown value.
BundleValues gather_columns(const Database& database, const std::string& audience, bool embeds_assets, unsigned jobs);

}  // namespace tabard
