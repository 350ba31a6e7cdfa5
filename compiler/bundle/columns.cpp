#include "bundle/columns.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/invariant.h"
#include "base/parallel.h"
#include "base/paths.h"

namespace tabard {
namespace {

using runtime::Kind;

template <class Items, class Item>
std::uint32_t position_in(const Items& items, const Item& item) {
  return static_cast<std::uint32_t>(std::ranges::find(items, item) - items.begin());
}

class Gatherer {
 public:
  Gatherer(const Database& database, const std::string& audience, bool embeds_assets)
      : database_(database), embeds_assets_(embeds_assets) {
    result_.visible = visible_to(database.schema, audience);
    result_.text.add("");
    for (const Shape* shape : result_.visible.shapes) {
      ShapeValues& values =
          result_.shapes.emplace_back(ShapeValues{shape, static_cast<std::uint32_t>(result_.columns.size())});
      if (shape->table != nullptr)
        values.records.assign(database[*shape->table].records.begin(), database[*shape->table].records.end());
      for (const Field* field : shape->all_fields()) {
        if (!field->is_bundled(audience)) continue;
        values.fields.push_back(field);
        add_column(field->name, *field->type, *field);
        if (!field->is_variant()) result_.columns.back().values.reserve(values.records.size());
      }
    }
    for (std::size_t i = 0; i < result_.columns.size(); ++i) add_children(i);
  }

  BundleValues gather(unsigned jobs) {
    std::vector<Stretch> stretches;
    for (const ShapeValues& shape : result_.shapes) {
      for (std::size_t row = 0; shape.shape->table != nullptr && row < shape.records.size(); row += Stretch::rows)
        stretches.push_back({&shape, row});
    }
    parallel_for(result_.columns.size(), jobs, [&](std::size_t i, unsigned /*worker*/) {
      ColumnValues& column = result_.columns[i];
      if (stands_alone(column)) column.values.resize(database_[*column.field->owner->table].records.size());
    });
    parallel_for(stretches.size() + 1, jobs, [&](std::size_t task, unsigned /*worker*/) {
      if (task == 0) return gather_in_order();
      fill(stretches[task - 1]);
    });
    for (const Stretch& stretch : stretches) {
      for (const auto& [column, row] : stretch.absent) result_.columns[column].absent.push_back(row);
    }
    std::size_t texts = 0;
    for (const ColumnValues& column : result_.columns) texts += holds_text(column.kind) ? column.values.size() : 0;
    result_.text.reserve(texts);
    for (ColumnValues& column : result_.columns) {
      if (holds_text(column.kind)) pool_texts(column.values);
    }
    return std::move(result_);
  }

 private:
  // Some of a table's rows, for one task.
  struct Stretch {
    static constexpr std::size_t rows = 4096;
    const ShapeValues* shape;
    std::size_t first_row;
    // Each a column and a row.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> absent;
  };

  // A table's plain values add to no other column, so they wait for nothing else.
  bool stands_alone(const ColumnValues& column) const {
    return column.field->owner->table != nullptr && column.type == column.field->type && column.kind != Kind::record &&
           !column.type->is_collection() && !(column.kind == Kind::asset && embeds_assets_);
  }

  void fill(Stretch& stretch) {
    const ShapeValues& shape = *stretch.shape;
    std::vector<std::pair<std::uint32_t, std::size_t>> cells;
    for (std::uint32_t i = 0; i < shape.fields.size(); ++i) {
      if (stands_alone(result_.columns[shape.first_column + i]))
        cells.emplace_back(shape.first_column + i, shape.fields[i]->index);
    }
    const std::size_t end = std::min(stretch.first_row + Stretch::rows, shape.records.size());
    for (std::size_t row = stretch.first_row; row < end; ++row) {
      if (row + 8 < end) prefetch_record(*shape.records[row + 8], *shape.shape);
      for (const auto& [number, index] : cells) {
        ColumnValues& column = result_.columns[number];
        if (const Value& value = (*shape.records[row])[index]; value.is_present()) {
          column.values[row] = cell_of(column, value);
        } else {
          stretch.absent.emplace_back(number, static_cast<std::uint32_t>(row));
        }
      }
    }
  }

  // The other fields. Returns the number of records, which adding them may have raised.
  std::size_t add_records(const ShapeValues& shape, std::size_t row) {
    std::vector<std::pair<ColumnValues*, std::size_t>> cells;
    for (std::size_t i = 0; i < shape.fields.size(); ++i) {
      ColumnValues& column = result_.columns[shape.first_column + i];
      if (!stands_alone(column) && !column.field->is_variant()) cells.emplace_back(&column, shape.fields[i]->index);
    }
    for (; row < shape.records.size() && !cells.empty(); ++row) {
      if (row + 8 < shape.records.size()) {
        for (const auto& [column, index] : cells) prefetch(&(*shape.records[row + 8])[index]);
      }
      const Record& record = *shape.records[row];
      for (const auto& [column, index] : cells) add(*column, record[index]);
    }
    return shape.records.size();
  }

  // The variants' columns are the shape's last.
  void add_variants(ShapeValues& shape) {
    const std::size_t first = shape.first_column + shape.fields.size() - shape.shape->variants.size();
    for (std::size_t row = shape.variant_rows.size(); row < shape.records.size(); ++row) {
      const Record& record = *shape.records[row];
      const Field* variant = variant_of(record);
      shape.variant_rows.push_back(0);
      if (variant == nullptr) continue;
      ColumnValues& column = result_.columns[first + variant->member];
      column.present.push_back(static_cast<std::uint32_t>(row));
      shape.variant_rows.back() = cell_of(column, last_cell(record));
    }
  }

  // A nested record joins its pool when it is met, and its fields are added when the pool's turn comes.
  void gather_in_order() {
    std::vector<std::size_t> done(result_.shapes.size());
    for (bool is_changed = true; is_changed;) {
      is_changed = false;
      for (std::size_t i = 0; i < done.size(); ++i) {
        if (done[i] == result_.shapes[i].records.size()) continue;
        done[i] = add_records(result_.shapes[i], done[i]);
        if (result_.shapes[i].shape->by != nullptr) add_variants(result_.shapes[i]);
        is_changed = true;
      }
    }
  }

  void add_column(std::string_view name, const Type& type, const Field& field) {
    std::uint32_t target = 0;
    if (type.shape != nullptr) target = position_in(result_.visible.shapes, type.shape);
    if (type.enumeration != nullptr) target = position_in(result_.visible.enumerations, type.enumeration);
    result_.columns.push_back({name, &type, &field, kind_in_bundle(type), target});
  }

  void add_children(std::size_t index) {
    static const Type asset_number{TypeKind::integer, true, 32, true};
    const Type& type = *result_.columns[index].type;
    const Field& field = *result_.columns[index].field;
    if (!type.is_collection() && !(type.is(TypeKind::asset) && embeds_assets_)) return;
    result_.columns[index].child = static_cast<std::uint32_t>(result_.columns.size());
    add_column("", type.is_collection() ? *type.element : asset_number, field);
    if (type.is(TypeKind::map)) add_column("", *type.key, field);
  }

  Value asset_number(const Value& path, const Field& field) {
    const auto file =
        path.is_present() ? database_.assets.find(resolve_path(field.root, path.view())) : database_.assets.end();
    if (file == database_.assets.end()) return Value::of(ValueKind::null);
    const auto [entry, is_new] = asset_numbers_.emplace(file->second, result_.asset_files.size());
    if (is_new) result_.asset_files.push_back(file->second);
    return Value::of_integer(static_cast<std::int64_t>(entry->second));
  }

  // On entry each cell holds its text's address, or 0. Pooled column by column, a table's keys lie close together for
  // lookups. In a batch, the waits for the texts and for the pool's index overlap.
  void pool_texts(std::span<std::uint64_t> cells) {
    const auto text_in = [](std::uint64_t cell) {
      return std::bit_cast<const Text*>(static_cast<std::uintptr_t>(cell));
    };
    std::array<std::uint64_t, 32> hashes{};
    while (!cells.empty()) {
      const std::span<std::uint64_t> batch = cells.first(std::min(cells.size(), hashes.size()));
      cells = cells.subspan(batch.size());
      for (const std::uint64_t next : cells.first(std::min(cells.size(), hashes.size()))) prefetch(text_in(next));
      for (std::size_t i = 0; i < batch.size(); ++i) {
        if (batch[i] != 0) hashes[i] = result_.text.prefetch_for(text_in(batch[i])->view());
      }
      for (std::size_t i = 0; i < batch.size(); ++i) {
        if (batch[i] != 0) batch[i] = result_.text.add(text_in(batch[i])->view(), hashes[i]);
      }
    }
  }

  std::uint64_t cell_of(const ColumnValues& column, const Value& value) {
    switch (column.kind) {
      case Kind::real: return std::bit_cast<std::uint64_t>(value.as_real() + 0.0);
      case Kind::string:
      case Kind::dice:
      case Kind::asset: return std::bit_cast<std::uintptr_t>(value.text);
      case Kind::enumeration:
        return static_cast<std::uint64_t>(column.type->enumeration->find(value.integer) -
                                          column.type->enumeration->members.data());
      case Kind::reference: return value.record->row;
      case Kind::record:
        result_.shapes[column.target].records.push_back(value.record);
        return result_.shapes[column.target].records.size() - 1;
      case Kind::list:
      case Kind::map:
        for (std::size_t i = 0; i < value.list->size; ++i)
          add(result_.columns[column.child + (column.kind == Kind::map && i % 2 == 0 ? 1 : 0)], value.items()[i]);
        return result_.columns[column.child].values.size();
      case Kind::boolean:
      case Kind::integer:
      case Kind::unsigned_integer:
      case Kind::flags: return static_cast<std::uint64_t>(value.integer);
      case Kind::none: break;
    }
    stop_on_bug("a column has a kind");
  }

  void add(ColumnValues& column, const Value& value) {
    if (column.kind == Kind::asset && embeds_assets_)
      add(result_.columns[column.child], asset_number(value, *column.field));
    if (value.is_present()) return column.values.push_back(cell_of(column, value));
    column.absent.push_back(static_cast<std::uint32_t>(column.values.size()));
    column.values.push_back(column.type->is_collection() ? result_.columns[column.child].values.size() : 0);
  }

  const Database& database_;
  bool embeds_assets_;
  BundleValues result_;

  std::map<std::string, std::size_t> asset_numbers_;
};

}  // namespace

Kind kind_in_bundle(const Type& type) {
  switch (type.kind) {
    case TypeKind::integer: return type.is_unsigned ? Kind::unsigned_integer : Kind::integer;
    case TypeKind::real: return Kind::real;
    case TypeKind::string: return Kind::string;
    case TypeKind::dice: return Kind::dice;
    case TypeKind::asset: return Kind::asset;
    case TypeKind::enumeration: return Kind::enumeration;
    case TypeKind::flags: return Kind::flags;
    case TypeKind::record:
    case TypeKind::reference: return type.is_nested_record() ? Kind::record : Kind::reference;
    case TypeKind::either: return Kind::record;
    case TypeKind::list: return Kind::list;
    case TypeKind::map: return Kind::map;
    case TypeKind::boolean: return Kind::boolean;
    case TypeKind::null:
    case TypeKind::coin:
    case TypeKind::error: break;
  }
  stop_on_bug("only what has a kind is bundled");
}

bool finds_records(const Field& field) {
  const Type& type = *field.type;
  return field.unique && field.owner->table != nullptr && field.owner->table->single_key() != &field &&
         (type.is(TypeKind::string) || type.is(TypeKind::integer) || type.is(TypeKind::enumeration) ||
          type.is(TypeKind::reference));
}

std::uint32_t ShapeValues::position_of(const Field* field) const { return position_in(fields, field); }

BundleValues gather_columns(const Database& database, const std::string& audience, bool embeds_assets, unsigned jobs) {
  return Gatherer(database, audience, embeds_assets).gather(jobs);
}

}  // namespace tabard
