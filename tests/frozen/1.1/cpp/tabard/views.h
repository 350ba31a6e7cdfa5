// Tables, records and values of any bundle, by name. They are small handles that last as long as their Bundle.
// Asking for what is not there gives an empty view or zero, so chains such as
// `table.find("axe")["material"]["hardness"]` need one test at the end.
#ifndef TABARD_VIEWS_H
#define TABARD_VIEWS_H

#include "dice.h"
#include "iterator.h"
#include "lookup.h"

namespace tabard::runtime {

class Record;

class Value {
 public:
  Value() = default;
  Value(const Column* column, std::uint32_t row)
      : column_(column != nullptr && column->is_present(row) ? column : nullptr), row_(row) {}

  // False for an absent value, and for a field that does not exist.
  explicit operator bool() const { return column_ != nullptr; }
  Kind kind() const { return column_ != nullptr ? column_->kind : Kind::none; }
  const Column* column() const { return column_; }

  bool as_bool() const { return as_uint() != 0; }
  // Also an enum's number, and flags' bits.
  std::int64_t as_int() const { return static_cast<std::int64_t>(as_uint()); }
  std::uint64_t as_uint() const {
    if (kind() == Kind::enumeration) return member() != nullptr ? static_cast<std::uint64_t>(member()->value) : 0;
    return is(Kind::boolean) || is(Kind::integer) || is(Kind::unsigned_integer) || is(Kind::flags) ? column_->cell(row_)
                                                                                                   : 0;
  }
  double as_real() const {
    if (is(Kind::real)) return column_->real(row_);
    return is(Kind::unsigned_integer) ? static_cast<double>(as_uint()) : static_cast<double>(as_int());
  }
  // Also an enum's name, dice's notation and an asset's path. A NUL follows it.
  std::string_view as_string() const {
    if (is(Kind::enumeration)) return member() != nullptr ? member()->name : "";
    return is(Kind::string) || is(Kind::dice) || is(Kind::asset) ? column_->string(row_) : "";
  }
  Dice as_dice() const { return is(Kind::dice) ? Dice(as_string()) : Dice(); }
  // The record that it refers to or holds.
  Record as_record() const;
  // An embedded asset's file.
  std::string_view bytes() const { return is(Kind::asset) ? column_->asset_bytes(row_) : std::string_view(); }

  bool has_flag(std::string_view name) const {
    if (!is(Kind::flags)) return false;
    for (const Enumeration::Member& flag : column_->enumeration->members) {
      if (flag.name == name) return flag.value != 0 && (as_int() & flag.value) == flag.value;
    }
    return false;
  }

  // The items of a list, or the values of a map.
  std::size_t size() const { return is(Kind::list) || is(Kind::map) ? column_->last(row_) - column_->first(row_) : 0; }
  Value operator[](std::size_t index) const {
    return index < size() ? Value(column_->items, item_row(index)) : Value();
  }
  Value key(std::size_t index) const { return index < size() ? Value(column_->keys, item_row(index)) : Value(); }
  IndexIterator<Value> begin() const;
  IndexIterator<Value> end() const;
  // A record's field, or a map's value.
  Value operator[](std::string_view name) const;

 private:
  bool is(Kind wanted) const { return kind() == wanted; }
  std::uint32_t item_row(std::size_t index) const { return column_->first(row_) + static_cast<std::uint32_t>(index); }
  const Enumeration::Member* member() const {
    const auto& members = column_->enumeration->members;
    return column_->cell(row_) < members.size() ? &members[static_cast<std::size_t>(column_->cell(row_))] : nullptr;
  }

  const Column* column_ = nullptr;
  std::uint32_t row_ = 0;
};

// A field that was found by name once, for reading many records of its table.
struct Field {
  const Column* column = nullptr;
  explicit operator bool() const { return column != nullptr; }
};

class Record {
 public:
  Record() = default;
  Record(const Shape* shape, std::uint32_t row)
      : shape_(shape != nullptr && row < shape->rows ? shape : nullptr), row_(row) {}

  explicit operator bool() const { return shape_ != nullptr; }
  const Shape* shape() const { return shape_; }
  // Its place in the table, which means nothing in another bundle.
  std::uint32_t row() const { return row_; }
  // So that it can be given to `find`, of this bundle or of another.
  explicit operator KeyPart() const { return {shape_, row_}; }
  Value operator[](std::string_view field) const {
    return shape_ != nullptr ? Value(shape_->find(field), row_) : Value();
  }
  Value operator[](Field field) const { return shape_ != nullptr ? Value(field.column, row_) : Value(); }

 private:
  const Shape* shape_ = nullptr;
  std::uint32_t row_ = 0;
};

class Table {
 public:
  Table() = default;
  explicit Table(const Shape* shape) : shape_(shape) {}

  explicit operator bool() const { return shape_ != nullptr; }
  const Shape* shape() const { return shape_; }
  std::string_view name() const { return shape_ != nullptr ? shape_->name : ""; }
  Field field(std::string_view name) const { return {shape_ != nullptr ? shape_->find(name) : nullptr}; }

  std::size_t size() const { return shape_ != nullptr ? shape_->rows : 0; }
  Record operator[](std::size_t row) const {
    return row < size() ? Record(shape_, static_cast<std::uint32_t>(row)) : Record();
  }
  IndexIterator<Table> begin() const { return {*this, 0}; }
  IndexIterator<Table> end() const { return {*this, size()}; }

  // Takes one argument for each field of the key.
  template <class... Parts>
  Record find(const Parts&... key) const {
    return shape_ != nullptr ? Record(shape_, format::find_key(*shape_, KeyPart(key)...)) : Record();
  }
  // The first record that has this value in a field.
  template <class Part>
  Record find_by(std::string_view field_name, const Part& value) const {
    const Column* column = field(field_name).column;
    return column != nullptr ? Record(shape_, format::find_unique(*shape_, *column, KeyPart(value))) : Record();
  }

 private:
  const Shape* shape_ = nullptr;
};

inline IndexIterator<Value> Value::begin() const { return {*this, 0}; }
inline IndexIterator<Value> Value::end() const { return {*this, size()}; }

inline Record Value::as_record() const {
  return is(Kind::record) || is(Kind::reference) ? Record(column_->target, column_->record(row_)) : Record();
}

inline Value Value::operator[](std::string_view name) const {
  if (!is(Kind::map)) return as_record()[name];
  KeyPart wanted(name);
  if (!format::to_cell(*column_->keys, wanted, 0)) return {};
  for (std::size_t i = 0; i < size(); ++i) {
    if (format::holds_part(*column_->keys, item_row(i), wanted, false)) return (*this)[i];
  }
  return {};
}

}  // namespace tabard::runtime

#endif
