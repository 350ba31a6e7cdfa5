// The names of the built-in functions, and the types that they take and give. evaluate/ has what they do.
#pragma once

#include "check/builder.h"

namespace tabard {

struct BuiltInFunction {
  std::string_view name;
  Operation operation;
  // How each argument is checked, a letter each; see built_in_functions.cpp. Those after `?` may be left out.
  std::string_view signature;
  // `error` where the type depends on the arguments.
  TypeKind result;
  // Separated by ", ".
  std::string_view arguments;
};

std::span<const BuiltInFunction> built_in_functions();
const BuiltInFunction* find_built_in_function(std::string_view name);

const Expression* check_built_in(const BuiltInFunction& function, Operands arguments, Span span, Builder& builder);

}  // namespace tabard
