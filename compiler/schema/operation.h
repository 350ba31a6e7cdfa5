// What a node of an expression does. An int may stand where the type says real, and a plain value where it says dice or
// coin, so no operation converts between those.
#pragma once

#include <cstdint>

namespace tabard {

// Operations that are worked out, and explained, alike.
enum class Family : std::uint8_t {
  constant,
  name,
  access,
  conversion,
  collection,
  control,
  logic,
  arithmetic,
  comparison,
  membership,
  of_numbers,
  of_lists,
  of_texts,
  of_dice,
  makes_dice
};

// A family has the numbers from this one on.
constexpr std::uint16_t first_of(Family family) { return static_cast<std::uint16_t>(static_cast<int>(family) << 8); }

enum class Operation : std::uint16_t {
  null = first_of(Family::constant),
  boolean,
  integer,
  wide_integer,
  real,
  text,
  dice,

  default_of = first_of(Family::name),  // a param, or an argument that was left out
  local,                                // `slot`
  named,                                // a `let` name: `slot`, filled from the operand on first use
  let,                                  // empties `slot`, then gives the operand
  table,
  once,  // the operand depends on no record, so all share one result

  field = first_of(Family::access),
  item,
  entry,
  lookup,
  referrers,
  of_chain,  // of a call of the chain `function`, its member at `slot`

  key_of = first_of(Family::conversion),  // what a link is written as; with `field`, that reference of an `either`
  name_of,                                // an enum's name
  member_of,                              // the enum member of a name, or null
  folded,                                 // text in lower case, or null

  list = first_of(Family::collection),
  each,         // list, body, condition; `slot` is the variable
  each_nested,  // the body is a further `each`
  record,       // an operand for each field of its type. A call of a chain is the record of its arguments

  conditional = first_of(Family::control),
  roll,
  otherwise,
  call,
  known,
  at_hand,
  exists,

  both = first_of(Family::logic),
  either,
  negation,

  minus = first_of(Family::arithmetic),
  add,
  subtract,
  multiply,
  divide,
  quotient,
  remainder,
  power,

  equal = first_of(Family::comparison),
  unequal,
  less,
  at_most,
  greater,
  at_least,

  contains = first_of(Family::membership),

  abs = first_of(Family::of_numbers),
  min,
  max,
  clamp,
  floor,
  ceil,
  round,
  sqrt,
  log,
  exp,
  bit_and,
  bit_or,

  count = first_of(Family::of_lists),
  sum,
  product,
  any,
  all,
  least,
  greatest,
  mean,
  median,
  stddev,
  list_quantile,
  fit,
  first,
  take,
  distinct,
  sorted,
  reversed,
  len,
  keys,
  values,
  range,

  lower = first_of(Family::of_texts),
  upper,
  trim,
  replace,
  split,
  characters,
  starts_with,
  ends_with,
  matches,
  find_all,
  width,
  join,
  to_text,
  number,

  chance = first_of(Family::of_dice),
  expectation,
  spread,
  lowest,
  highest,
  quantile,

  uniform = first_of(Family::makes_dice),
  coin,
  weighted,
  repeat,
  keep_highest,
  keep_lowest,
  explode,
  turns
};

constexpr Family family_of(Operation operation) { return static_cast<Family>(static_cast<int>(operation) >> 8); }

}  // namespace tabard
