// Finds the expression at a place in a project file or a pack, and what is in scope there. The YAML is only sketched,
// so it may be half typed.
#pragma once

#include <optional>

#include "schema/schema.h"

namespace tabard {

struct ExpressionSite {
  // A name that a `let` or an `each` gives.
  struct Binding {
    std::string name, text;
    // It is an item of what `text` gives.
    bool is_item = false;
  };

  // As long as it is written, with its escapes blanked.
  std::string text;
  // Where that starts in the file.
  std::size_t begin = 0;
  // It is no expression, but the table or type that a `for` names.
  bool is_subject = false;

  // Those whose fields are in scope; null where there is none.
  const Shape* subject = nullptr;
  const Shape* arguments = nullptr;
  std::vector<Binding> bindings;
};

// The character at `caret` must be a part of it.
std::optional<ExpressionSite> find_expression(const Schema& schema, std::string text, std::size_t caret);

}  // namespace tabard
