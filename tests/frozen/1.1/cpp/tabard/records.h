// The records, lists and maps of generated code. They are small handles that last as long as their Content.
#ifndef TABARD_RECORDS_H
#define TABARD_RECORDS_H

#include <functional>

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
  using TabardRecord = void;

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
  // In the order of their table.
  friend bool operator<(const RecordView& a, const RecordView& b) {
    if (a.tabard_shape_ == b.tabard_shape_) return a.tabard_row_ < b.tabard_row_;
    return std::less<const BoundShape*>()(a.tabard_shape_, b.tabard_shape_);
  }
  friend bool operator>(const RecordView& a, const RecordView& b) { return b < a; }
  friend bool operator<=(const RecordView& a, const RecordView& b) { return !(b < a); }
  friend bool operator>=(const RecordView& a, const RecordView& b) { return !(a < b); }
  friend KeyPart tabard_key_part(const RecordView& record) {
    return {record.tabard_shape_ != nullptr ? record.tabard_shape_->shape : nullptr, record.tabard_row_};
  }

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

  // Of a field whose default is a literal.
  template <class T>
  T tabard_field_or_literal(std::size_t field) const {
    const BoundColumn* literal = tabard_shape_ != nullptr ? tabard_shape_->fields[field].fallback : nullptr;
    return tabard_field<T>(field, literal != nullptr ? Reader<T>::read(*literal, 0) : T());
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

struct RecordHash {
  std::size_t operator()(const RecordView& record) const noexcept { return row_of(record); }
};

// Of anything that a key may be given as.
template <class Part>
KeyPart key_part(const Part& part) {
  if constexpr (std::is_enum_v<Part>) {
    return name_of(part);
  } else if constexpr (std::is_base_of_v<RecordView, Part>) {
    return tabard_key_part(part);
  } else if constexpr (std::is_same_v<Part, std::nullopt_t>) {
    return nullptr;
  } else {
    return part;
  }
}

template <class Part>
KeyPart key_part(const std::optional<Part>& part) {
  return part ? key_part(*part) : nullptr;
}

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

 protected:
  const BoundColumn* items_ = nullptr;
  std::uint32_t first_ = 0, size_ = 0;
};

template <class Key, class T>
class Map : public List<std::pair<Key, T>> {
 public:
  using List<std::pair<Key, T>>::List;

  std::optional<T> find(const Key& key) const {
    if constexpr (std::is_base_of_v<RecordView, Key>) {
      return find_part(key_part(key));
    } else {
      for (const std::pair<Key, T>& entry : *this) {
        if (entry.first == key) return std::optional<T>(std::in_place, entry.second);
      }
      return std::nullopt;
    }
  }
  // Where the keys are references or enums: by what content writes for one.
  template <class Part,
            std::enable_if_t<!std::is_convertible_v<Part, Key> && std::is_convertible_v<Part, KeyPart>, int> = 0>
  std::optional<T> find(const Part& key) const {
    return find_part(key);
  }

 private:
  std::optional<T> find_part(KeyPart key) const {
    if (this->empty() || !format::to_cell(*this->items_[1].column, key, 0)) return std::nullopt;
    for (std::uint32_t row = this->first_; row < this->first_ + this->size_; ++row) {
      if (format::holds_part(*this->items_[1].column, row, key, false))
        return std::optional<T>(std::in_place, Reader<T>::read(*this->items_, row));
    }
    return std::nullopt;
  }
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
      return T(string_in(bound.text, cell >> bound.size_bits, cell & bound.size_mask));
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

// This yields to a program's own. Before C++20 none can, so there generated code has one for each record.
#if defined(__cpp_concepts) && __cpp_concepts >= 201907L
#define TABARD_HASHES_ALL_RECORDS
template <class T>
  requires requires { typename T::TabardRecord; }
struct std::hash<T> : tabard::runtime::RecordHash {};
#endif

#endif
