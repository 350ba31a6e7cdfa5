#include "check/built_in_functions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "check/operators.h"

namespace tabard {
namespace {

using enum TypeKind;
using O = Operation;

// i: int, r: number, s: string, d: dice, c: coin, l: list, B: list of bool, N: list of numbers, I: list of int,
// R: list of lists of numbers, a: anything, *: any number more of the last.
constexpr auto functions = std::to_array<BuiltInFunction>({
    {"known", O::known, "a", boolean, "value"},
    {"at_hand", O::at_hand, "a", error, "table"},
    {"exists", O::exists, "s", boolean, "path"},
    {"abs", O::abs, "a", error, "x"},
    {"min", O::min, "a*", error, "a, b"},
    {"max", O::max, "a*", error, "a, b"},
    {"clamp", O::clamp, "aaa", error, "x, low, high"},
    {"floor", O::floor, "r", integer, "x"},
    {"ceil", O::ceil, "r", integer, "x"},
    {"round", O::round, "r?i", error, "x, digits"},
    {"sqrt", O::sqrt, "r", real, "x"},
    {"log", O::log, "r?r", real, "x, base"},
    {"exp", O::exp, "r", real, "x"},
    {"bit_and", O::bit_and, "aa", error, "a, b"},
    {"bit_or", O::bit_or, "aa", error, "a, b"},
    {"count", O::count, "l", integer, "list"},
    {"sum", O::sum, "l", error, "list"},
    {"product", O::product, "l", error, "list"},
    {"any", O::any, "B", boolean, "list"},
    {"all", O::all, "B", boolean, "list"},
    {"mean", O::mean, "a", error, "values"},
    {"median", O::median, "a", error, "values"},
    {"stddev", O::stddev, "a", error, "values"},
    {"fit", O::fit, "NR", error, "ys, rows"},
    {"first", O::first, "l", error, "list"},
    {"take", O::take, "li", error, "list, count"},
    {"reversed", O::reversed, "l", error, "list"},
    {"distinct", O::distinct, "l", error, "list"},
    {"sorted", O::sorted, "l?l", error, "list, by"},
    {"len", O::len, "a", integer, "value"},
    {"keys", O::keys, "a", error, "map"},
    {"values", O::values, "a", error, "map"},
    {"range", O::range, "ii?i", error, "first, last, step"},
    {"lower", O::lower, "s", string, "text"},
    {"upper", O::upper, "s", string, "text"},
    {"trim", O::trim, "s", string, "text"},
    {"replace", O::replace, "sss", string, "text, old, new"},
    {"split", O::split, "ss", error, "text, separator"},
    {"characters", O::characters, "s", error, "text"},
    {"starts_with", O::starts_with, "ss", boolean, "text, start"},
    {"ends_with", O::ends_with, "ss", boolean, "text, end"},
    {"matches", O::matches, "ss", boolean, "text, pattern"},
    {"find_all", O::find_all, "ss", error, "text, pattern"},
    {"width", O::width, "s", integer, "text"},
    {"join", O::join, "l?s", string, "list, separator"},
    {"text", O::to_text, "a", string, "value"},
    {"number", O::number, "a", error, "value"},
    {"chance", O::chance, "c", real, "coin"},
    {"lowest", O::lowest, "d", integer, "dice"},
    {"highest", O::highest, "d", integer, "dice"},
    {"quantile", O::quantile, "ar", error, "dice, share"},
    {"uniform", O::uniform, "ii", dice, "low, high"},
    {"coin", O::coin, "r", coin, "chance"},
    {"weighted", O::weighted, "IN", dice, "values, weights"},
    {"repeat", O::repeat, "da", dice, "times, dice"},
    {"keep_highest", O::keep_highest, "iid", dice, "kept, rolled, dice"},
    {"keep_lowest", O::keep_lowest, "iid", dice, "kept, rolled, dice"},
    {"explode", O::explode, "d", dice, "dice"},
    {"turns", O::turns, "dd", dice, "damage, hp"},
});

const Expression* check_argument(char letter, const Expression* value, Builder& builder) {
  const auto list_of = [&](TypeKind kind) {
    return builder.require(builder.as_list(value), builder.schema().list_of(builder.type(kind)));
  };
  switch (letter) {
    case 'i': return builder.require(value, integer);
    case 'r': return builder.require(value, real);
    case 's': return builder.require(value, string);
    case 'd': return builder.require(value, dice);
    case 'c': return builder.require(value, coin);
    case 'l': return builder.as_list(value);
    case 'B': return list_of(boolean);
    case 'N': return list_of(real);
    case 'I': return list_of(integer);
    case 'R':
      return builder.require(builder.as_list(value),
                             builder.schema().list_of(builder.schema().list_of(builder.type(real))));
    default: return value;
  }
}

bool has_order(const Type& type) {
  return type.is_number() || type.is_text() || type.is(enumeration) || type.is(boolean) || type.is(null) ||
         (type.is(list) && has_order(*type.element));
}

// The functions whose result, or whose operation, depends on the types of their arguments.
class Call {
 public:
  Call(Operation operation, Operands arguments, Span span, Builder& builder)
      : operation_(operation),
        arguments_(std::move(arguments)),
        first_(*arguments_[0]->type),
        span_(span),
        builder_(builder),
        schema_(builder.schema()) {}

  const Expression* check(TypeKind result) {
    switch (operation_) {
      case O::min:
      case O::max: return arguments_.size() == 1 ? extreme_of_list() : make(check_numbers(arguments_, builder_));
      case O::abs:
      case O::clamp: return make(check_numbers(arguments_, builder_));
      case O::round: return make(builder_.type(arguments_.size() == 1 ? integer : real));
      case O::bit_and:
      case O::bit_or: return bits();
      case O::count:
        if (!first_.element->is(coin)) return make(builder_.type(integer));
        operation_ = O::sum;
        return sum();
      case O::sum:
      case O::product: return sum();
      case O::quantile: return quantile();
      case O::fit: return make(schema_.with_optional(schema_.list_of(builder_.type(real)), true));
      case O::mean:
      case O::median:
      case O::stddev: return statistic();
      case O::first: return make(schema_.with_optional(first_.element, true));
      case O::take:
      case O::reversed:
      case O::distinct: return make(schema_.list_of(first_.element));
      case O::sorted:
        return has_order(*arguments_.back()->type)
                   ? make(schema_.list_of(first_.element))
                   : builder_.fail_needing(arguments_.back(), "a list of numbers or text to sort by");
      case O::at_hand:
        return arguments_[0]->operation == O::table ? make(arguments_[0]->type)
                                                    : builder_.fail_needing(arguments_[0], "a table");
      case O::len: return length();
      case O::keys:
        return first_.is(map) || first_.is(flags) ? builder_.as_list(arguments_[0])
                                                  : builder_.fail_needing(arguments_[0], "a map");
      case O::values:
        return first_.is(map) ? make(schema_.list_of(first_.element)) : builder_.fail_needing(arguments_[0], "a map");
      case O::range: return make(schema_.list_of(builder_.type(integer)));
      case O::characters:
      case O::split: return make(schema_.list_of(builder_.type(string)));
      case O::matches: return with_pattern(builder_.type(boolean));
      case O::find_all: return with_pattern(schema_.list_of(builder_.type(string)));
      case O::number: return number();
      case O::repeat:
        return is_error(arguments_[1]) || lifted_type(arguments_[1], builder_)->is(error) ? builder_.error(span_)
                                                                                          : make(builder_.type(dice));
      default: return make(builder_.type(result));
    }
  }

 private:
  Expression* make(const Type* type) { return builder_.make(operation_, type, span_, arguments_); }

  const Expression* extreme_of_list() {
    if (!first_.is(list) || !has_order(*first_.element))
      return builder_.fail_needing(arguments_[0], "a list of numbers or text, or a second value,");
    operation_ = operation_ == O::min ? O::least : O::greatest;
    return make(schema_.with_optional(first_.element, true));
  }

  const Expression* bits() {
    bool is_wide = false;
    for (const Expression*& argument : arguments_) {
      if (!argument->type->is(flags) && !argument->type->is(enumeration))
        argument = builder_.require(argument, integer);
      is_wide = is_wide || argument->type->is(flags) || (argument->type->is_unsigned && argument->type->bits == 64);
    }
    return make(schema_.make(Type{.kind = integer, .is_unsigned = is_wide}));
  }

  const Expression* sum() {
    const Type& element = *first_.element;
    if (element.is_chance()) return make(builder_.type(dice));
    if (element.is_number() || element.is(null) || element.is(boolean))
      return make(builder_.type(element.is(real) ? real : integer));
    return builder_.fail_needing(arguments_[0], "a list of numbers or dice");
  }

  const Expression* statistic() {
    if (!first_.is_chance() && !first_.is(integer)) {
      arguments_[0] = first_.is(list) ? check_argument('N', arguments_[0], builder_)
                                      : builder_.fail_needing(arguments_[0], "a list of numbers, or dice,");
      return make(builder_.type(real, true));
    }
    if (operation_ == O::median) {
      Expression* half = builder_.make(O::real, builder_.type(real), span_);
      half->real = 0.5;
      return builder_.make(O::quantile, builder_.type(integer), span_, {arguments_[0], half});
    }
    operation_ = operation_ == O::mean ? O::expectation : O::spread;
    return make(builder_.type(real));
  }

  const Expression* quantile() {
    const bool is_of_list = first_.is(list);
    arguments_[0] = check_argument(is_of_list ? 'N' : 'd', arguments_[0], builder_);
    if (!is_of_list) return make(builder_.type(integer));
    operation_ = O::list_quantile;
    return make(builder_.type(real, true));
  }

  const Expression* length() {
    const Expression* text = builder_.convert(arguments_[0], builder_.type(string));
    arguments_[0] = text != nullptr ? text : builder_.as_list(arguments_[0]);
    return make(builder_.type(integer));
  }

  const Expression* with_pattern(const Type* result) {
    Expression* call = make(result);
    if (arguments_[1]->operation != O::text) return call;
    Result<Pattern> pattern = Pattern::compile(arguments_[1]->text->view());
    if (!pattern)
      return builder_.fail(span_of(arguments_[1]), "this is not an RE2 pattern: " + pattern.failure().message, "",
                           built_in::expression);
    call->pattern = &schema_.patterns.emplace_back(std::move(*pattern));
    return call;
  }

  const Expression* number() {
    arguments_[0] = builder_.plain(arguments_[0]);
    const Type& type = *arguments_[0]->type;
    if (type.is_number()) return arguments_[0];
    if (type.is_text()) return make(builder_.type(real, true));
    if (type.is(boolean) || type.is(enumeration) || type.is(flags))
      return make(schema_.make(Type{.kind = integer, .is_unsigned = type.is(flags)}));
    return builder_.fail_needing(arguments_[0], "text, a bool, an enum or flags");
  }

  Operation operation_;
  Operands arguments_;
  const Type& first_;
  Span span_;
  Builder& builder_;
  Schema& schema_;
};

}  // namespace

std::span<const BuiltInFunction> built_in_functions() { return functions; }

const BuiltInFunction* find_built_in_function(std::string_view name) { return find_named(functions, name); }

const Expression* check_built_in(const BuiltInFunction& function, Operands arguments, Span span, Builder& builder) {
  const std::string_view signature = function.signature;
  const std::string letters = replace_all(replace_all(signature, "?", ""), "*", "");
  const std::size_t least = std::min(signature.find_first_of("?*"), signature.size());
  if (arguments.size() < least || (arguments.size() > letters.size() && !signature.ends_with('*'))) {
    const std::string range = least == letters.size() ? "" : std::to_string(least) + " or ";
    return builder.fail(span,
                        fmt::format("`{}` takes {}{}, not {}", function.name, range,
                                    counted(letters.size(), "argument"), arguments.size()),
                        fmt::format("write `{}({})`", function.name, function.arguments));
  }
  for (std::size_t i = 0; i < arguments.size(); ++i)
    arguments[i] = check_argument(letters[std::min(i, letters.size() - 1)], arguments[i], builder);
  if (std::ranges::any_of(arguments, is_error)) return builder.error(span);
  return Call(function.operation, std::move(arguments), span, builder).check(function.result);
}

}  // namespace tabard
