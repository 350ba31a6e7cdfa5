// Makes expression nodes, works out what each depends on, and converts between types.
#pragma once

#include "project/settings.h"
#include "schema/schema.h"

namespace tabard {

// A stretch of an expression's text.
struct Span {
  Position position = Position::none;
  std::uint32_t length = 0;
  std::string_view written;
};

inline Span span_of(const Expression* e) { return {e->position, e->length, e->written}; }
inline bool is_error(const Expression* e) { return e->type->innermost().is(TypeKind::error); }

using Operands = std::vector<const Expression*>;

class Builder {
 public:
  Builder(Schema& schema, Settings& settings) : schema_(schema), settings_(settings) {}

  Schema& schema() { return schema_; }
  const Type* type(TypeKind kind, bool optional = false) { return schema_.make(kind, optional); }

  // The node is an error if an operand is. `binds` is the bit of a variable that it introduces.
  Expression* make(Operation operation, const Type* type, Span span, Operands operands = {}, std::uint64_t binds = 0);
  Expression* error(Span span) { return make(Operation::null, type(TypeKind::error), span); }
  const Expression* fail(Span span, std::string message, Help help = {}, const BuiltIn& kind = built_in::type);
  // "`x` is `string`, but a number is needed"; nothing is said of an operand that is already an error.
  const Expression* fail_needing(const Expression* found, std::string_view needed);

  // A reference as its key; anything else as it is.
  const Expression* plain(const Expression* value);
  // Null if it cannot be. Whether a value may be null is not part of fitting: that shows when it is used.
  const Expression* convert(const Expression* value, const Type* wanted);
  // Reports where it cannot be.
  const Expression* require(const Expression* value, const Type* wanted);
  const Expression* require(const Expression* value, TypeKind wanted) { return require(value, type(wanted)); }
  // Converts both to one type, and gives it; null if there is none.
  const Type* unify(const Expression*& a, const Expression*& b);
  // A table's record by its key fields.
  const Expression* lookup(const Table& table, const Operands& keys, Span span);
  // Flags and maps as lists of their members and keys.
  const Expression* as_list(const Expression* value);
  // `{name: value, ...}`.
  const Expression* record(const std::vector<std::string>& names, const Operands& values, Span span);

 private:
  const Expression* convert_to_member(const Expression* value, const Type* wanted);
  const Expression* convert_parts(const Expression* value, const Type* wanted);
  const Type* common_type(const Type* a, const Type* b);
  // In builder_records.cpp. `{...}` can stand for a record of a declared type.
  const Expression* convert_record(const Expression* value, const Type* wanted);
  const Expression* left_out(const Field& field, Span span);
  const Type* common_record(const Type& a, const Type& b);

  Schema& schema_;
  Settings& settings_;
};

}  // namespace tabard
