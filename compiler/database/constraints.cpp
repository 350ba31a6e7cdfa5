#include "database/constraints.h"

#include <fmt/format.h>

#include "base/text.h"
#include "database/compare.h"
#include "database/value_text.h"
#include "tabard/dice.h"

namespace tabard {
namespace {

Value value_of(const Bound& bound) {
  if (bound.whole.status != WholeNumber::Status::ok) return Value::of_real(bound.real);
  return bound.whole.negative ? Value::of_integer(bound.whole.bits()) : Value::of_unsigned(bound.whole.bits());
}

}  // namespace

std::optional<Problem> check_width(const Value& value, const Type& type) {
  const std::uint64_t highest = UINT64_MAX >> (64 - type.bits + (type.is_unsigned ? 0 : 1));
  const std::int64_t lowest = type.is_unsigned ? 0 : -static_cast<std::int64_t>(highest) - 1;
  const bool is_negative = value.is(ValueKind::integer) && value.integer < 0;
  if (is_negative ? value.integer >= lowest : static_cast<std::uint64_t>(value.integer) <= highest) return std::nullopt;
  const Type required{type.kind, false, type.bits, type.is_unsigned};
  return Problem{&built_in::out_of_range,
                 fmt::format("is {}, but `{}` holds {} to {}", to_text(value, {}), required.name(), lowest, highest)};
}

std::optional<Problem> check_bounds(const Value& value, const Field& field) {
  if (field.pattern && value.is(ValueKind::text) && !field.pattern->matches(value.view())) {
    return Problem{&built_in::bad_value,
                   fmt::format("is {}, which does not match {}", quote(value.view()), quote(field.pattern->text()))};
  }
  if (value.is(ValueKind::distribution)) return std::nullopt;
  const bool is_dice = value.is(ValueKind::dice);
  const auto fail = [&](const Value& extreme, std::string_view limit, const Bound& bound) {
    const std::string rolled = is_dice ? fmt::format("{}, which can roll ", value.view()) : "";
    return Problem{&built_in::out_of_range,
                   fmt::format("is {}{}, but the {} allowed is {}", rolled, to_text(extreme, {}), limit, bound.text)};
  };
  if (field.min) {
    const Value lowest = is_dice ? Value::of_integer(runtime::Dice(value.view()).lowest()) : value;
    if (compare_values(lowest, value_of(*field.min)) < 0) return fail(lowest, "least", *field.min);
  }
  if (field.max) {
    const Value highest = is_dice ? Value::of_integer(runtime::Dice(value.view()).highest()) : value;
    if (compare_values(highest, value_of(*field.max)) > 0) return fail(highest, "most", *field.max);
  }
  return std::nullopt;
}

std::optional<Problem> check_size(const Value& collection, const Field& field) {
  const std::size_t size = collection.list->size / (collection.is(ValueKind::map) ? 2 : 1);
  if (field.min_items && size < *field.min_items) {
    return Problem{&built_in::out_of_range,
                   fmt::format("has {}, but needs at least {}", counted(size, "item"), *field.min_items)};
  }
  if (field.max_items && size > *field.max_items) {
    return Problem{&built_in::out_of_range,
                   fmt::format("has {}, but takes at most {}", counted(size, "item"), *field.max_items)};
  }
  return std::nullopt;
}

}  // namespace tabard
