// Binds the schema that code was generated from to the one that a bundle holds, by name.
#ifndef TABARD_BINDING_H
#define TABARD_BINDING_H

#include "defaults.h"
#include "runtime.h"

namespace tabard::runtime {

// The number of every enum's member `unrecognised`.
inline constexpr std::int64_t unrecognised = INT64_MIN;

struct BoundShape;

struct BoundColumn {
  // Copied from a column in which every row has its value in its own cell, as most have, so that reading one takes a
  // few instructions. For any other, `bytes` is null.
  Packed plain_cells;
  std::uint64_t base = 0;
  // Copied likewise from any column, for its strings.
  std::string_view text;
  std::uint64_t size_mask = 0;
  std::uint32_t size_bits = 0;
  // The size of `members`.
  std::uint64_t member_count = 0;
  // Null where the bundle lacks the field.
  const Column* column = nullptr;
  const BoundShape* target = nullptr;
  const BoundColumn* items = nullptr;
  // Its one row is the default, if that is a literal.
  const BoundColumn* fallback = nullptr;
  // For each member in the bundle, its number in the generated code.
  std::vector<std::int64_t> members;
};

struct BoundShape {
  const Shape* shape = nullptr;
  const BoundColumn* fields = nullptr;
  std::uint32_t rows = 0;
  const Layout* layout = nullptr;
};

class Binding {
 public:
  // Each array ends with one entry that is not counted, since C++ has no empty arrays.
  template <std::size_t shape_count, std::size_t column_count, std::size_t member_count>
  static Result<Binding> bind(Result<Bundle> bundle, const ExpectedShape (&shapes)[shape_count],
                              const ExpectedColumn (&columns)[column_count],
                              const ExpectedMember (&members)[member_count],
                              const ExpectedLiteral* literals = nullptr) {
    if (!bundle) return bundle.refusal();
    Binding binding(std::move(*bundle),
                    {shapes, columns, members, literals, shape_count - 1, column_count - 1, member_count - 1});
    for (std::size_t i = 0; i < binding.shapes_.size(); ++i) {
      std::string problem = binding.bind_shape(i);
      if (!problem.empty()) return Refusal{Error::incompatible, std::move(problem)};
    }
    return binding;
  }

  const BoundShape& shape(std::size_t number) const { return shapes_[number]; }

 private:
  Binding(Bundle bundle, const ExpectedSchema& schema)
      : bundle_(std::move(bundle)), schema_(schema), shapes_(schema.shape_count), columns_(schema.column_count) {}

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
    const ExpectedShape& expected = schema_.shapes[number];
    const std::string name(expected.name);
    BoundShape& bound = shapes_[number];
    bound.layout = &bundle_.layout();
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
      const char* problem = bind_column(i, bound.shape->find(schema_.columns[i].name));
      if (problem != nullptr) return "the bundle's " + name + "." + std::string(schema_.columns[i].name) + problem;
    }
    return "";
  }

  // What is wrong, or null.
  const char* bind_column(std::uint32_t number, const Column* stored) {
    const ExpectedColumn& expected = schema_.columns[number];
    BoundColumn& bound = columns_[number];
    if (expected.literal != 0 && (stored == nullptr || stored->presence.count != 0)) {
      if (const Column* made = defaults_.make(schema_, number, bundle_.layout())) {
        BoundColumn* fallback = room_for(1);
        bind_default(*fallback, number, *made);
        bound.fallback = fallback;
      }
    }
    const bool may_lack = expected.may_lack || bound.fallback != nullptr;
    if (stored == nullptr) return may_lack ? nullptr : " is missing";
    if (stored->kind != expected.kind && !(is_integer(stored->kind) && is_integer(expected.kind)))
      return " has another type";
    if (stored->presence.count != 0 && !may_lack) return " is absent from some records";
    if (is_integer(expected.kind) && !fits(*stored, expected)) return " has values that do not fit";
    bind_cells(bound, expected, *stored);
    if (stored->target != nullptr && stored->target->name != schema_.shapes[expected.target].name)
      return " has another type";
    if (expected.kind != Kind::list && expected.kind != Kind::map) return nullptr;
    bound.items = &columns_[expected.target];
    const char* problem = bind_column(expected.target, stored->items);
    return problem != nullptr || expected.kind == Kind::list ? problem : bind_column(expected.target + 1, stored->keys);
  }

  void bind_cells(BoundColumn& bound, const ExpectedColumn& expected, const Column& stored) {
    bound.column = &stored;
    bound.base = stored.base;
    bound.text = stored.text;
    bound.size_mask = stored.size_mask;
    bound.size_bits = stored.parameter;
    if (stored.presence.count == 0 && stored.dictionary.count == 0) bound.plain_cells = stored.cells;
    if (stored.target != nullptr) bound.target = &shapes_[expected.target];
    if (stored.enumeration == nullptr) return;
    for (const Enumeration::Member& member : stored.enumeration->members) {
      bound.members.push_back(expected.kind == Kind::flags ? 0 : unrecognised);
      for (const ExpectedMember* known = schema_.members; known != schema_.members + schema_.member_count; ++known) {
        if (known->enumeration == expected.target && known->name == member.name) bound.members.back() = known->value;
      }
    }
    bound.member_count = bound.members.size();
  }

  BoundColumn* room_for(std::size_t count) { return default_columns_.emplace_back(count).data(); }

  // A default's nested records lie in pools of its own, and its references lead into the bundle.
  void bind_default(BoundColumn& bound, std::uint32_t number, const Column& made) {
    const ExpectedColumn& expected = schema_.columns[number];
    bind_cells(bound, expected, made);
    if (made.items != nullptr) {
      BoundColumn* items = room_for(2);
      bound.items = items;
      bind_default(items[0], expected.target, *made.items);
      if (made.keys != nullptr) bind_default(items[1], expected.target + 1, *made.keys);
    } else if (made.kind == Kind::record) {
      BoundColumn* fields = room_for(made.target->field_count);
      bound.target = &default_shapes_.emplace_back(BoundShape{made.target, fields, made.target->rows});
      for (std::uint32_t i = 0; i < made.target->field_count; ++i)
        bind_default(fields[i], schema_.shapes[expected.target].first_column + i, made.target->fields[i]);
    }
  }

  Bundle bundle_;
  ExpectedSchema schema_;
  std::vector<BoundShape> shapes_;
  std::vector<BoundColumn> columns_;
  DefaultColumns defaults_;
  std::list<std::vector<BoundColumn>> default_columns_;
  std::list<BoundShape> default_shapes_;
};

}  // namespace tabard::runtime

#endif
