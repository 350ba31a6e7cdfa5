// The tables of generated code: finding records by key, by a unique field, and by what they refer to.
#ifndef TABARD_TYPED_H
#define TABARD_TYPED_H

#include "records.h"

namespace tabard::runtime {

// The records of one table that refer to a record, each once. It goes through the table as it is iterated.
template <class T>
class Referrers {
 public:
  Referrers() = default;
  // `field` is null for any.
  Referrers(const BoundShape* bound, const Column* field, const Shape* table, std::uint32_t target)
      : bound_(target != format::none ? bound : nullptr), field_(field), table_(table), target_(target) {}

  class Iterator;
  Iterator begin() const { return {*this, next(0)}; }
  Iterator end() const { return {*this, rows()}; }
  bool empty() const { return next(0) == rows(); }
  std::size_t size() const { return static_cast<std::size_t>(std::distance(begin(), end())); }

 private:
  std::uint32_t rows() const { return bound_ != nullptr ? bound_->rows : 0; }
  std::uint32_t next(std::uint32_t row) const {
    const auto refers = [&](const Column& field) { return format::refers_to(field, row, table_, target_); };
    for (; row < rows(); ++row) {
      if (field_ != nullptr ? refers(*field_) : std::any_of(bound_->shape->begin(), bound_->shape->end(), refers))
        break;
    }
    return row;
  }

  const BoundShape* bound_ = nullptr;
  const Column* field_ = nullptr;
  const Shape* table_ = nullptr;
  std::uint32_t target_ = format::none;
};

template <class T>
class Referrers<T>::Iterator {
 public:
  using iterator_category = std::forward_iterator_tag;
  using value_type = T;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = T;

  Iterator() = default;
  Iterator(Referrers all, std::uint32_t row) : all_(all), row_(row) {}
  T operator*() const { return T(all_.bound_, row_); }
  Iterator& operator++() {
    row_ = all_.next(row_ + 1);
    return *this;
  }
  Iterator operator++(int) { return {all_, std::exchange(row_, all_.next(row_ + 1))}; }
  bool operator==(const Iterator& other) const { return row_ == other.row_; }
  bool operator!=(const Iterator& other) const { return row_ != other.row_; }

 private:
  Referrers all_;
  std::uint32_t row_ = 0;
};

template <class T>
class TableView {
 public:
  TableView() = default;
  explicit TableView(const BoundShape* bound) : bound_(bound) {}

  std::size_t size() const { return bound_ != nullptr ? bound_->rows : 0; }
  bool empty() const { return size() == 0; }
  T operator[](std::size_t row) const { return row < size() ? T(bound_, static_cast<std::uint32_t>(row)) : T(); }
  IndexIterator<TableView> begin() const { return {*this, 0}; }
  IndexIterator<TableView> end() const { return {*this, size()}; }

  // Takes one argument for each field of the key, or one of the table's own records from another bundle. For a
  // reference, that is the record or its key. A table that ignores case does so for ASCII letters.
  template <class... Parts>
  std::optional<T> find(const Parts&... key) const {
    return at(empty() ? format::none : format::find_key(*bound_->shape, key_part(key)...));
  }

  // Those that refer to the record in any field.
  Referrers<T> referrers(const RecordView& record) const { return referrers_in(nullptr, record); }

 protected:
  std::optional<T> find_by(std::size_t field, const KeyPart& value) const {
    const Column* column = empty() ? nullptr : bound_->fields[field].column;
    return at(column != nullptr ? format::find_unique(*bound_->shape, *column, value) : format::none);
  }

  Referrers<T> referrers_by(std::size_t field, const RecordView& record) const {
    const Column* column = empty() ? nullptr : bound_->fields[field].column;
    return column != nullptr ? referrers_in(column, record) : Referrers<T>();
  }

 private:
  std::optional<T> at(std::uint32_t row) const { return row == format::none ? std::optional<T>() : T(bound_, row); }

  Referrers<T> referrers_in(const Column* field, const RecordView& record) const {
    const KeyPart wanted = key_part(record);
    if (empty() || wanted.table == nullptr) return {};
    for (const Shape& table : bound_->layout->shapes) {
      if (table.is_table && table.name == wanted.table->name)
        return {bound_, field, &table, format::find_record(table, wanted)};
    }
    return {};
  }

  const BoundShape* bound_ = nullptr;
};

// Whether a key's field of this type could be found by such an argument.
template <class Key, class Part>
struct CouldFind {
  static constexpr bool is_record = std::is_base_of_v<RecordView, Part>;
  static constexpr bool is_text = std::is_convertible_v<const Part&, std::string_view>;
  static constexpr bool value = std::is_same_v<Key, Part> || std::is_same_v<Part, KeyPart> ||
                                std::is_null_pointer_v<Part> || std::is_same_v<Part, std::nullopt_t> ||
                                (std::is_integral_v<Key> && std::is_integral_v<Part>) ||
                                (std::is_same_v<Key, std::string_view> && (is_text || std::is_enum_v<Part>)) ||
                                (!std::is_integral_v<Key> && !std::is_same_v<Key, std::string_view> && !is_record);
};
template <class Key, class Part>
struct CouldFind<Key, std::optional<Part>> : CouldFind<Key, Part> {};

// A table that knows the types of its key's fields. Arguments that could find nothing draw a warning, and not an
// error, since programs that gave them have always compiled.
template <class T, class... Keys>
class KeyedTable : public TableView<T> {
  template <class... Parts>
  static constexpr bool could_find() {
    if constexpr (sizeof...(Parts) == 1 && (std::is_same_v<Parts, T> && ...)) {
      return true;
    } else if constexpr (sizeof...(Parts) == sizeof...(Keys)) {
      return (CouldFind<Keys, Parts>::value && ...);
    } else {
      return false;
    }
  }

 public:
  KeyedTable() = default;
  explicit KeyedTable(const BoundShape* bound) : TableView<T>(bound) {}
  KeyedTable(TableView<T> table) : TableView<T>(table) {}

  template <class... Parts, std::enable_if_t<could_find<Parts...>(), int> = 0>
  std::optional<T> find(const Parts&... key) const {
    return TableView<T>::find(key...);
  }
  template <class... Parts, std::enable_if_t<!could_find<Parts...>(), long> = 0>
  [[deprecated("these arguments do not fit the table's key, so nothing is found")]] std::optional<T> find(
      const Parts&... key) const {
    return TableView<T>::find(key...);
  }
};

}  // namespace tabard::runtime

#endif
