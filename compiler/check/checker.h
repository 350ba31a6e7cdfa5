// Turns expression text into checked expressions: resolves names to slots, fields and functions, and infers types.
#pragma once

#include <set>

#include "check/builder.h"
#include "syntax/parser.h"

namespace tabard {

struct BuiltInFunction;

// Checks computed fields, functions and chains when they are first used, so that they can use each other in any order.
class Definitions {
 public:
  Definitions(Schema& schema, Settings& settings) : schema_(schema), settings_(settings) {}
  Schema& schema() { return schema_; }
  Settings& settings() { return settings_; }

  // Null if the type is not stated and depends on itself.
  const Type* type_of(const Field& field);
  // `type_of` does so too, but for a `circular` field, whose formula may well lead back to whatever asks.
  void check_formula(const Field& field);
  const Type* result_of(const Function& function);
  // False if it is being checked already.
  bool check_chain(const Function& function);
  bool is_too_deep() const;

 private:
  void check_start(Field& field);

  Schema& schema_;
  Settings& settings_;
  std::set<const void*> in_progress_;
};

// Checks the expressions that share one frame of slots: a rule's, a function's or a computed field's.
class Checker {
 public:
  // `self` is the record whose fields are in scope, if there is one. It has slot 0 either way, unless `arguments`
  // take the first slots. For a variant, slot 0 is its holder, and the fields of both are in scope.
  Checker(Definitions& definitions, const Shape* self, const Shape* arguments = nullptr);

  Builder& builder() { return builder_; }
  std::uint32_t slots() const { return slots_; }

  // Among the fields that are in scope.
  const Field* find_own(std::string_view name) const;
  // The variant that is in scope.
  const Expression* own_variant(Span at);

  // These give an error node, having reported why, for a `node` that is null or wrong.
  const Expression* check(const Node* node);
  const Expression* check_condition(const Node* node);
  // The text of a map's key.
  const Expression* check_name(const Node& entry);
  Message check_message(const Node* node);
  // Brings the variables of `item in list` loops into scope, in slots 1 and up, and gives their lists.
  std::vector<const Expression*> bind_loops(const Node* each);
  void bind_name(std::string_view name, const Expression* value);
  // The checker has the chain's arguments.
  void check_chain(Chain& chain);
  // A call of a chain becomes a record of its figures.
  const Expression* as_shown(const Expression* value);

 private:
  struct Local {
    std::string name;
    const Type* type;
    std::uint32_t slot;
    std::uint64_t bit;
    // For a `let` name.
    const Expression* definition;
  };

  struct Roll {
    const Expression* dice;
    Local outcome;
  };

  std::optional<Syntax> parse(const Node* node);
  void fail_syntax(const SyntaxError& error);
  Span span(std::size_t begin, std::size_t end) const;
  Span span(const Syntax& syntax) const { return span(syntax.begin, syntax.end); }
  Span span(const Token& token) const { return span(token.begin, token.end); }

  const Local& bind_variable(std::string_view name, const Type* type, std::uint32_t slot);
  const Local* find_local(std::string_view name) const;
  const Expression* use(const Local& local, Span at);

  const Expression* check(const Syntax& syntax);
  const Expression* literal(const Token& token);
  const Expression* list(const Syntax& syntax);
  const Expression* record(const Syntax& syntax);
  const Expression* binding(const Syntax& syntax);
  // Brings the name of a `let` or `roll` into scope, and gives its value; and takes it out again.
  const Expression* bind(const Syntax& syntax);
  const Expression* close_binding(const Syntax& syntax, const Expression* value, const Expression* body,
                                  const Type* type);
  const Expression* each(const Syntax& syntax);

  // In checker_names.cpp.
  const Expression* name(const Syntax& syntax);
  const Expression* unknown_name(const Syntax& syntax);
  const Expression* member(const Syntax& syntax);
  const Expression* field(const Expression* record, const Field& field, Span at);
  const Expression* own_field(const Field& own, Span at);
  const Expression* param(const Field& param, Span at);
  const Expression* table(const Table& table, Span at);
  const Expression* call(const Syntax& syntax);
  const Expression* call_function(const Function& function, const Syntax& syntax);
  bool arrange(const Syntax& call, const std::vector<std::string>& names, Operands& arguments);
  const Expression* referrers(const Syntax& syntax);

  // In checker_rounding.cpp.
  const Expression* rounding(const BuiltInFunction& function, const Syntax& call);
  const Expression* scaled(const Syntax& syntax, std::vector<Roll>& rolls);

  // In checker_chains.cpp.
  const Expression* step(const Syntax& syntax, const Chain& chain);
  const Expression* next_state(const Expression* value, const Chain& chain);
  const Expression* fail_too_deep(Span at);
  const Expression* chain_member(const Expression* call, std::string_view name, Span at, Span of_name);

  Definitions& definitions_;
  Schema& schema_;
  Settings& settings_;
  Builder builder_;
  std::optional<Local> self_;
  // What `self` was given as.
  const Shape* scope_;
  std::vector<Local> locals_;
  std::uint32_t slots_ = 0;
  std::uint64_t next_bit_ = 1;
  // Of the text that is being checked.
  std::string_view text_;
  std::vector<Position> positions_;
  // The end of the last name that was reported for lacking its backticks.
  const char* unquoted_until_ = nullptr;
};

}  // namespace tabard
