#include "check/operators.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.h"

namespace tabard {
namespace {

using enum TypeKind;

const Expression* fail_pair(std::string_view verb, const Expression* a, const Expression* b, Span span,
                            Builder& builder) {
  if (is_error(a) || is_error(b)) return builder.error(span);
  const auto name = [&](const Expression* e) { return quote(builder.schema().with_optional(e->type, false)->name()); };
  const bool mixes_text = (a->type->is_text() && b->type->is_number()) || (a->type->is_number() && b->type->is_text());
  return builder.fail(span, fmt::format("cannot {} {} and {}", verb, name(a), name(b)),
                      mixes_text ? "convert one with `number(...)` or `text(...)`" : "");
}

const Expression* check_arithmetic(Operation operation, const Expression* left, const Expression* right, Span span,
                                   Builder& builder) {
  if (operation == Operation::add && (left->type->is(list) || builder.plain(left)->type->is_text())) {
    const Type* type = left->type->is(list) ? builder.unify(left, right) : builder.type(string);
    if (type == nullptr) return fail_pair("join", left, right, span, builder);
    return builder.make(operation, builder.schema().with_optional(type, false), span,
                        {builder.require(left, type), builder.require(right, type)});
  }
  Operands operands{left, right};
  const Type* type = check_numbers(operands, builder);
  if (type->is(dice) && (operation == Operation::divide || operation == Operation::power)) {
    return builder.fail(
        span,
        fmt::format("`{}` does not work on dice, whose outcomes are whole", operation == Operation::divide ? "/" : "^"),
        "use `div`; or `floor(...)` or `round(...)` around the division; or `mean(...)` for a figure");
  }
  if (type->is(real) && (operation == Operation::quotient || operation == Operation::remainder)) {
    for (const Expression*& operand : operands) operand = builder.require(operand, integer);
  }
  const bool is_fraction =
      operation == Operation::divide || (operation == Operation::power && right->operation == Operation::minus);
  return builder.make(operation, is_fraction ? builder.type(real) : type, span, operands);
}

const Expression* check_comparison(Operation operation, const Expression* left, const Expression* right, Span span,
                                   Builder& builder) {
  const bool is_equality = operation == Operation::equal || operation == Operation::unequal;
  const bool has_null = left->type->is(null) || right->type->is(null);
  if (has_null && is_equality) return builder.make(operation, builder.type(boolean), span, {left, right});
  const auto folds = [](const Expression* e) { return e->type->is_link() && ignores_case(*e->type); };
  const bool is_any_case = folds(left) || folds(right);
  if (!is_equality) {
    left = builder.plain(left);
    right = builder.plain(right);
  }
  const auto is_numeric = [](const Expression* e) {
    return e->type->is_number() || e->type->is(dice) || e->type->is(enumeration);
  };
  const bool is_mixed =
      is_numeric(left) && is_numeric(right) && !(left->type->is(enumeration) && right->type->is(enumeration));
  const Type* common = is_mixed ? left->type : builder.unify(left, right);
  const bool has_order =
      common != nullptr && (is_mixed || common->is(enumeration) || common->is_text() || common->is(error));
  if (common == nullptr || (!is_equality && !has_order) ||
      (common->is_collection() && common->innermost().is_chance())) {
    return fail_pair(common == nullptr || is_equality ? "compare" : "order", left, right, span, builder);
  }
  Operands operands{left, right};
  for (const Expression*& operand : operands) {
    if (is_any_case && common->is(string))
      operand = builder.make(Operation::folded, operand->type, span_of(operand), {operand});
  }
  return builder.make(operation, builder.type(left->type->is_chance() || right->type->is_chance() ? coin : boolean),
                      span, operands);
}

const Expression* check_membership(const Expression* item, const Expression* whole, Span span, Builder& builder);

// A table's record is looked for among the references to that table, and anything else among the keys.
const Expression* check_among_eithers(const Expression* item, const Expression* list, Span span, Builder& builder) {
  Schema& schema = builder.schema();
  const Type& element = *list->type->element;
  const Field* target = item->type->has_fields() ? target_in(element, *item->type->shape) : nullptr;
  const Type* key = written_type(element) != nullptr ? written_type(element) : builder.type(string);
  const Type* part = target != nullptr ? target->type : schema.with_optional(key, element.optional);
  Expression* parts = builder.make(Operation::key_of, schema.list_of(part), span_of(list), {list});
  parts->field = target;
  if (target != nullptr) return check_membership(item, parts, span, builder);
  item = builder.plain(item);
  if (!ignores_case(element) || !key->is(string) || !item->type->is_text())
    return check_membership(item, parts, span, builder);
  return check_membership(builder.make(Operation::folded, item->type, span_of(item), {item}),
                          builder.make(Operation::folded, parts->type, span_of(list), {parts}), span, builder);
}

const Expression* check_membership(const Expression* item, const Expression* whole, Span span, Builder& builder) {
  const Type& type = *whole->type;
  if (whole->operation == Operation::table && !item->type->has_fields()) {
    return check_comparison(Operation::unequal, builder.lookup(*whole->table, {item}, span),
                            builder.make(Operation::null, builder.type(null, true), span), span, builder);
  }
  if (type.is(flags) || type.is_text()) {
    const bool is_member = item->type->is(enumeration) && item->type->enumeration == type.enumeration;
    if (!is_member) item = builder.require(item, type.is(flags) ? &type : builder.type(string));
    return builder.make(Operation::contains, builder.type(boolean), span, {item, whole});
  }
  whole = builder.as_list(whole);
  if (is_error(whole) || is_error(item)) return builder.error(span);
  const Type* element = whole->type->element;
  if (element->is(either) && item->type->shape != element->shape && !item->type->is(null))
    return check_among_eithers(item, whole, span, builder);
  if (item->type->is(dice) && element->is(integer))
    return builder.make(Operation::contains, builder.type(coin), span, {item, whole});
  const Expression* names =
      element->is(string) ? builder.convert(whole, builder.schema().list_of(item->type)) : nullptr;
  if (names != nullptr && !item->type->has_fields())
    return builder.make(Operation::contains, builder.type(boolean), span, {item, names});
  const bool fits = element->is(null) || (element->is_number() && item->type->is_number());
  const Expression* converted = fits ? item : builder.convert(item, element);
  if (converted == nullptr || converted->type->is_chance()) {
    return builder.fail(span,
                        fmt::format("cannot look for {} in {}", quote(item->type->name()), quote(whole->type->name())));
  }
  return builder.make(Operation::contains, builder.type(boolean), span, {converted, whole});
}

}  // namespace

const Expression* check_truth(const Expression* value, Builder& builder) {
  return value->type->is(coin) ? value : builder.require(value, boolean);
}

const Type* check_numbers(Operands& operands, Builder& builder) {
  const auto has = [&](TypeKind kind) {
    return std::ranges::any_of(operands, [&](const Expression* e) { return e->type->is(kind); });
  };
  const bool has_dice = has(dice);
  for (const Expression*& operand : operands) {
    if (has_dice && operand->type->is(real)) {
      operand = builder.fail(span_of(operand),
                             quote(on_one_line(operand->written)) + " is `real`, but the outcomes of dice are whole",
                             "round each outcome, as in `floor(2d6 * 1.5)`, or work with `mean(...)`");
    }
    if (!operand->type->is(dice)) operand = builder.require(operand, has_dice ? integer : real);
  }
  if (has_dice) return builder.type(dice);
  return builder.type(has(real) ? real : integer);
}

const Type* lifted_type(const Expression* value, Builder& builder) {
  if (value->type->is(boolean) || value->type->is(coin)) return builder.type(coin);
  if (value->type->is(integer) || value->type->is(dice)) return builder.type(dice);
  if (value->type->is(list) && !is_error(value)) {
    return builder
        .fail(span_of(value),
              quote(on_one_line(value->written)) + " is a list, but chance can only choose an int or a bool",
              "in a chain, it can choose among lists that are the `step`'s own result")
        ->type;
  }
  return builder.fail_needing(value, "an `int`, a `bool`, dice or a coin")->type;
}

const Expression* check_unary(std::string_view symbol, const Expression* operand, Span span, Builder& builder) {
  if (symbol == "not")
    return builder.make(Operation::negation, builder.type(operand->type->is(coin) ? coin : boolean), span,
                        {check_truth(operand, builder)});
  Operands operands{operand};
  const Type* type = check_numbers(operands, builder);
  return symbol == "+" ? operands[0] : builder.make(Operation::minus, type, span, operands);
}

const Expression* check_binary(std::string_view symbol, const Expression* left, const Expression* right, Span span,
                               Builder& builder) {
  using O = Operation;
  static const std::map<std::string_view, Operation> operations{
      {"and", O::both},     {"or", O::either},          {"+", O::add},
      {"-", O::subtract},   {"*", O::multiply},         {"/", O::divide},
      {"div", O::quotient}, {"mod", O::remainder},      {"^", O::power},
      {"==", O::equal},     {"!=", O::unequal},         {"<", O::less},
      {"<=", O::at_most},   {">", O::greater},          {">=", O::at_least},
      {"in", O::contains},  {"otherwise", O::otherwise}};
  const Operation operation = operations.at(symbol);
  if (is_error(left) || is_error(right)) return builder.error(span);
  if (operation == O::contains) return check_membership(left, right, span, builder);
  if (family_of(operation) == Family::comparison) return check_comparison(operation, left, right, span, builder);
  if (family_of(operation) == Family::arithmetic) return check_arithmetic(operation, left, right, span, builder);
  if (operation == O::otherwise) {
    const Type* type = builder.unify(left, right);
    if (type == nullptr) return fail_pair("choose between", left, right, span, builder);
    return builder.make(operation, builder.schema().with_optional(type, right->type->optional), span, {left, right});
  }
  const Type* type = builder.type(left->type->is(coin) || right->type->is(coin) ? coin : boolean);
  return builder.make(operation, type, span, {check_truth(left, builder), check_truth(right, builder)});
}

const Expression* check_conditional(const Expression* condition, const Expression* yes, const Expression* no, Span span,
                                    Builder& builder) {
  condition = check_truth(condition, builder);
  const Type* type = builder.unify(yes, no);
  if (type == nullptr) return fail_pair("choose between", yes, no, span, builder);
  if (condition->type->is(coin)) type = lifted_type(type->kind == yes->type->kind ? yes : no, builder);
  return builder.make(Operation::conditional, type, span, {condition, yes, no});
}

const Expression* check_index(const Expression* collection, const Operands& keys, Span span, Builder& builder) {
  if (collection->operation == Operation::table) return builder.lookup(*collection->table, keys, span);
  const Type& type = *collection->type;
  if (!type.is_collection()) return builder.fail_needing(collection, "a list, a map or a table");
  if (keys.size() != 1) return builder.fail(span, "a list or map takes one value in brackets");
  return builder.make(type.is(list) ? Operation::item : Operation::entry,
                      builder.schema().with_optional(type.element, true), span,
                      {collection, builder.require(keys[0], type.is(list) ? builder.type(integer) : type.key)});
}

}  // namespace tabard
