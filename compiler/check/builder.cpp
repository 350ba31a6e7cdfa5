#include "check/builder.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/suggest.h"
#include "base/text.h"
#include "check/sharing.h"

namespace tabard {
namespace {

using enum TypeKind;

// Whether a value of one type can stand for the other as it is.
bool fits(const Type& found, const Type& wanted) {
  if (found.is(error) || wanted.is(error) || found.is(null)) return true;
  if (found.is_anonymous_record() && wanted.is_anonymous_record()) {
    return std::ranges::equal(found.shape->fields, wanted.shape->fields, [](const Field& a, const Field& b) {
      return a.name == b.name && fits(*a.type, *b.type);
    });
  }
  switch (wanted.kind) {
    case real: return found.is_number();
    case dice: return found.is(dice) || found.is(integer);
    case coin: return found.is(coin) || found.is(boolean);
    case string: return found.is_text();
    case record:
    case either:
    case reference: return found.has_fields() && found.shape == wanted.shape;
    case list: return found.is(list) && fits(*found.element, *wanted.element);
    case map:
      return found.is(map) && fits(*found.element, *wanted.element) &&
             (found.element->is(null) || fits(*found.key, *wanted.key));
    default: return found.kind == wanted.kind && found.enumeration == wanted.enumeration;
  }
}

std::string described(const Type& type) {
  Type required = type;
  required.optional = false;
  if (type.is(record) && type.shape->chain != nullptr) return "a call of the chain " + quote(type.shape->name);
  if (type.is(record)) return "a record of " + quote(type.shape->name);
  const std::string name = quote(type.is(integer) ? "int" : required.name());
  const Type* holder = &type;
  while (holder->is_collection() && (!holder->is(map) || holder->key->is(string))) holder = holder->element;
  return holder->is(map) ? name + " with keys of " + quote(holder->key->name()) : name;
}

}  // namespace

Expression* Builder::make(Operation operation, const Type* type, Span span, Operands operands, std::uint64_t binds) {
  Expression& node = schema_.expressions.emplace_back();
  node.operation = operation;
  node.type = std::ranges::any_of(operands, is_error) ? this->type(TypeKind::error) : type;
  node.position = span.position;
  node.length = span.length;
  node.written = span.written;
  node.binds = binds;
  node.operands = std::move(operands);
  for (const Expression* operand : node.operands) {
    node.variables |= operand->variables;
    node.height = std::max(node.height, operand->height + 1);
  }
  if (binds != last_variable) node.variables &= ~binds;
  if (node.height > limits::expression_height && !is_error(&node)) {
    node.type = fail(span, "this expression is past the limit of " + counted(limits::expression_height, "level"), "",
                     built_in::expression)
                    ->type;
  }
  if (!is_error(&node)) share_work(node, schema_);
  return &node;
}

const Expression* Builder::fail(Span span, std::string message, Help help, const BuiltIn& kind) {
  settings_.fail(kind, span.position, std::move(message))
      .with_length(std::max(span.length, 1U))
      .with_help(std::move(help));
  return error(span);
}

const Expression* Builder::fail_needing(const Expression* found, std::string_view needed) {
  if (is_error(found)) return found;
  const Type& type = *found->type;
  std::string help;
  if (type.is(coin)) help = "use `chance(...)` for its probability, and compare that";
  if (type.is(dice)) help = "use `mean(...)` or `chance(...)` for a figure, or `roll r = ...;` for one outcome";
  if (type.is(dice) && contains(needed, "second value"))
    help = "`lowest(...)` and `highest(...)` give the ends of dice";
  if (type.is(list) && type.element->is(dice)) help = "make a figure of each: `mean(x) for x in ...`";
  if (type.is(real) && contains(needed, "int"))
    help = "use `floor`, `ceil` or `round`; `div` divides without a fraction";
  if (type.is(TypeKind::record) && type.shape->chain != nullptr) help = "take a figure of it, such as `.mean_steps`";
  if (type.is(integer) && contains(needed, "bool")) help = "compare it with something";
  if (type.is_text() && (contains(needed, "number") || contains(needed, "int")))
    help = "`number(...)` reads a number from text";
  if (type.is(enumeration) && (contains(needed, "number") || contains(needed, "int")))
    help = "`number(...)` gives a member's number";
  return fail(
      span_of(found),
      fmt::format("{} is {}, but {} is needed here", quote(on_one_line(found->written)), described(type), needed),
      help);
}

const Expression* Builder::plain(const Expression* value) {
  if (!value->type->is_link()) return value;
  const Type* written = written_type(*value->type);
  return make(Operation::key_of,
              schema_.with_optional(written != nullptr ? written : type(string), value->type->optional), span_of(value),
              {value});
}

const Expression* Builder::convert_to_member(const Expression* value, const Type* wanted) {
  if (value->operation != Operation::text)
    return make(Operation::member_of, schema_.with_optional(wanted, true), span_of(value), {value});
  const Enumeration& members = *wanted->enumeration;
  const Enumeration::Member* member = members.find(value->text->view());
  if (member == nullptr) {
    return fail(span_of(value), fmt::format("{} has no member {}", quote(members.name), quote(value->text->view())),
                suggest_or_list(value->text->view(), members.names()), built_in::unknown_name);
  }
  Expression* constant = make(Operation::integer, schema_.with_optional(wanted, false), span_of(value));
  constant->integer = member->value;
  return constant;
}

// Converts inside a list or a choice, so that the members that they name are checked too.
const Expression* Builder::convert_parts(const Expression* value, const Type* wanted) {
  const bool is_list = value->operation == Operation::list;
  Operands operands = value->operands;
  bool optional = false;
  for (std::size_t i = is_list ? 0 : 1; i < operands.size(); ++i) {
    operands[i] = convert(operands[i], is_list ? wanted->element : wanted);
    if (operands[i] == nullptr) return nullptr;
    optional = optional || operands[i]->type->optional;
  }
  const Type* type = is_list ? schema_.list_of(schema_.with_optional(wanted->element, optional))
                             : schema_.with_optional(wanted, optional);
  return make(value->operation, type, span_of(value), operands);
}

const Expression* Builder::convert(const Expression* value, const Type* wanted) {
  const Type& found = *value->type;
  if (fits(found, *wanted)) return value;
  if (value->operation == Operation::once) return convert(value->operands[0], wanted);
  if ((value->operation == Operation::list && wanted->is(list)) ||
      (value->operation == Operation::conditional && !found.is_chance())) {
    return convert_parts(value, wanted);
  }
  if (value->operation == Operation::record && found.is_anonymous_record() && wanted->is_nested_record() &&
      !wanted->is_anonymous_record() && wanted->shape->chain == nullptr)
    return convert_record(value, wanted);
  if (const Field* target = found.is(either) && wanted->has_fields() ? target_in(found, *wanted->shape) : nullptr) {
    Expression* node = make(Operation::field, target->type, span_of(value), {value});
    node->field = target;
    return node;
  }
  const Field* variant = wanted->is(TypeKind::record) ? wanted->shape->variant : nullptr;
  if (variant != nullptr && found.has_fields() && found.shape == variant->owner) {
    Expression* node = make(Operation::field, variant->type, span_of(value), {value});
    node->field = variant;
    return node;
  }
  if (wanted->has_fields()) {
    const Field* key =
        wanted->shape->table != nullptr && wanted->target == nullptr ? wanted->shape->table->single_key() : nullptr;
    const Expression* converted = key != nullptr && !found.has_fields() ? convert(value, key->type) : nullptr;
    return converted != nullptr ? lookup(*wanted->shape->table, {converted}, span_of(value)) : nullptr;
  }
  if (found.is_link()) return convert(plain(value), wanted);
  if (found.is(enumeration) && wanted->is(string))
    return make(Operation::name_of, type(string, found.optional), span_of(value), {value});
  if (found.is(string) && (wanted->is(enumeration) || wanted->is(flags))) return convert_to_member(value, wanted);
  return nullptr;
}

const Expression* Builder::require(const Expression* value, const Type* wanted) {
  const Expression* converted = convert(value, wanted);
  return converted != nullptr ? converted : fail_needing(value, wanted->is(real) ? "a number" : described(*wanted));
}

const Type* Builder::common_type(const Type* a, const Type* b) {
  if (a->is_anonymous_record() && b->is_anonymous_record() && a->shape != b->shape) return common_record(*a, *b);
  if (!fits(*b, *a) || (a->is(null) && !b->is(null))) std::swap(a, b);
  if (!fits(*b, *a)) return nullptr;
  Type common = *a;
  common.optional = a->optional || b->optional;
  if (a->is(integer) && b->is(integer) && (a->bits != b->bits || a->is_unsigned != b->is_unsigned))
    common = {integer, common.optional};
  if (a->is_collection() && b->is_collection()) common.element = common_type(a->element, b->element);
  return schema_.make(common);
}

const Type* Builder::unify(const Expression*& a, const Expression*& b) {
  if (const Type* common = common_type(a->type, b->type)) return common;
  // A name in quotes becomes a member before a member becomes its name, and references become keys before either.
  const auto is_names = [](const Expression* e) {
    return e->operation == Operation::text || e->operation == Operation::list || e->operation == Operation::conditional;
  };
  for (const auto& [one, other] : {std::pair(&a, b), std::pair(&b, a)}) {
    const Type& wanted = *other->type;
    if (!(*one)->type->is(either) || !wanted.has_fields() || target_in(*(*one)->type, *wanted.shape) == nullptr)
      continue;
    *one = convert(*one, &wanted);
    return common_type(a->type, b->type);
  }
  if (a->type->is_link() || b->type->is_link()) {
    if (a->type->has_fields() && b->type->has_fields() && !(a->type->is_link() && b->type->is_link())) return nullptr;
    a = plain(a);
    b = plain(b);
    return unify(a, b);
  }
  const bool converts_a =
      a->type->innermost().is(string) ? is_names(a) : !(b->type->innermost().is(string) && is_names(b));
  const Expression*& from = converts_a ? a : b;
  const Expression* other = converts_a ? b : a;
  const Expression* converted = other->type->has_fields() ? nullptr : convert(from, other->type);
  if (converted == nullptr) return nullptr;
  from = converted;
  return common_type(a->type, b->type);
}

const Expression* Builder::lookup(const Table& table, const Operands& keys, Span span) {
  if (keys.size() != table.key.size()) {
    std::vector<std::string> names;
    names.reserve(table.key.size());
    for (const Field* field : table.key) names.push_back(field->name);
    return fail(span, table.key.empty()
                          ? quote(table.name) + " has no key to look a record up by"
                          : fmt::format("{} is looked up by {}", quote(table.name), quoted_list(names, "and")));
  }
  Operands converted;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Type* wanted = table.key[i]->type;
    if (wanted->is(reference)) wanted = written_type(*wanted) != nullptr ? written_type(*wanted) : type(string);
    const Expression* key = keys[i];
    if (key->type->is(TypeKind::record) && key->type->shape->table != nullptr &&
        key->type->shape->table->single_key() != nullptr) {
      key = make(Operation::otherwise, schema_.make(Type{.kind = reference, .shape = key->type->shape}), span_of(key),
                 {key, key});
    }
    converted.push_back(require(key, wanted));
  }
  Expression* node =
      make(Operation::lookup, schema_.make(Type{.kind = TypeKind::record, .optional = true, .shape = table.shape}),
           span, converted);
  node->table = &table;

  return node;
}

const Expression* Builder::as_list(const Expression* value) {
  const Type& found = *value->type;
  if (found.is(map)) return make(Operation::keys, schema_.list_of(found.key), span_of(value), {value});
  if (found.is(flags))
    return make(Operation::keys,
                schema_.list_of(schema_.make(Type{.kind = enumeration, .enumeration = found.enumeration})),
                span_of(value), {value});
  if (found.is(list)) return value;
  return make(Operation::list, type(TypeKind::error), span_of(value), {fail_needing(value, "a list")});
}

}  // namespace tabard
