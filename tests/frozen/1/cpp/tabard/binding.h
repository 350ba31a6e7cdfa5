// Binds the schema that code was generated from to the one that a bundle holds, by name.
#ifndef TABARD_BINDING_H
#define TABARD_BINDING_H

#include "runtime.h"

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

// The number of every enum's member `unrecognised`.
inline constexpr std::int64_t unrecognised = INT64_MIN;

struct BoundShape;

struct BoundColumn {
  // Copied from a column in which every row has its value in its own cell, as most have, so that reading one takes a
  // few instructions. For any other, `bytes` is null.
  Packed plain_cells;
  std::uint64_t base = 0;
  // The size of `members`.
  std::uint64_t member_count = 0;
  // Null where the bundle lacks the field.
  const Column* column = nullptr;
  const BoundShape* target = nullptr;
  const BoundColumn* items = nullptr;
  // For each member in the bundle, its number in the generated code.
  std::vector<std::int64_t> members;
};

struct BoundShape {
  const Shape* shape = nullptr;
  const BoundColumn* fields = nullptr;
  std::uint32_t rows = 0;
};

class Binding {
 public:
  // Each array ends with one entry that is not counted, since C++ has no empty arrays.
  template <std::size_t shape_count, std::size_t column_count, std::size_t member_count>
  static Result<Binding> bind(Result<Bundle> bundle, const ExpectedShape (&shapes)[shape_count],
                              const ExpectedColumn (&columns)[column_count],
                              const ExpectedMember (&members)[member_count]) {
    if (!bundle) return bundle.refusal();
    Binding binding(std::move(*bundle), shapes, columns, members, member_count - 1);
    binding.shapes_.resize(shape_count - 1);
    binding.columns_.resize(column_count - 1);
    for (std::size_t i = 0; i < binding.shapes_.size(); ++i) {
      std::string problem = binding.bind_shape(i);
      if (!problem.empty()) return Refusal{Error::incompatible, std::move(problem)};
    }
    return binding;
  }

  const BoundShape& shape(std::size_t number) const { return shapes_[number]; }

 private:
  Binding(Bundle bundle, const ExpectedShape* shapes, const ExpectedColumn* columns, const ExpectedMember* members,
          std::size_t member_count)
      : bundle_(std::move(bundle)),
        expected_shapes_(shapes),
        expected_columns_(columns),
        members_(members),
        member_count_(member_count) {}

  static bool is_integer(Kind kind) { return kind == Kind::integer || kind == Kind::unsigned_integer; }

  static bool fits(const Column& stored, const ExpectedColumn& expected) {
    const bool is_signed = expected.kind == Kind::integer;
    const std::uint64_t highest = ~std::uint64_t{0} >> (64 - expected.bits + (is_signed ? 1 : 0));
    const auto holds = [&](std::uint64_t bits) {
      return stored.kind == Kind::integer && (bits >> 63) != 0 ? is_signed && ~bits <= highest : bits <= highest;
    };
    return holds(stored.base) && holds(stored.highest);
  }

  std::string bind_shape(std::size_t number) {
    const ExpectedShape& expected = expected_shapes_[number];
    const std::string name(expected.name);
    BoundShape& bound = shapes_[number];
    bound.fields = columns_.data() + expected.first_column;
    for (const Shape& shape : bundle_.layout().shapes) {
      if (shape.name == expected.name && shape.is_table == expected.is_table) bound.shape = &shape;
    }
    if (bound.shape == nullptr) return expected.is_optional ? "" : "the bundle has no table " + name;
    bound.rows = bound.shape->rows;
    std::string key;
    for (const Column* part : bound.shape->key) key.append(part->name).append(",");
    if (!expected.key.empty() && key != expected.key) return "the bundle's " + name + " has another key";
    for (std::uint32_t i = expected.first_column; i < expected.first_column + expected.column_count; ++i) {
      const char* problem = bind_column(i, bound.shape->find(expected_columns_[i].name));
      if (problem != nullptr) return "the bundle's " + name + "." + std::string(expected_columns_[i].name) + problem;
    }
    return "";
  }

  // What is wrong, or null.
  const char* bind_column(std::uint32_t number, const Column* stored) {
    const ExpectedColumn& expected = expected_columns_[number];
    BoundColumn& bound = columns_[number];
    if (stored == nullptr) return expected.may_lack ? nullptr : " is missing";
    bound.column = stored;
    bound.base = stored->base;
    if (stored->presence.count == 0 && stored->dictionary.count == 0) bound.plain_cells = stored->cells;
    if (stored->kind != expected.kind && !(is_integer(stored->kind) && is_integer(expected.kind)))
      return " has another type";
    if (stored->presence.count != 0 && !expected.may_lack) return " is absent from some records";
    if (is_integer(expected.kind) && !fits(*stored, expected)) return " has values that do not fit";
    if (stored->enumeration != nullptr) {
      for (const Enumeration::Member& member : stored->enumeration->members) {
        bound.members.push_back(expected.kind == Kind::flags ? 0 : unrecognised);
        for (const ExpectedMember* known = members_; known != members_ + member_count_; ++known) {
          if (known->enumeration == expected.target && known->name == member.name) bound.members.back() = known->value;
        }
      }
      bound.member_count = bound.members.size();
    } else if (stored->target != nullptr) {
      bound.target = &shapes_[expected.target];
      if (stored->target->name != expected_shapes_[expected.target].name) return " has another type";
    } else if (expected.kind == Kind::list || expected.kind == Kind::map) {
      bound.items = &columns_[expected.target];
      const char* problem = bind_column(expected.target, stored->items);
      return problem != nullptr || expected.kind == Kind::list ? problem
                                                               : bind_column(expected.target + 1, stored->keys);
    }
    return nullptr;
  }

  Bundle bundle_;
  const ExpectedShape* expected_shapes_;
  const ExpectedColumn* expected_columns_;
  const ExpectedMember* members_;
  std::size_t member_count_;
  std::vector<BoundShape> shapes_;
  std::vector<BoundColumn> columns_;
};

}  // namespace tabard::runtime

#endif
