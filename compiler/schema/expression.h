// A checked expression: every node has a type, and every name has become a slot, a field or a function.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "schema/operation.h"
#include "schema/type.h"
#include "source/position.h"

namespace tabard {

class Pattern;
struct Function;
struct Table;

struct Expression;

// How an `each` finds its items through an index, where its list is the same for every record and its condition has
// equalities or bounds between the item and something else. The index only narrows: the whole condition is still
// tested.
struct Join {
  // What the condition works out before its last equality. An item may be passed over only if that could neither fail
  // nor be unknown for it, so each part that decides this is tested by itself.
  struct Test {
    enum class Need : std::uint8_t {
      holds,    // where it is false, the rest is not reached
      known,    // it is compared for equality
      present,  // it is ordered, or is a truth
      small,    // it is a number that is added to others
      // It is one side of a bound, which asks for the item to be:
      under,
      not_over,
      over,
      not_under
    };
    const Expression* value;
    Need need;
  };

  // Of the item alone, and of everything but the item; each in the condition's order.
  std::vector<Test> item_tests, outer_tests;
  std::vector<const Expression*> keys, probes;
  // Likewise, all that the condition works out up to its last bound. Both have each bound.
  std::vector<Test> item_steps, outer_steps;
  std::size_t bounds = 0;
};

struct Expression {
  Operation operation = Operation::null;
  const Type* type = nullptr;
  std::vector<const Expression*> operands;

  std::int64_t integer = 0;
  double real = 0;
  const Text* text = nullptr;
  std::uint32_t slot = 0;
  const Field* field = nullptr;
  const Table* table = nullptr;
  const Function* function = nullptr;
  const Pattern* pattern = nullptr;
  // For `referrers`: the way from a record of `table` to the reference.
  std::vector<const Field*> path;

  const Join* join = nullptr;
  // On a function of a joined `each`: the result depends on the probes alone, so records that probe alike share it.
  bool is_grouped = false;
  // Where what is worked out once, for all records, is kept.
  std::uint32_t shared = 0;

  // A bit for each variable that it uses and does not bind. For `each` and `roll`, `binds` is their own.
  std::uint64_t variables = 0, binds = 0;
  std::uint32_t height = 1;
  // It reads a `circular` field, by whatever way, so its result may change while that is worked out.
  bool rests_on_circle = false;

  Position position = Position::none;
  std::uint32_t length = 0;
  std::string_view written;

  Range range() const { return {position, length}; }
};

// An expression with the number of slots that it needs. The record, or the arguments, come first.
struct Program {
  const Expression* root = nullptr;
  std::uint32_t slots = 0;
};

struct Message {
  struct Part {
    std::string text;
    const Expression* value = nullptr;
    std::string format;
  };
  std::vector<Part> parts;
};

}  // namespace tabard
