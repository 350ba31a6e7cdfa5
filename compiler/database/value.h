// A typed value with the place where it was written: a record's cell, or the result of an expression.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <span>

#include "base/arena.h"
#include "dice/distribution.h"
#include "source/position.h"

namespace tabard {

struct Expression;
struct Shape;
struct List;
struct Record;
struct Unsettled;

enum class ValueKind : std::uint8_t {
  absent,     // not set, while loading
  pending,    // a computed field that is not worked out yet; while loading, what waits for its variant to be known
  computing,  // one that is being worked out, so that to read it is a circle
  unknown,    // it failed to read, and has been reported
  failed,     // an expression has no result; its evaluator says why
  null,
  boolean,
  integer,  // also an enum's number, and flags' bits
  wide,     // an unsigned integer that is too large for int64
  real,
  text,
  dice,  // their notation
  distribution,
  list,
  map,  // a list of keys and values in turn
  record
};

struct Value {
  // How a cell came by its value.
  enum Mark : std::uint8_t {
    inherited = 1,
    patched = 2,
    defaulted = 4,
    local = 8,      // children do not get it
    replaces = 16,  // what a parent or a lower layer gave is dropped
    removal = 32,   // in a keyed list: not an item, but the key of one to drop
    misspelt = 64,  // absent, but already reported under another name
    outside = 128   // it lies outside the project: a known value is only assumed, and an unknown one is `external`
  };

  union {
    std::int64_t integer = 0;
    double real;
    const Text* text;
    List* list;
    Record* record;
    const Distribution* distribution;
    const Unsettled* unsettled;
    // Of an unknown value: the expression that first met it, if any has.
    const Expression* cause;
  };
  Position position = Position::none;
  ValueKind kind = ValueKind::absent;
  std::uint8_t marks = 0;
  // Of its text in the file, or the most that this can hold.
  std::uint16_t length = 0;

  static Value of(ValueKind kind, std::int64_t integer = 0) {
    Value value;
    value.kind = kind;
    value.integer = integer;
    return value;
  }
  static Value of_boolean(bool truth) { return of(ValueKind::boolean, truth ? 1 : 0); }
  static Value of_integer(std::int64_t integer) { return of(ValueKind::integer, integer); }
  static Value of_unsigned(std::int64_t bits) { return of(bits < 0 ? ValueKind::wide : ValueKind::integer, bits); }
  static Value of_real(double real) {
    Value value = of(ValueKind::real);
    value.real = real;
    return value;
  }
  static Value of_text(const Text* text, ValueKind kind = ValueKind::text) {
    Value value = of(kind);
    value.text = text;
    return value;
  }
  static Value of_list(List* list, ValueKind kind = ValueKind::list) {
    Value value = of(kind);
    value.list = list;
    return value;
  }
  static Value of_record(Record* record);

  void place(Range where) {
    position = where;
    length = static_cast<std::uint16_t>(std::min<std::uint32_t>(where.length, UINT16_MAX));
  }
  Value at(Range where) const {
    Value value = *this;
    value.place(where);
    return value;
  }
  Range range() const { return {position, length}; }
  bool is(ValueKind wanted) const { return kind == wanted; }
  bool has(Mark mark) const { return (marks & mark) != 0; }
  // Null is known.
  bool is_known() const { return kind >= ValueKind::null; }
  bool is_present() const { return kind > ValueKind::null; }
  bool is_collection() const { return is(ValueKind::list) || is(ValueKind::map); }
  double as_real() const {
    if (is(ValueKind::real)) return real;
    return is(ValueKind::wide) ? static_cast<double>(static_cast<std::uint64_t>(integer))
                               : static_cast<double>(integer);
  }
  std::string_view view() const { return text->view(); }
  std::span<Value> items() const;
};

inline constexpr Value null_value{.kind = ValueKind::null};
inline constexpr Value unknown_value{.kind = ValueKind::unknown};

// Its items follow it in memory.
struct List {
  std::uint32_t size;
  // Items at every depth, which is what copying or comparing it costs.
  std::uint32_t weight;
};

// What a record builds on that is not here, from the least to the worst. What it does not set is then unknown.
enum class Lack : std::uint8_t { nothing, outside_record, lost_record };

inline Lack worse(Lack a, Lack b) { return a == Lack::lost_record || b == Lack::nothing ? a : b; }

// Its shape's cells follow it in memory.
struct Record {
  const Shape* shape = nullptr;
  // Of a table's record, the one that it inherits from. Of a nested record, the table's record that holds it.
  Record* parent = nullptr;
  // Its name, or what opens it.
  Range position;
  std::uint32_t row = 0;
  // `position` is its name. That tells it from a map without one that opens with it.
  bool is_named = false;
  bool is_abstract = false;
  Lack lack = Lack::nothing;
  // An expression made it, so it lies in no other record, and lasts only as long as its store.
  bool is_made = false;

  Value& operator[](std::size_t field) { return reinterpret_cast<Value*>(this + 1)[field]; }
  const Value& operator[](std::size_t field) const { return reinterpret_cast<const Value*>(this + 1)[field]; }
};

inline Value Value::of_record(Record* record) {
  Value value = of(ValueKind::record);
  value.record = record;
  return value.at(record->position);
}

inline std::span<Value> Value::items() const { return {reinterpret_cast<Value*>(list + 1), list->size}; }

Value make_list(std::span<const Value> items, Arena& arena, ValueKind kind = ValueKind::list);
// For a list that is filled where it will stay.
Value make_empty_list(std::size_t room, Arena& arena);
void append_in_room(const Value& list, const Value& item);
// What copying or comparing it costs, beyond its own cell.
std::uint64_t weight_of(const Value& value);
Record* make_record(const Shape& shape, Range position, Arena& arena);

// Owns what values point to.
struct Store {
  Arena arena;
  std::deque<Distribution> distributions;
  std::size_t outcomes = 0;

  std::size_t bytes_used() const { return arena.bytes_used() + outcomes * sizeof(Outcome); }
  Value add(Distribution distribution);
  // A copy that lives as long as this store. The database's records are not copied.
  Value keep(Value value);
};

}  // namespace tabard
