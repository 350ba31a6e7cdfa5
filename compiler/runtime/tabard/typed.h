// The typed views that generated code is made of. They are small handles that last as long as their Content.
#ifndef TABARD_TYPED_H
#define TABARD_TYPED_H

#include "binding.h"

namespace tabard::runtime {

struct Asset {
  std::string_view path;
  // Empty unless the bundle was built with `--embed-assets`.
  std::string_view bytes;
};

// What `visit` passes for a variant that the schema lets through, and for one that only a newer bundle has.
struct Other {};
struct Unrecognised {};

// Makes one visitor of several functions, as in `item.visit(Overloaded{[](Weapon) {...}, [](auto) {...}})`.
template <class... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};
template <class... Functions>
Overloaded(Functions...) -> Overloaded<Functions...>;

template <class T>
struct Reader;

// The base of every generated record. Its names are prefixed so that no field's can clash with them.
class RecordView {
 public:
  RecordView() = default;
  RecordView(const BoundShape* shape, std::uint32_t row)
      : tabard_shape_(shape != nullptr && row < shape->rows ? shape : nullptr),
        tabard_row_(tabard_shape_ != nullptr ? row : format::none) {}

  // Its place in the table, which means nothing in another bundle.
  friend std::uint32_t row_of(const RecordView& record) { return record.tabard_row_; }
  friend bool operator==(const RecordView& a, const RecordView& b) {
    return a.tabard_shape_ == b.tabard_shape_ && a.tabard_row_ == b.tabard_row_;
  }
  friend bool operator!=(const RecordView& a, const RecordView& b) { return !(a == b); }

 protected:
  template <class T>
  TABARD_INLINE T tabard_field(std::size_t field, T fallback = T()) const {
    if (tabard_shape_ == nullptr) return fallback;
    const BoundColumn& bound = tabard_shape_->fields[field];
    // Every field has a cell for each of its shape's rows, so the row needs no further check.
    if (TABARD_LIKELY(bound.plain_cells.bytes != nullptr))
      return Reader<T>::of_cell(bound, tabard_row_, bound.base + bound.plain_cells.unchecked(tabard_row_));
    if (bound.column == nullptr) return fallback;

    const Column& column = *bound.column;
    if (column.presence.count != 0 && column.presence.unchecked(tabard_row_) == 0)
      return is_optional(&fallback) ? T() : fallback;
    const std::uint64_t cell = column.cells.unchecked(tabard_row_);
    return Reader<T>::of_cell(bound, tabard_row_,
                              bound.base + (column.dictionary.count != 0 ? column.dictionary[cell] : cell));
  }

 private:
  template <class T>
  static constexpr bool is_optional(const std::optional<T>* /*value*/) {
    return true;
  }
  static constexpr bool is_optional(const void* /*value*/) { return false; }

  const BoundShape* tabard_shape_ = nullptr;
  std::uint32_t tabard_row_ = format::none;
};

// A list; a map is a list of pairs.
template <class T>
class List {
 public:
  List() = default;
  List(const BoundColumn* items, std::uint32_t first, std::uint32_t last)
      : items_(items), first_(first), size_(last - first) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T operator[](std::size_t index) const {
    return index < size_ ? Reader<T>::read(*items_, first_ + static_cast<std::uint32_t>(index)) : T();
  }
  IndexIterator<List> begin() const { return {*this, 0}; }
  IndexIterator<List> end() const { return {*this, size_}; }

 private:
  const BoundColumn* items_ = nullptr;
  std::uint32_t first_ = 0, size_ = 0;
};

template <class Key, class T>
class Map : public List<std::pair<Key, T>> {
 public:
  using List<std::pair<Key, T>>::List;

  std::optional<T> find(const Key& key) const {
    for (const std::pair<Key, T>& entry : *this) {
      if (entry.first == key) return std::optional<T>(std::in_place, entry.second);
    }
    return std::nullopt;
  }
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

  // Takes one argument for each field of the key. For a reference, that is the record or its key. A table that ignores
  // case does so for ASCII letters.
  template <class... Parts>
  std::optional<T> find(const Parts&... key) const {
    const std::uint32_t row = empty() ? format::none : format::find_key(*bound_->shape, part_of(key)...);
    return row == format::none ? std::optional<T>() : T(bound_, row);
  }

 private:
  template <class Part>
  static KeyPart part_of(const Part& part) {
    if constexpr (std::is_enum_v<Part>) {
      return name_of(part);
    } else if constexpr (std::is_base_of_v<RecordView, Part>) {
      KeyPart row = row_of(part);
      row.form = KeyPart::Form::cell;
      return row;
    } else {
      return part;
    }
  }

  const BoundShape* bound_ = nullptr;
};

template <class T>
struct Reader {
  static T read(const BoundColumn& bound, std::uint32_t row) { return of_cell(bound, row, bound.column->cell(row)); }

  TABARD_INLINE static T of_cell(const BoundColumn& bound, [[maybe_unused]] std::uint32_t row,
                                 [[maybe_unused]] std::uint64_t cell) {
    [[maybe_unused]] const Column& column = *bound.column;
    if constexpr (std::is_same_v<T, bool>) {
      return cell != 0;
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(cell);
    } else if constexpr (std::is_same_v<T, double>) {
      return column.real_of(cell);
    } else if constexpr (std::is_same_v<T, std::string_view> || std::is_same_v<T, Dice>) {
      return T(column.string_of(cell));
    } else if constexpr (std::is_same_v<T, Asset>) {
      return {column.string_of(cell), column.asset_bytes(row)};
    } else if constexpr (std::is_base_of_v<RecordView, T>) {
      return T(bound.target, cell < format::none ? static_cast<std::uint32_t>(cell) : format::none);
    } else if constexpr (!std::is_enum_v<T>) {
      return T(bound.items, column.first(row), column.last(row));
    } else if constexpr (std::is_signed_v<std::underlying_type_t<T>>) {
      return static_cast<T>(cell < bound.member_count ? bound.members[static_cast<std::size_t>(cell)] : unrecognised);
    } else {
      const auto stored = static_cast<std::int64_t>(cell);
      std::int64_t flags = 0;
      for (std::size_t i = 0; i < bound.members.size(); ++i) {
        const std::int64_t bits = column.enumeration->members[i].value;
        if (bits != 0 && (stored & bits) == bits) flags |= bound.members[i];
      }
      return static_cast<T>(flags);
    }
  }
};

template <class T>
struct Reader<std::optional<T>> {
  static std::optional<T> read(const BoundColumn& bound, std::uint32_t row) {
    return bound.column->is_present(row) ? std::optional<T>(Reader<T>::read(bound, row)) : std::nullopt;
  }
  static std::optional<T> of_cell(const BoundColumn& bound, std::uint32_t row, std::uint64_t cell) {
    return Reader<T>::of_cell(bound, row, cell);
  }
};

template <class Key, class T>
struct Reader<std::pair<Key, T>> {
  static std::pair<Key, T> read(const BoundColumn& values, std::uint32_t row) {
    return {Reader<Key>::read((&values)[1], row), Reader<T>::read(values, row)};
  }
};

}  // namespace tabard::runtime

#endif
