// A chain: a state of whole numbers that changes by chance, step by step, until a condition holds.
#pragma once

#include <string>
#include <vector>

#include "schema/expression.h"

namespace tabard {

struct Node;

// Its expressions share one frame, which starts with the arguments. The last of those is `limit`.
struct Chain {
  // What a call of it has.
  struct Member {
    enum class Kind : std::uint8_t { steps, mean_steps, finished, result, total };
    std::string name;
    Kind kind = Kind::steps;
    const Type* type = nullptr;
    // Of a result or a total.
    const Expression* value = nullptr;
  };

  const Node* declaration = nullptr;
  // The names of the state's numbers, which have the slots from `state_slot` on.
  std::vector<std::string> state;
  std::uint32_t state_slot = 0;
  // Each gives a state: a list with dice for each number, or just the dice if there is one. A `step` may choose among
  // lists by `roll` and by coins, which no other expression can.
  const Expression* start = nullptr;
  const Expression* step = nullptr;
  const Expression* until = nullptr;
  // Empty until it is checked.
  std::vector<Member> members;
  std::uint32_t slots = 0, height = 0;

  // All of its expressions.
  std::vector<const Expression*> parts() const {
    std::vector<const Expression*> all{start, step, until};
    for (const Member& member : members) all.push_back(member.value);
    std::erase(all, nullptr);
    return all;
  }
};

}  // namespace tabard
