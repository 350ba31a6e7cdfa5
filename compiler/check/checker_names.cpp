// The part of the checker that resolves names: of values, of fields and of functions.
#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/suggest.h"
#include "base/text.h"
#include "check/built_in_functions.h"
#include "check/checker.h"

namespace tabard {
namespace {

// The first that has a field of this name.
const Field* variant_with(const Shape& holder, std::string_view name) {
  const auto has_it = [&](const Field& variant) { return variant.type->shape->find(name) != nullptr; };
  const auto found = std::ranges::find_if(holder.variants, has_it);
  return found != holder.variants.end() ? &*found : nullptr;
}

}  // namespace

const Expression* Checker::fail_too_deep(Span at) {
  return builder_.fail(at, "computed fields and functions use each other past the limit of " +
                               counted(limits::definition_depth, "level"));
}

const Expression* Checker::field(const Expression* record, const Field& field, Span at) {
  if (definitions_.is_too_deep()) return fail_too_deep(at);
  const Type* type = definitions_.type_of(field);
  if (type == nullptr) {
    return builder_.fail(at, quote(field.name) + " is computed from itself",
                         "if it is that of another record, state the field's `type`");
  }
  Expression* node = builder_.make(Operation::field,
                                   schema_.with_optional(type, type->optional || record->type->optional), at, {record});
  node->field = &field;
  return node;
}

const Field* Checker::find_own(std::string_view name) const {
  if (!self_) return nullptr;
  const Field* own = scope_->find(name);
  return own != nullptr ? own : self_->type->shape->find(name);
}

const Expression* Checker::own_variant(Span at) {
  Expression* node =
      builder_.make(Operation::field, schema_.with_optional(scope_->variant->type, false), at, {use(*self_, at)});
  node->field = scope_->variant;
  return node;
}

const Expression* Checker::own_field(const Field& own, Span at) {
  if (&own == scope_->variant) return own_variant(at);
  return field(own.owner->variant != nullptr ? own_variant(at) : use(*self_, at), own, at);
}

const Expression* Checker::param(const Field& param, Span at) {
  Expression* node = builder_.make(Operation::default_of, param.type, at);
  node->field = &param;
  return node;
}

const Expression* Checker::table(const Table& table, Span at) {
  Expression* node = builder_.make(
      Operation::table, schema_.list_of(schema_.make(Type{.kind = TypeKind::record, .shape = table.shape})), at);
  node->table = &table;
  return node;
}

const Expression* Checker::name(const Syntax& syntax) {
  const std::string& name = syntax.token.text;
  const Span at = span(syntax.token);
  if (const Local* local = find_local(name)) return use(*local, at);
  if (const Field* own = find_own(name)) return own_field(*own, at);
  if (name == "self" && self_) return use(*self_, at);
  if (const Field* found = schema_.params->find(name)) return param(*found, at);
  if (const Table* found = find_named(schema_.tables, name)) return table(*found, at);
  if (name.size() > 1 && name[0] == 'd' && std::all_of(name.begin() + 1, name.end(), is_digit))
    return literal(syntax.token);
  return unknown_name(syntax);
}

const Expression* Checker::unknown_name(const Syntax& syntax) {
  const std::string& name = syntax.token.text;
  const std::string_view rest = text_.substr(syntax.token.begin);
  if (rest.data() < unquoted_until_) return builder_.error(span(syntax.token));
  std::vector<const Shape*> scopes{schema_.params};
  if (self_) scopes.insert(scopes.begin(), {scope_, self_->type->shape});
  for (const Shape* shape : scopes) {
    for (const Field& known : shape->fields) {
      if (!known.name.starts_with(name + "-") || !rest.starts_with(known.name)) continue;
      unquoted_until_ = rest.data() + known.name.size();
      return builder_.fail(span(syntax.token.begin, syntax.token.begin + known.name.size()),
                           "this name is read as a subtraction", "put it in backticks: " + quote(known.name),
                           built_in::unknown_name);
    }
  }
  Suggestion suggestion(name);
  for (const Local& local : locals_) suggestion.consider(local.name);
  for (const Shape* shape : scopes) {
    for (const Field* known : shape->all_fields()) suggestion.consider(known->name);
  }
  for (const Table& known : schema_.tables) suggestion.consider(known.name);
  for (const std::string_view word : {"true", "false", "null"}) suggestion.consider(word);
  Help help = suggestion.help();
  if (contains(suggestion.best(), "-") || contains(suggestion.best(), " ")) {
    help.text += " Such a name goes in backticks.";
    help.meant = "`" + help.meant + "`";
  }
  if (help.text.empty() && (find_named(schema_.functions, name) != nullptr || find_built_in_function(name) != nullptr))
    help = fmt::format("call the function: `{}(...)`", name);
  for (const Enumeration& enumeration : schema_.enumerations) {
    if (enumeration.find(name) != nullptr)
      help = fmt::format("a member of {} goes in quotes: \"{}\"", quote(enumeration.name), name);
  }
  for (const Table& other : schema_.tables) {
    if (help.text.empty() && !self_ && other.shape->find(name) != nullptr)
      help = fmt::format("it is a field of {}, and no record is at hand here", quote(other.name));
  }
  if (const Field* variant = self_ ? variant_with(*self_->type->shape, name) : nullptr)
    help = fmt::format("it is a variant's: write `{0}.{1}`, or use `for: {2}`", variant->name, name,
                       variant->type->shape->name);
  return builder_.fail(
      span(syntax.token),
      self_ ? fmt::format("{} has no field {}", quote(scope_->name), quote(name)) : "there is no value " + quote(name),
      help, built_in::unknown_name);
}

const Expression* Checker::member(const Syntax& syntax) {
  const Syntax& base = syntax.operands[0];
  const std::string& name = syntax.token.text;
  const auto is_word = [&](std::string_view word) {
    return base.kind == Syntax::Kind::name && span(base.token).written == word && find_local(word) == nullptr;
  };
  const auto unknown = [&](const std::string& message, const std::vector<std::string>& known) {
    return builder_.fail(span(syntax.token), message + " " + quote(name), suggest_or_list(name, known),
                         built_in::unknown_name);
  };
  if (is_word("params")) {
    const Field* found = schema_.params->find(name);
    return found != nullptr ? param(*found, span(syntax))
                            : unknown("there is no param", names_of(schema_.params->fields));
  }
  if (is_word("tables")) {
    const Table* found = find_named(schema_.tables, name);
    return found != nullptr ? table(*found, span(syntax)) : unknown("there is no table", names_of(schema_.tables));
  }
  if (const Field* own = is_word("self") ? find_own(name) : nullptr; own != nullptr && scope_->variant != nullptr)
    return own_field(*own, span(syntax));
  const Expression* record = is_word("self") && self_ ? use(*self_, span(base)) : check(base);
  const Type& type = *record->type;
  if (type.is(TypeKind::map) && type.key->is(TypeKind::string)) {
    Expression* key = builder_.make(Operation::text, type.key, span(syntax.token));
    key->text = schema_.arena.text(name);
    return builder_.make(Operation::entry, schema_.with_optional(type.element, true), span(syntax), {record, key});
  }
  if (type.is(TypeKind::list) && type.element->has_fields()) {
    return builder_.fail(span(syntax), quote(record->written) + " is a list, which has no fields",
                         fmt::format("write `[x.{} for x in {}]`", name, record->written));
  }
  if (!type.has_fields()) return builder_.fail_needing(record, "a record");
  if (type.shape->chain != nullptr) return chain_member(record, name, span(syntax), span(syntax.token));
  const Field* found = type.shape->find(name);
  if (found != nullptr) return field(record, *found, span(syntax));
  if (const Field* variant = variant_with(*type.shape, name)) {
    return builder_.fail(span(syntax.token), fmt::format("{} has no field {}", quote(type.shape->name), quote(name)),
                         fmt::format("it is a variant's: write `{}.{}.{}`", record->written, variant->name, name),
                         built_in::unknown_name);
  }
  return unknown(quote(type.shape->name) + " has no field", type.shape->field_names());
}

// Puts named arguments in their places. Those that are not given stay null.
bool Checker::arrange(const Syntax& call, const std::vector<std::string>& names, Operands& arguments) {
  bool is_past_name = false;
  for (const Syntax& argument : call.operands) {
    std::size_t place = arguments.size();
    if (argument.kind == Syntax::Kind::argument) {
      is_past_name = true;
      place = static_cast<std::size_t>(std::ranges::find(names, argument.token.text) - names.begin());
      if (place == names.size()) {
        builder_.fail(span(argument.token),
                      fmt::format("{} has no argument {}", quote(call.token.text), quote(argument.token.text)),
                      suggest_or_list(argument.token.text, names), built_in::unknown_name);
        return false;
      }
    }
    arguments.resize(std::max(arguments.size(), place + 1));
    if (arguments[place] != nullptr || (is_past_name && argument.kind != Syntax::Kind::argument)) {
      builder_.fail(span(argument), arguments[place] != nullptr ? quote(names[place]) + " is given twice"
                                                                : "after a named argument, all must be named");
      return false;
    }
    arguments[place] = check(argument);
  }
  return true;
}

const Expression* Checker::call_function(const Function& function, const Syntax& syntax) {
  const Span at = span(syntax);
  const std::vector<std::string> names = names_of(function.arguments->fields);
  const std::string usage = fmt::format("write `{}({})`", function.name, join(names, ", "));
  Operands arguments;
  if (!arrange(syntax, names, arguments)) return builder_.error(at);
  if (arguments.size() > names.size()) {
    return builder_.fail(
        at,
        fmt::format("{} takes {}, not {}", quote(function.name), counted(names.size(), "argument"), arguments.size()),
        usage);
  }
  arguments.resize(names.size());
  for (const Field& argument : function.arguments->fields) {
    const Expression*& value = arguments[argument.index];
    if (value == nullptr && argument.default_value == nullptr && !argument.type->optional) {
      return builder_.fail(at, fmt::format("{} needs its argument {}", quote(function.name), quote(argument.name)),
                           usage);
    }
    value = value != nullptr ? builder_.require(value, argument.type) : param(argument, at);
  }
  if (definitions_.is_too_deep()) return fail_too_deep(at);
  const Type* result = definitions_.result_of(function);
  if (result == nullptr)
    return builder_.fail(span(syntax.token), quote(function.name) + " calls itself, so its type cannot be inferred",
                         "state it with `returns`");
  if (function.chain != nullptr) return builder_.make(Operation::record, result, at, arguments);
  Expression* node = builder_.make(Operation::call, result, at, arguments);
  node->function = &function;
  return node;
}

const Expression* Checker::call(const Syntax& syntax) {
  const std::string& name = syntax.token.text;
  const auto is_in_pack = [&](Position position) {
    const SourceFile* file = settings_.sources().file_at(position);
    return file != nullptr && file->is_built_in();
  };
  const Function* own = find_named(schema_.functions, name);
  // A project's function hides a built-in one, but not from the packs.
  const bool is_hidden = own != nullptr && find_built_in_function(name) != nullptr &&
                         is_in_pack(span(syntax).position) && !is_in_pack(own->position);
  if (own != nullptr && !is_hidden) return call_function(*own, syntax);
  if (name == "referrers") return referrers(syntax);
  if (const BuiltInFunction* function = find_built_in_function(name)) {
    const Operation operation = function->operation;
    const bool rounds = operation == Operation::floor || operation == Operation::ceil || operation == Operation::round;
    if (rounds && syntax.operands.size() == 1 && syntax.operands[0].kind != Syntax::Kind::argument)
      return rounding(*function, syntax);
    std::vector<std::string> names;
    for (const std::string_view argument : split(function->arguments, ", ")) names.emplace_back(argument);
    Operands arguments;
    if (!arrange(syntax, names, arguments)) return builder_.error(span(syntax));
    if (const auto gap = std::ranges::find(arguments, nullptr); gap != arguments.end()) {
      return builder_.fail(span(syntax),
                           fmt::format("{} needs its argument {}", quote(name),
                                       quote(names[static_cast<std::size_t>(gap - arguments.begin())])),
                           fmt::format("write `{}({})`", name, function->arguments));
    }
    return check_built_in(*function, arguments, span(syntax), builder_);
  }
  Suggestion suggestion(name);
  for (const Function& function : schema_.functions) suggestion.consider(function.name);
  for (const BuiltInFunction& function : built_in_functions()) suggestion.consider(function.name);
  suggestion.consider("referrers");
  return builder_.fail(span(syntax.token), "there is no function " + quote(name),
                       name == "avg" || name == "average" ? Help::respelling(name, "mean") : suggestion.help(),
                       built_in::unknown_name);
}

const Expression* Checker::referrers(const Syntax& syntax) {
  const Span at = span(syntax);
  std::vector<const Token*> steps;
  const Syntax* step = syntax.operands.size() == 1 ? syntax.operands.data() : &syntax;
  for (; step->kind == Syntax::Kind::member; step = step->operands.data()) steps.push_back(&step->token);
  if (step->kind != Syntax::Kind::name || steps.empty())
    return builder_.fail(at, "`referrers` takes a table's field", "write `referrers(table.field)`");
  if (!self_ || self_->type->shape->table == nullptr)
    return builder_.fail(at, "`referrers` needs a table's record at hand",
                         "use it in a rule with `for`, or in a table's field");
  const Table* from = find_named(schema_.tables, step->token.text);
  if (from == nullptr) {
    return builder_.fail(span(step->token), "there is no table " + quote(step->token.text),
                         suggest_or_list(step->token.text, names_of(schema_.tables)), built_in::unknown_name);
  }
  Expression* node = builder_.make(Operation::referrers, table(*from, at)->type, at, {use(*self_, at)});
  node->table = from;
  const Type* type = node->type;
  for (; !steps.empty(); steps.pop_back()) {
    const Type& held = type->innermost();
    const bool can_enter = node->path.empty() || held.is_nested_record() || held.is(TypeKind::either);
    const Field* next = can_enter ? held.shape->find(steps.back()->text) : nullptr;
    if (next == nullptr) {
      return builder_.fail(span(*steps.back()), "there is no field " + quote(steps.back()->text),
                           can_enter ? suggest_or_list(steps.back()->text, held.shape->field_names()) : "",
                           built_in::unknown_name);
    }
    if (next->is_computed()) return builder_.fail(span(*steps.back()), "`referrers` cannot follow a computed field");
    node->path.push_back(next);
    type = next->type;
  }
  const auto refers_here = [&](const Type* one) {
    if (one != nullptr && one->is(TypeKind::either)) return target_in(*one, *self_->type->shape) != nullptr;
    return one != nullptr && one->is(TypeKind::reference) && one->shape == self_->type->shape;
  };
  if (refers_here(&type->innermost()) || refers_here(type->key)) return node;
  return builder_.fail(
      span(syntax.operands[0]),
      fmt::format("{} does not refer to {}", quote(span(syntax.operands[0]).written), quote(self_->type->shape->name)));
}

}  // namespace tabard
