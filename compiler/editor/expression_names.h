// Completion and hover of the names in the expressions of project files and packs.
#pragma once

#include "editor/expression_scope.h"

namespace tabard {

bool is_schema_file(const std::string& path, const Schema& schema);

Offers complete_expression(const Schema& schema, std::string_view text, std::size_t caret);

struct NameInExpression {
  ScopeName name;
  std::size_t begin = 0, end = 0;
};
std::optional<NameInExpression> name_in_expression(const Schema& schema, std::string_view text, std::size_t caret);

}  // namespace tabard
