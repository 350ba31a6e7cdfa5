#include "bundle/columns.h"

#include <algorithm>
#include <bit>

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
      for (const Field& field : shape->fields) {
        if (!field.is_bundled(audience)) continue;
        values.fields.push_back(&field);
        add_column(field.name, *field.type, field);
        result_.columns.back().values.reserve(values.records.size());
      }
    }
    for (std::size_t i = 0; i < result_.columns.size(); ++i) add_children(i);
    result_.text.reserve(database.count_records() * 2);
  }

  BundleValues gather() {
    // A nested record joins its pool when it is met, and its fields are added when the pool's turn comes.
    std::vector<std::size_t> done(result_.shapes.size());
    for (bool is_changed = true; is_changed;) {
      is_changed = false;
      for (std::size_t i = 0; i < done.size(); ++i) {
        const ShapeValues& shape = result_.shapes[i];
        for (; done[i] < shape.records.size(); ++done[i], is_changed = true) {
          if (done[i] + 4 < shape.records.size()) prefetch_record(*shape.records[done[i] + 4], *shape.shape);
          const Record& record = *shape.records[done[i]];
          ColumnValues* column = result_.columns.data() + shape.first_column;
          for (const Field* field : shape.fields) add(*column++, record[field->index]);
        }
      }
    }
    pool_texts();
    return std::move(result_);
  }

 private:
  static constexpr std::size_t texts_per_batch = 64;
  // A cell whose text is not in the pool yet.
  struct WaitingText {
    ColumnValues* column;
    std::size_t row;
    const Text* text;
    std::uint64_t hash = 0;
  };
  void add_column(std::string_view name, const Type& type, const Field& field) {
    const std::uint32_t target = type.enumeration != nullptr
                                     ? position_in(result_.visible.enumerations, type.enumeration)
                                 : type.shape != nullptr ? position_in(result_.visible.shapes, type.shape)
                                                         : 0;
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

  // In a batch, the waits for the texts and for the pool's index overlap.
  void pool_texts() {
    for (WaitingText& one : waiting_) one.hash = result_.text.expect(one.text->view());
    for (const WaitingText& one : waiting_) one.column->values[one.row] = result_.text.add(one.text->view(), one.hash);
    waiting_.clear();
  }

  std::uint64_t cell_of(ColumnValues& column, const Value& value) {
    switch (column.kind) {
      case Kind::real: return std::bit_cast<std::uint64_t>(value.as_real() + 0.0);
      case Kind::string:
      case Kind::dice:
      case Kind::asset:
        if (waiting_.size() == texts_per_batch) pool_texts();
        prefetch(value.text);
        waiting_.push_back({&column, column.values.size(), value.text});
        return 0;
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
      default: return static_cast<std::uint64_t>(value.integer);
    }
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
  std::vector<WaitingText> waiting_;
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
    case TypeKind::list: return Kind::list;
    case TypeKind::map: return Kind::map;
    default: return Kind::boolean;
  }
}

std::uint32_t ShapeValues::position_of(const Field* field) const { return position_in(fields, field); }

BundleValues gather_columns(const Database& database, const std::string& audience, bool embeds_assets) {
  return Gatherer(database, audience, embeds_assets).gather();
}

}  // namespace tabard
