// The names that can stand at a place in an expression. The checker needs a whole expression; this gets by with the
// tokens of half a one, and works out only as much of their types as a `.` needs.
#pragma once

#include "editor/completion.h"
#include "editor/expression_site.h"
#include "syntax/parser.h"

namespace tabard {

struct ScopeName {
  Offer::Kind kind = Offer::Kind::variable;
  std::string name;
  // Null where it is not known.
  const Type* type = nullptr;
  // How it is declared, and its doc in Markdown.
  std::string heading, doc;
  Range position;
};

class ExpressionScope {
 public:
  ExpressionScope(const Schema& schema, const ExpressionSite& site);

  // The word that holds this offset of the site's text; null if there is none.
  const Token* word_at(std::size_t offset) const;
  // Those that could stand in its place. One that hides another comes first.
  std::vector<ScopeName> names_for(const Token& word);

 private:
  using Binding = ExpressionSite::Binding;

  std::vector<Binding> bindings_for(std::size_t word) const;
  std::string text_until_end_of_clause(std::size_t first) const;
  std::string text_before_dot(std::size_t dot) const;

  std::vector<ScopeName> plain_names();
  std::vector<ScopeName> members_of(const Type* type) const;
  ScopeName name_of(const Table& table);
  const Type* type_of(const std::string& text);
  const Type* type_of(const Binding& binding);
  const Type* type_of(const Syntax& syntax);
  const Type* type_of_name(const std::string& name);
  const Type* type_of_call(const Syntax& call);
  const Type* type_within(const Syntax& syntax);
  const Type* record_of(const Shape& shape);
  const Type* list_of(const Type* element);

  const Schema& schema_;
  const ExpressionSite& site_;
  std::vector<Token> tokens_;
  // The later hide the earlier.
  std::vector<Binding> bindings_;
  std::vector<std::pair<std::string, const Type*>> inner_;
  std::deque<Type> types_;
  // Names may be given in terms of each other, round a circle.
  int steps_left_ = 2000;
};

}  // namespace tabard
