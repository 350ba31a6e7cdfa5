// The types that each operator takes and gives.
#pragma once

#include "check/builder.h"

namespace tabard {

const Expression* check_unary(std::string_view symbol, const Expression* operand, Span span, Builder& builder);
const Expression* check_binary(std::string_view symbol, const Expression* left, const Expression* right, Span span,
                               Builder& builder);
const Expression* check_conditional(const Expression* condition, const Expression* yes, const Expression* no, Span span,
                                    Builder& builder);
const Expression* check_index(const Expression* collection, const Operands& keys, Span span, Builder& builder);

// A bool or a coin.
const Expression* check_truth(const Expression* value, Builder& builder);
// Makes each operand an int, a real or dice, and gives the type of their sum.
const Type* check_numbers(Operands& operands, Builder& builder);
// Dice for what gives an int, a coin for what gives a bool.
const Type* lifted_type(const Expression* value, Builder& builder);

}  // namespace tabard
