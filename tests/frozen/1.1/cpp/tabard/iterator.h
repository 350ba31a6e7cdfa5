// Goes through anything that has `operator[]`. It gives values, as a generator would, and not references.
#ifndef TABARD_ITERATOR_H
#define TABARD_ITERATOR_H

#include <cstddef>
#include <iterator>
#include <utility>

namespace tabard::runtime {

template <class View>
class IndexIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = decltype(std::declval<const View&>()[std::size_t{}]);
  using difference_type = std::ptrdiff_t;
  using reference = value_type;
  struct Arrow {
    value_type value;
    const value_type* operator->() const { return &value; }
  };
  using pointer = Arrow;

  IndexIterator() = default;
  IndexIterator(View view, std::size_t index) : view_(view), index_(index) {}

  value_type operator*() const { return view_[index_]; }
  Arrow operator->() const { return {**this}; }
  value_type operator[](difference_type steps) const { return *(*this + steps); }

  IndexIterator& operator+=(difference_type steps) {
    index_ += static_cast<std::size_t>(steps);
    return *this;
  }
  IndexIterator& operator-=(difference_type steps) { return *this += -steps; }
  IndexIterator& operator++() { return *this += 1; }
  IndexIterator& operator--() { return *this -= 1; }
  IndexIterator operator++(int) { return {view_, index_++}; }
  IndexIterator operator--(int) { return {view_, index_--}; }
  friend IndexIterator operator+(IndexIterator at, difference_type steps) { return at += steps; }
  friend IndexIterator operator+(difference_type steps, IndexIterator at) { return at += steps; }
  friend IndexIterator operator-(IndexIterator at, difference_type steps) { return at -= steps; }
  difference_type operator-(const IndexIterator& other) const {
    return static_cast<difference_type>(index_ - other.index_);
  }

  bool operator==(const IndexIterator& other) const { return index_ == other.index_; }
  bool operator!=(const IndexIterator& other) const { return index_ != other.index_; }
  bool operator<(const IndexIterator& other) const { return index_ < other.index_; }
  bool operator>(const IndexIterator& other) const { return index_ > other.index_; }
  bool operator<=(const IndexIterator& other) const { return index_ <= other.index_; }
  bool operator>=(const IndexIterator& other) const { return index_ >= other.index_; }

 private:
  View view_;
  std::size_t index_ = 0;
};

}  // namespace tabard::runtime

#endif
