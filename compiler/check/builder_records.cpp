// The part of the builder that makes records, such as `{id: w.id, dps: w.damage / w.delay}`.
#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/suggest.h"
#include "base/text.h"
#include "check/builder.h"

namespace tabard {
namespace {

// At every depth. Each type within has passed the limit, so this ends soon.
std::size_t count_fields(const Type& type) {
  std::size_t count = 0;
  if (!type.innermost().is_anonymous_record()) return count;
  for (const Field& field : type.innermost().shape->fields) count += 1 + count_fields(*field.type);
  return count;
}

}  // namespace

const Expression* Builder::record(const std::vector<std::string>& names, const Operands& values, Span span) {
  std::vector<const Type*> types;
  types.reserve(values.size());
  for (const Expression* value : values) types.push_back(value->type);
  const Type* type = schema_.anonymous_record(names, types);
  if (count_fields(*type) > limits::record_fields)
    return fail(span, "this record is past the limit of " + counted(limits::record_fields, "field"));
  return make(Operation::record, type, span, values);
}

const Expression* Builder::left_out(const Field& field, Span span) {
  const Type& type = *field.type;
  const bool has_default = is_given(field.default_value);
  if (has_default && !type.innermost().has_fields() && !type.is(TypeKind::map)) {
    Expression* node = make(Operation::default_of, &type, span);
    node->field = &field;
    return node;
  }
  if (!has_default && type.optional) return make(Operation::null, &type, span);
  if (!has_default && type.is(TypeKind::list)) return make(Operation::list, &type, span);
  if (!has_default && type.is(TypeKind::flags)) return make(Operation::integer, &type, span);
  return fail(span, fmt::format("a record of {} needs {}", quote(field.owner->name), quote(field.name)));
}

const Expression* Builder::convert_record(const Expression* value, const Type* wanted) {
  const Shape& given = *value->type->shape;
  const Shape& shape = *wanted->shape;
  if (shape.by != nullptr || shape.variant != nullptr || std::ranges::any_of(shape.fields, &Field::is_computed)) {
    return fail(span_of(value),
                quote(shape.name) + " has variants or computed fields, so only content can give a record of it");
  }
  for (const Field& field : given.fields) {
    if (shape.find(field.name) != nullptr) continue;
    return fail(span_of(value->operands[field.index]),
                fmt::format("{} has no field {}", quote(shape.name), quote(field.name)),
                suggest_or_list(field.name, shape.field_names()), built_in::unknown_name);
  }
  Operands values;
  for (const Field& field : shape.fields) {
    const Field* own = given.find(field.name);
    values.push_back(own != nullptr ? require(value->operands[own->index], field.type)
                                    : left_out(field, span_of(value)));
  }
  return make(Operation::record, schema_.with_optional(wanted, false), span_of(value), values);
}

const Type* Builder::common_record(const Type& a, const Type& b) {
  if (a.shape->field_names() != b.shape->field_names()) return nullptr;
  std::vector<const Type*> types;
  for (const Field& field : a.shape->fields) {
    types.push_back(common_type(field.type, b.shape->fields[field.index].type));
    if (types.back() == nullptr) return nullptr;
  }
  return schema_.with_optional(schema_.anonymous_record(a.shape->field_names(), types), a.optional || b.optional);
}

}  // namespace tabard
