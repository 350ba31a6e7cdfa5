#include "check/checker.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "check/operators.h"
#include "check/sharing.h"
#include "dice/notation.h"
#include "schema/reads.h"

namespace tabard {

// Each level may be an expression of the greatest height, and all of them must fit on the stack.
bool Definitions::is_too_deep() const { return in_progress_.size() > limits::definition_depth; }

namespace {

// The type with `string` in place of `asset`.
const Type* as_text(const Type* type, Schema& schema) {
  Type text = *type;
  if (type->is_collection()) {
    text.element = as_text(type->element, schema);
  } else {
    text.kind = TypeKind::string;
  }
  return schema.make(text);
}

}  // namespace

// It also gives the field its type, if that is not stated.
void Definitions::check_start(Field& field) {
  Checker checker(*this, nullptr);
  Builder& builder = checker.builder();
  const Span at{field.circular->position, field.circular->position.length, field.circular->text};
  const Expression* start = is_given(field.circular)
                                ? checker.check(field.circular)
                                : builder.make(Operation::null, builder.type(TypeKind::null, true), at);
  const Reads reads = reads_of(*start, schema_);
  const Type* type = field.type != nullptr ? field.type : start->type;
  if (!reads.fields.empty() || !reads.tables.empty()) {
    start = builder.fail(span_of(start), "a `circular` field cannot start at what content says",
                         "give it a constant or a param");
  } else if (!type->is(TypeKind::boolean) && !type->is_number() && !type->is(TypeKind::error)) {
    start = builder.fail(at, "a `circular` field is a bool or a number", "state its `type`, such as `optional<real>`");
  }
  start = builder.require(start, type);
  field.type = is_error(start) ? start->type : schema_.with_optional(type, type->optional || start->type->optional);
  field.start = {start, checker.slots()};
}

const Type* Definitions::type_of(const Field& field) {
  if (!field.is_circular()) {
    check_formula(field);
  } else if (field.start.root == nullptr && in_progress_.insert(&field.start).second) {
    check_start(const_cast<Field&>(field));
    in_progress_.erase(&field.start);
  }
  return field.type;
}

void Definitions::check_formula(const Field& field) {
  if (!field.is_computed() || field.value.root != nullptr || !in_progress_.insert(&field).second) return;
  Checker checker(*this, field.owner);
  auto& computed = const_cast<Field&>(field);
  if (field.is_circular()) type_of(field);
  const Expression* value = checker.check(field.formula);
  computed.is_computed_path = field.type != nullptr && field.type->innermost().is(TypeKind::asset) &&
                              value->type->innermost().is(TypeKind::string);
  if (field.type != nullptr)
    value = checker.builder().require(value, computed.is_computed_path ? as_text(field.type, schema_) : field.type);
  if (field.type == nullptr) computed.type = value->type;
  computed.value = {shared_root(value, schema_), checker.slots()};
  in_progress_.erase(&field);
}

const Type* Definitions::result_of(const Function& function) {
  if (function.chain != nullptr || function.body.root != nullptr || !in_progress_.insert(&function).second)
    return function.result;
  Checker checker(*this, nullptr, function.arguments);
  const Expression* body = checker.check(function.formula);
  auto& checked = const_cast<Function&>(function);
  if (function.result != nullptr) body = checker.builder().require(body, function.result);
  checked.result =
      schema_.with_optional(function.result != nullptr ? function.result : body->type, body->type->optional);
  checked.body = {body, checker.slots()};
  in_progress_.erase(&function);
  return function.result;
}

Checker::Checker(Definitions& definitions, const Shape* self, const Shape* arguments)
    : definitions_(definitions),
      schema_(definitions.schema()),
      settings_(definitions.settings()),
      builder_(schema_, settings_),
      scope_(self) {
  if (self != nullptr) {
    const Shape* holder = self->variant != nullptr ? self->variant->owner : self;
    self_ = bind_variable("self", schema_.make(Type{.kind = TypeKind::record, .shape = holder}), 0);
    locals_.clear();
  }
  slots_ = arguments != nullptr ? 0 : 1;
  if (arguments == nullptr) return;
  for (const Field& argument : arguments->fields) bind_variable(argument.name, argument.type, slots_++);
}

const Checker::Local& Checker::bind_variable(std::string_view name, const Type* type, std::uint32_t slot) {
  const std::uint64_t bit = next_bit_;
  if (next_bit_ != last_variable) next_bit_ <<= 1;
  return locals_.emplace_back(Local{std::string(name), type, slot, bit, nullptr});
}

void Checker::bind_name(std::string_view name, const Expression* value) {
  locals_.push_back({std::string(name), value->type, slots_++, 0, shared_root(value, schema_)});
}

const Checker::Local* Checker::find_local(std::string_view name) const { return find_named(locals_, name); }

const Expression* Checker::use(const Local& local, Span at) {
  Expression* node = local.definition != nullptr ? builder_.make(Operation::named, local.type, at, {local.definition})
                                                 : builder_.make(Operation::local, local.type, at);
  node->slot = local.slot;
  node->variables |= local.bit;
  return node;
}

Span Checker::span(std::size_t begin, std::size_t end) const {
  const Position last = end > begin ? advance(positions_[end - 1], 1) : positions_[begin];
  return {positions_[begin], static_cast<std::uint32_t>(last) - static_cast<std::uint32_t>(positions_[begin]),
          text_.substr(begin, end - begin)};
}

void Checker::fail_syntax(const SyntaxError& error) {
  builder_.fail(span(error.begin, error.end), error.message, error.help, built_in::expression);
}

std::optional<Syntax> Checker::parse(const Node* node) {
  if (node != nullptr && node->kind == NodeKind::null && node->text.empty())
    settings_.fail(*node, quote(node->name) + " needs an expression");
  if (settings_.scalar(node) == nullptr) return std::nullopt;
  text_ = node->text;
  unquoted_until_ = text_.data();
  positions_ = settings_.positions_in(*node);
  SyntaxError error;
  std::optional<Syntax> syntax = parse_expression(text_, error);
  if (!syntax) fail_syntax(error);
  return syntax;
}

const Expression* Checker::check(const Node* node) {
  const std::optional<Syntax> syntax = parse(node);
  return syntax ? check(*syntax) : builder_.error({});
}

const Expression* Checker::check_condition(const Node* node) {
  return shared_root(builder_.require(check(node), TypeKind::boolean), schema_);
}

const Expression* Checker::check_name(const Node& entry) {
  // A field's name may be no expression, as `equip-1hand` is not.
  if (const Field* own = find_own(entry.name))
    return own_field(*own, {entry.name_position, static_cast<std::uint32_t>(entry.name.size()), entry.name});
  const Node text{.text = entry.name, .position = entry.name_position};
  return check(&text);
}

Message Checker::check_message(const Node* node) {
  Message message;
  if (settings_.scalar(node) == nullptr) return message;
  text_ = node->text.substr(0, node->text.find_last_not_of(" \n") + 1);
  unquoted_until_ = text_.data();
  positions_ = settings_.positions_in(*node);
  SyntaxError error;
  const auto parts = parse_message(text_, error);
  if (!parts) fail_syntax(error);
  for (const MessagePart& part : parts.value_or(std::vector<MessagePart>())) {
    const Expression* value = part.value ? check(*part.value) : nullptr;
    if (value != nullptr && !part.format.empty()) value = builder_.require(value, TypeKind::real);
    message.parts.push_back({part.text, value != nullptr ? shared_root(value, schema_) : nullptr, part.format});
  }
  return message;
}

std::vector<const Expression*> Checker::bind_loops(const Node* each) {
  const std::vector<const Node*> loops = Settings::items(each);
  std::vector<const Expression*> lists;
  slots_ += static_cast<std::uint32_t>(loops.size());
  for (const Node* loop : loops) {
    const std::optional<Syntax> syntax = parse(loop);
    if (!syntax) return {builder_.error({})};
    if (syntax->kind != Syntax::Kind::binary || !syntax->token.is("in") ||
        syntax->operands[0].kind != Syntax::Kind::name) {
      return {builder_.fail(span(*syntax), "`each` is written `item in list`", "", built_in::expression)};
    }
    const Expression* items = builder_.as_list(check(syntax->operands[1]));
    lists.push_back(shared_root(items, schema_));
    bind_variable(syntax->operands[0].token.text,
                  is_error(items) ? builder_.type(TypeKind::error) : items->type->element,
                  static_cast<std::uint32_t>(lists.size()));
  }
  return lists;
}

const Expression* Checker::literal(const Token& token) {
  const Span at = span(token);
  Expression* node = nullptr;
  if (token.kind == Token::Kind::integer) {
    const WholeNumber number = parse_whole_number(token.text);
    node = builder_.make(number.fits_signed() ? Operation::integer : Operation::wide_integer,
                         schema_.make(Type{.kind = TypeKind::integer, .is_unsigned = !number.fits_signed()}), at);
    node->integer = number.bits();
  } else if (token.kind == Token::Kind::real) {
    node = builder_.make(Operation::real, builder_.type(TypeKind::real), at);
    node->real = parse_real(token.text).value_or(0);
  } else if (token.kind == Token::Kind::text) {
    node = builder_.make(Operation::text, builder_.type(TypeKind::string), at);
    node->text = schema_.arena.text(token.text);
  } else if (token.is("null")) {
    node = builder_.make(Operation::null, builder_.type(TypeKind::null, true), at);
  } else if (token.kind == Token::Kind::symbol) {
    node = builder_.make(Operation::boolean, builder_.type(TypeKind::boolean), at);
    node->integer = token.is("true") ? 1 : 0;
  } else {
    const Result<std::string> notation = tidy_notation(token.text);
    if (!notation)
      return builder_.fail(at, quote(token.text) + " is not dice", notation.failure().message, built_in::expression);
    node = builder_.make(Operation::dice, builder_.type(TypeKind::dice), at);
    node->text = schema_.arena.text(*notation);
  }
  return node;
}

const Expression* Checker::list(const Syntax& syntax) {
  Operands items;
  const Type* element = builder_.type(TypeKind::null);
  for (const Syntax& operand : syntax.operands) items.push_back(check(operand));
  for (const Expression* item : items) {
    const Expression* so_far = builder_.make(Operation::local, element, span_of(item));
    element = builder_.unify(so_far, item);
    if (element == nullptr)
      return builder_.fail(span_of(item), "the items of a list must be of one type",
                           "`text(...)` makes text of any value");
  }
  for (const Expression*& item : items) item = builder_.require(item, element);
  return builder_.make(Operation::list, schema_.list_of(element), span(syntax), items);
}

const Expression* Checker::record(const Syntax& syntax) {
  std::vector<std::string> names;
  Operands values;
  for (const Syntax& field : syntax.operands) {
    if (std::ranges::count(names, field.token.text) > 0)
      return builder_.fail(span(field.token), quote(field.token.text) + " is given twice", "",
                           built_in::duplicate_name);
    names.push_back(field.token.text);
    values.push_back(check(field));
  }
  return builder_.record(names, values, span(syntax));
}

const Expression* Checker::bind(const Syntax& syntax) {
  const Expression* value = check(syntax.operands[0]);
  if (syntax.kind == Syntax::Kind::roll) {
    const Type* rolled = lifted_type(value, builder_);
    TypeKind outcome = TypeKind::error;
    if (rolled->is(TypeKind::coin)) outcome = TypeKind::boolean;
    if (rolled->is(TypeKind::dice)) outcome = TypeKind::integer;
    bind_variable(syntax.token.text, builder_.type(outcome), slots_++);
  } else {
    bind_name(syntax.token.text, value);
  }
  return value;
}

const Expression* Checker::close_binding(const Syntax& syntax, const Expression* value, const Expression* body,
                                         const Type* type) {
  const Local local = locals_.back();
  locals_.pop_back();
  Expression* node = syntax.kind == Syntax::Kind::roll
                         ? builder_.make(Operation::roll, type, span(syntax), {value, body}, local.bit)
                         : builder_.make(Operation::let, type, span(syntax), {body});
  node->slot = local.slot;
  return node;
}

const Expression* Checker::binding(const Syntax& syntax) {
  const Expression* value = bind(syntax);
  const Expression* body = check(syntax.operands[1]);
  return close_binding(syntax, value, body,
                       syntax.kind == Syntax::Kind::roll ? lifted_type(body, builder_) : body->type);
}

const Expression* Checker::each(const Syntax& syntax) {
  Operands operands{builder_.as_list(check(syntax.operands[0]))};
  const Local local = bind_variable(
      syntax.token.text, is_error(operands[0]) ? builder_.type(TypeKind::error) : operands[0]->type->element, slots_++);
  operands.push_back(check(syntax.operands[1]));
  if (syntax.operands.size() > 2) operands.push_back(builder_.require(check(syntax.operands[2]), TypeKind::boolean));
  locals_.pop_back();
  const bool is_nested = syntax.kind == Syntax::Kind::each_nested;
  Expression* node = builder_.make(is_nested ? Operation::each_nested : Operation::each,
                                   is_nested ? operands[1]->type : schema_.list_of(operands[1]->type), span(syntax),
                                   operands, local.bit);
  node->slot = local.slot;
  return node;
}

const Expression* Checker::check(const Syntax& syntax) {
  using Kind = Syntax::Kind;
  switch (syntax.kind) {
    case Kind::literal: return literal(syntax.token);
    case Kind::name: return name(syntax);
    case Kind::list: return list(syntax);
    case Kind::record: return record(syntax);
    case Kind::let:
    case Kind::roll: return binding(syntax);
    case Kind::member: return member(syntax);
    case Kind::call: return call(syntax);
    case Kind::each:
    case Kind::each_nested: return each(syntax);
    default: break;
  }
  Operands operands;
  for (const Syntax& operand : syntax.operands) operands.push_back(check(operand));
  switch (syntax.kind) {
    case Kind::unary: return check_unary(syntax.token.text, operands[0], span(syntax), builder_);
    case Kind::binary: return check_binary(syntax.token.text, operands[0], operands[1], span(syntax), builder_);
    case Kind::conditional: return check_conditional(operands[0], operands[1], operands[2], span(syntax), builder_);
    case Kind::index: return check_index(operands[0], {operands.begin() + 1, operands.end()}, span(syntax), builder_);
    default: return operands[0];
  }
}

}  // namespace tabard
