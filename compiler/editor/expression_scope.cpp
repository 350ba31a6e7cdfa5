#include "editor/expression_scope.h"

#include <algorithm>

#include "base/text.h"
#include "check/built_in_functions.h"
#include "editor/field_docs.h"

namespace tabard {
namespace {

using Kind = Offer::Kind;

int depth_change(const Token& token) {
  if (token.is("(") || token.is("[") || token.is("{")) return 1;
  return token.is(")") || token.is("]") || token.is("}") ? -1 : 0;
}

std::string with_type(const std::string& name, const Type* type) {
  return type != nullptr && !type->is(TypeKind::error) ? name + ": " + type->name() : name;
}

void add_fields(const Shape* shape, Kind kind, std::vector<ScopeName>& names) {
  for (const Field* field : shape != nullptr ? shape->all_fields() : std::vector<const Field*>()) {
    names.push_back(
        {kind, field->name, field->type, with_type(field->name, field->type), document_field(*field), field->position});
  }
}

ScopeName describe(const Function& function) {
  std::vector<std::string> arguments;
  arguments.reserve(function.arguments->fields.size());
  for (const Field& argument : function.arguments->fields) arguments.push_back(with_type(argument.name, argument.type));
  const std::string call = function.name + "(" + join(arguments, ", ") + ")";
  return {Kind::function, function.name,
          nullptr,        with_type(call, function.chain == nullptr ? function.result : nullptr),
          function.doc,   function.position};
}

const Type* item_of(const Type* type) {
  if (type == nullptr) return nullptr;
  return type->is(TypeKind::map) ? type->key : type->element;
}

}  // namespace

ExpressionScope::ExpressionScope(const Schema& schema, const ExpressionSite& site) : schema_(schema), site_(site) {
  std::optional<SyntaxError> error;
  for (Token token = read_token(site.text, 0, error); token.kind != Token::Kind::end;
       token = read_token(site.text, tokens_.back().end, error))
    tokens_.push_back(token);
}

const Token* ExpressionScope::word_at(std::size_t offset) const {
  const auto found =
      std::ranges::find_if(tokens_, [&](const Token& one) { return one.begin <= offset && offset < one.end; });
  return found != tokens_.end() && found->kind == Token::Kind::name ? &*found : nullptr;
}

std::string ExpressionScope::text_until_end_of_clause(std::size_t first) const {
  std::size_t last = first;
  for (int depth = 0; last < tokens_.size(); ++last) {
    const Token& token = tokens_[last];
    const bool ends_it = token.is(";") || token.is(",") || token.is("for") || (token.is("if") && last > first);
    if (depth == 0 && ends_it) break;
    depth += depth_change(token);
    if (depth < 0) break;
  }
  return last > first ? site_.text.substr(tokens_[first].begin, tokens_[last - 1].end - tokens_[first].begin) : "";
}

std::string ExpressionScope::text_before_dot(std::size_t dot) const {
  std::size_t first = dot;
  for (int depth = 0; first > 0; --first) {
    const Token& token = tokens_[first - 1];
    const bool is_name = token.kind == Token::Kind::name;
    const bool goes_on = is_name ? tokens_[first].kind != Token::Kind::name : token.is(".") || depth_change(token) < 0;
    if (depth == 0 && !goes_on) break;
    depth -= depth_change(token);
  }
  return site_.text.substr(tokens_[first].begin, tokens_[dot].begin - tokens_[first].begin);
}

// A loop's variable is used before it is given too, so its scope is the brackets that hold its `for`.
std::vector<ExpressionSite::Binding> ExpressionScope::bindings_for(std::size_t word) const {
  std::vector<Binding> bindings = site_.bindings;
  for (std::size_t i = 0; i + 2 < tokens_.size(); ++i) {
    const bool is_loop = tokens_[i].is("for");
    if (!(is_loop || (i < word && (tokens_[i].is("let") || tokens_[i].is("roll")))) || i + 1 == word) continue;
    int depth = 0;
    int outermost = 0;
    for (std::size_t k = std::min(i, word); k < std::max(i, word); ++k)
      outermost = std::min(outermost, depth += depth_change(tokens_[k]));
    if (i < word ? outermost < 0 : depth > outermost) continue;
    bindings.push_back({tokens_[i + 1].text, tokens_[i].is("roll") ? "" : text_until_end_of_clause(i + 3), is_loop});
  }
  return bindings;
}

const Type* ExpressionScope::record_of(const Shape& shape) {
  return &types_.emplace_back(Type{.kind = TypeKind::record, .shape = &shape});
}

const Type* ExpressionScope::list_of(const Type* element) {
  return element != nullptr ? &types_.emplace_back(Type{.kind = TypeKind::list, .element = element}) : nullptr;
}

ScopeName ExpressionScope::name_of(const Table& table) {
  const Type* type = list_of(record_of(*table.shape));
  return {Kind::table, table.name, type, "table " + table.name, table.shape->doc, table.shape->position};
}

// All but those that are bound.
std::vector<ScopeName> ExpressionScope::plain_names() {
  std::vector<ScopeName> names;
  add_fields(site_.arguments, Kind::variable, names);
  if (const Shape* subject = site_.subject) {
    const Shape& whole = subject->variant != nullptr ? *subject->variant->owner : *subject;
    add_fields(subject, Kind::field, names);
    add_fields(&whole != subject ? &whole : nullptr, Kind::field, names);
    names.push_back({Kind::variable, "self", record_of(whole), "self: " + whole.name, whole.doc, whole.position});
  }
  add_fields(schema_.params, Kind::param, names);
  for (const Table& table : schema_.tables) names.push_back(name_of(table));
  return names;
}

std::vector<ScopeName> ExpressionScope::members_of(const Type* type) const {
  std::vector<ScopeName> names;
  if (type == nullptr || !type->has_fields()) return names;
  if (type->shape->chain == nullptr) {
    add_fields(type->shape, Kind::field, names);
    return names;
  }
  for (const Chain::Member& member : type->shape->chain->chain->members)
    names.push_back({Kind::field, member.name, member.type, with_type(member.name, member.type)});
  return names;
}

const Type* ExpressionScope::type_of(const std::string& text) {
  SyntaxError error;
  const std::optional<Syntax> syntax = parse_expression(text, error);
  return syntax ? type_of(*syntax) : nullptr;
}

const Type* ExpressionScope::type_of(const Binding& binding) {
  const Type* type = type_of(binding.text);
  return binding.is_item ? item_of(type) : type;
}

const Type* ExpressionScope::type_of_name(const std::string& name) {
  for (auto inner = inner_.rbegin(); inner != inner_.rend(); ++inner) {
    if (inner->first == name) return inner->second;
  }
  if (const Binding* binding = find_named(bindings_, name)) return type_of(*binding);
  const std::vector<ScopeName> names = plain_names();
  const auto found = std::ranges::find(names, name, &ScopeName::name);
  return found != names.end() ? found->type : nullptr;
}

const Type* ExpressionScope::type_of_call(const Syntax& call) {
  const std::string& name = call.token.text;
  if (const Function* function = find_named(schema_.functions, name))
    return function->chain != nullptr ? record_of(*function->arguments) : function->result;
  if (call.operands.empty()) return nullptr;
  if (name == "referrers") {
    const Syntax* table = call.operands.data();
    while (table->kind == Syntax::Kind::member) table = table->operands.data();
    return type_of(*table);
  }
  const Type* first = type_of(call.operands[0]);
  if (first == nullptr || name == "take" || name == "sorted" || name == "reversed" || name == "distinct" ||
      name == "at_hand")
    return first;
  if (name == "keys" || name == "values") return list_of(name == "keys" ? first->key : first->element);
  return name == "first" ? item_of(first) : nullptr;
}

// Of the body of a `let` or a loop.
const Type* ExpressionScope::type_within(const Syntax& syntax) {
  const Type* given = type_of(syntax.operands[0]);
  inner_.emplace_back(syntax.token.text, syntax.kind == Syntax::Kind::let ? given : item_of(given));
  const Type* body = type_of(syntax.operands[1]);
  inner_.pop_back();
  return body;
}

const Type* ExpressionScope::type_of(const Syntax& syntax) {
  using enum Syntax::Kind;
  if (--steps_left_ < 0) return nullptr;
  switch (syntax.kind) {
    case name: return type_of_name(syntax.token.text);
    case member: {
      const std::vector<ScopeName> members = members_of(type_of(syntax.operands[0]));
      const ScopeName* found = find_named(members, syntax.token.text);
      return found != nullptr ? found->type : nullptr;
    }
    case index: {
      const Type* collection = type_of(syntax.operands[0]);
      return collection != nullptr ? collection->element : nullptr;
    }
    case call: return type_of_call(syntax);
    case list: return syntax.operands.empty() ? nullptr : list_of(type_of(syntax.operands[0]));
    case conditional: {
      const Type* then = type_of(syntax.operands[1]);
      return then != nullptr ? then : type_of(syntax.operands[2]);
    }
    case binary: return syntax.token.is("otherwise") || syntax.token.is("+") ? type_of(syntax.operands[0]) : nullptr;
    case let:
    case roll:
    case each_nested: return type_within(syntax);
    case each: return list_of(type_within(syntax));
    case literal:
    case record:
    case unary:
    case argument: return nullptr;
  }
  return nullptr;
}

std::vector<ScopeName> ExpressionScope::names_for(const Token& word) {
  const auto at = static_cast<std::size_t>(&word - tokens_.data());
  bindings_ = bindings_for(at);
  std::vector<ScopeName> names;
  if (at > 0 && tokens_[at - 1].is(".")) {
    const std::string before(trim(text_before_dot(at - 1)));
    const Table* table = find_named(schema_.tables, before);
    const auto type = std::ranges::find(schema_.nested_types, before, &Shape::name);
    if (site_.is_subject && type != schema_.nested_types.end()) return members_of(record_of(**type));
    if (before != "params") names = members_of(type_of(before));
    // As in `referrers(crafts.makes)`.
    if (names.empty() && table != nullptr) add_fields(table->shape, Kind::field, names);
    if (before == "params") add_fields(schema_.params, Kind::param, names);
    return names;
  }
  if (site_.is_subject) {
    for (const Table& table : schema_.tables) names.push_back(name_of(table));
    for (const Shape* type : schema_.nested_types)
      names.push_back({Kind::table, type->name, nullptr, "type " + type->name, type->doc, type->position});
    return names;
  }

  if (at + 1 == tokens_.size() || !tokens_[at + 1].is("(")) {
    for (auto binding = bindings_.rbegin(); binding != bindings_.rend(); ++binding) {
      const Type* type = type_of(*binding);
      const std::string source = binding->text.empty() ? "" : code_block(on_one_line(binding->text));
      names.push_back({Kind::variable, binding->name, type, with_type(binding->name, type),
                       binding->is_item && !source.empty() ? "Each item of\n" + source : source});
    }
    std::ranges::move(plain_names(), std::back_inserter(names));
  }
  for (const Function& function : schema_.functions) names.push_back(describe(function));
  for (const BuiltInFunction& function : built_in_functions()) {
    const std::string name(function.name);
    names.push_back({Kind::function, name, nullptr, name + "(" + std::string(function.arguments) + ")"});
  }
  names.push_back({Kind::function, "referrers", nullptr, "referrers(table.field)"});
  return names;
}

}  // namespace tabard
