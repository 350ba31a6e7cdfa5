// The part of the checker that lets `floor`, `ceil` and `round` take dice that are scaled by a real. Dice have whole
// outcomes, so `floor(d * 1.5)` becomes `roll r = d; floor(r * 1.5)`.
#include "base/text.h"
#include "check/built_in_functions.h"
#include "check/checker.h"
#include "check/operators.h"

namespace tabard {

// Dice stay dice as far up as they can, so that `(a + b) * 1.5` rolls their sum, and not each pair.
const Expression* Checker::scaled(const Syntax& syntax, std::vector<Roll>& rolls) {
  if (syntax.kind == Syntax::Kind::unary && syntax.token.is("-"))
    return check_unary("-", scaled(syntax.operands[0], rolls), span(syntax), builder_);
  const std::string& symbol = syntax.token.text;
  if (syntax.kind != Syntax::Kind::binary || !contains("+-*/", symbol)) return check(syntax);
  Operands sides{scaled(syntax.operands[0], rolls), scaled(syntax.operands[1], rolls)};
  const bool is_real = symbol == "/" || sides[0]->type->is(TypeKind::real) || sides[1]->type->is(TypeKind::real);
  for (const Expression*& side : sides) {
    if (!is_real || !side->type->is(TypeKind::dice)) continue;
    rolls.push_back({side, bind_variable("", builder_.type(TypeKind::integer), slots_++)});
    locals_.pop_back();
    side = use(rolls.back().outcome, span_of(side));
  }
  return check_binary(symbol, sides[0], sides[1], span(syntax), builder_);
}

const Expression* Checker::rounding(const BuiltInFunction& function, const Syntax& call) {
  std::vector<Roll> rolls;
  const Expression* value = scaled(call.operands[0], rolls);
  if (!value->type->is(TypeKind::dice)) value = check_built_in(function, {value}, span(call), builder_);
  for (const Roll& roll : rolls) {
    Expression* node =
        builder_.make(Operation::roll, builder_.type(TypeKind::dice), span(call), {roll.dice, value}, roll.outcome.bit);
    node->slot = roll.outcome.slot;
    value = node;
  }
  return value;
}

}  // namespace tabard
