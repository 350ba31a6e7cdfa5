// The part of the checker that knows chains: their own expressions, and what a call of one has.
#include <fmt/format.h>

#include <algorithm>

#include "base/suggest.h"
#include "base/text.h"
#include "check/checker.h"
#include "check/operators.h"
#include "check/sharing.h"

namespace tabard {

bool Definitions::check_chain(const Function& function) {
  if (!function.chain->members.empty()) return true;
  if (!in_progress_.insert(&function).second) return false;
  Checker(*this, nullptr, function.arguments).check_chain(*function.chain);
  in_progress_.erase(&function);
  return true;
}

const Expression* Checker::next_state(const Expression* value, const Chain& chain) {
  const bool is_list = value->type->is(TypeKind::list);
  if (chain.state.size() == 1 && !is_list) return builder_.require(value, TypeKind::dice);
  const bool is_miscounted = value->operation == Operation::list && value->operands.size() != chain.state.size();
  if (is_error(value) || (is_list && !is_miscounted))
    return builder_.require(value, schema_.list_of(builder_.type(TypeKind::dice)));
  return builder_.fail(span_of(value),
                       "a step gives the whole state, which has " + counted(chain.state.size(), "number"),
                       "write a list in the order of `start`: `[" + join(chain.state, ", ") + "]`");
}

// What chooses among states has the type of a list of dice, but only the evaluator's chains can work it out.
const Expression* Checker::step(const Syntax& syntax, const Chain& chain) {
  const Type* states = schema_.list_of(builder_.type(TypeKind::dice));
  if (syntax.kind == Syntax::Kind::let || syntax.kind == Syntax::Kind::roll) {
    const Expression* value = bind(syntax);
    return close_binding(syntax, value, step(syntax.operands[1], chain), states);
  }
  if (syntax.kind != Syntax::Kind::conditional) return next_state(check(syntax), chain);
  return builder_.make(Operation::conditional, states, span(syntax),
                       {check_truth(check(syntax.operands[0]), builder_), step(syntax.operands[1], chain),
                        step(syntax.operands[2], chain)});
}

void Checker::check_chain(Chain& chain) {
  using Kind = Chain::Member::Kind;
  const Node& node = *chain.declaration;
  // `limit` is the caller's business, and hides no param.
  locals_.pop_back();
  Operands start;
  for (const Node& entry : settings_.entries(node.child("start")))
    start.push_back(builder_.require(check(&entry), TypeKind::dice));
  chain.start =
      builder_.make(Operation::list, schema_.list_of(builder_.type(TypeKind::dice)), span_of(start[0]), start);
  chain.state_slot = slots_;
  for (const std::string& name : chain.state) bind_variable(name, builder_.type(TypeKind::integer), slots_++);
  const std::optional<Syntax> written = parse(node.child("step"));
  chain.step = written ? step(*written, chain) : builder_.error({});
  chain.until = check_condition(node.child("until"));

  std::vector<Chain::Member> members{{"steps", Kind::steps, builder_.type(TypeKind::dice)},
                                     {"mean_steps", Kind::mean_steps, builder_.type(TypeKind::real)},
                                     {"finished", Kind::finished, builder_.type(TypeKind::coin)}};
  const auto add = [&](const Node& entry, Kind kind, const Type* type, const Expression* value) {
    if (find_named(members, entry.name) != nullptr)
      settings_.fail(built_in::duplicate_name, entry.name_position, "this chain already has " + quote(entry.name));
    members.push_back({std::string(entry.name), kind, type, shared_root(value, schema_)});
  };
  for (const Node& entry : settings_.entries(node.child("results"))) {
    const Expression* value = check(&entry);
    add(entry, Kind::result, lifted_type(value, builder_), value);
  }
  for (const Node& entry : settings_.entries(node.child("totals"))) {
    const Expression* value = check(&entry);
    if (value->type->is(TypeKind::dice))
      value = builder_.make(Operation::expectation, builder_.type(TypeKind::real), span_of(value), {value});
    add(entry, Kind::total, builder_.type(TypeKind::real), builder_.require(value, TypeKind::real));
  }
  chain.members = std::move(members);
  chain.slots = slots_;
  for (const Expression* part : chain.parts()) chain.height = std::max(chain.height, part->height);
}

const Expression* Checker::chain_member(const Expression* call, std::string_view name, Span at, Span of_name) {
  const Function& function = *call->type->shape->chain;
  if (definitions_.is_too_deep()) return fail_too_deep(at);
  if (!definitions_.check_chain(function))
    return builder_.fail(at, "the chain " + quote(function.name) + " uses itself");
  const std::vector<Chain::Member>& members = function.chain->members;
  const Chain::Member* member = find_named(members, name);
  if (member == nullptr) {
    const bool is_state = std::ranges::count(function.chain->state, name) > 0;
    return builder_.fail(of_name, fmt::format("the chain {} has no {}", quote(function.name), quote(name)),
                         is_state ? fmt::format("for its last value, give the chain `results: {{{0}: {0}}}`", name)
                                  : suggest_or_list(name, names_of(members)),
                         built_in::unknown_name);
  }
  Expression* node =
      builder_.make(Operation::of_chain, schema_.with_optional(member->type, call->type->optional), at, {call});
  node->function = &function;
  node->slot = static_cast<std::uint32_t>(member - members.data());
  return node;
}

const Expression* Checker::as_shown(const Expression* value) {
  if (!value->type->is(TypeKind::record) || value->type->shape->chain == nullptr) return value;
  std::vector<std::string> names;
  Operands figures;
  for (const Chain::Member& member : value->type->shape->chain->chain->members) {
    // They may be past a limit where all else is quickly had.
    if (member.kind == Chain::Member::Kind::steps) continue;
    names.push_back(member.name);
    figures.push_back(chain_member(value, member.name, span_of(value), span_of(value)));
  }
  return builder_.record(names, figures, span_of(value));
}

}  // namespace tabard
