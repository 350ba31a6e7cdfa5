// The evaluator's chains: finds the states that a call can reach, and reads its figures off them.
#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "database/compare.h"
#include "dice/markov_chain.h"
#include "evaluate/evaluator.h"

namespace tabard {

// Numbers the states as they are met, and gathers the moves of one after the other.
class StateTable {
 public:
  explicit StateTable(std::size_t width) : next(width) {}

  std::uint32_t size() const { return static_cast<std::uint32_t>(latest_move_.size()); }
  std::span<const std::int64_t> operator[](std::uint32_t state) const {
    return std::span(numbers_).subspan(state * next.size(), next.size());
  }

  // To `next`.
  void add_move(double chance) {
    std::uint64_t hash = 0;
    for (const std::int64_t number : next) hash = hash_number(static_cast<std::uint64_t>(number), hash * 31);
    const std::uint32_t state =
        index_.find_or_add(hash, size(), [&](std::uint32_t other) { return std::ranges::equal((*this)[other], next); });
    if (state == size()) {
      numbers_.insert(numbers_.end(), next.begin(), next.end());
      latest_move_.push_back(0);
    }
    std::uint32_t& move = latest_move_[state];
    if (move >= moves.size() || moves[move].state != state) {
      move = static_cast<std::uint32_t>(moves.size());
      moves.push_back({state, 0});
    }
    moves[move].chance += std::max(chance, least_chance);
  }

  std::vector<std::int64_t> next;
  std::vector<Move> moves;

 private:
  std::vector<std::int64_t> numbers_;
  HashIndex index_;
  // By state: its place in `moves`, if it has one.
  std::vector<std::uint32_t> latest_move_;
};

struct ExploredChain {
  Value call;
  StateTable states;
  std::optional<MarkovChain> chain;
  Assumptions assumed;
  Era era;
};

namespace {

using O = Operation;
using Kind = Chain::Member::Kind;

const Value failed = Value::of(ValueKind::failed);

bool chooses(const Expression& e) {
  return e.operation == O::conditional || e.operation == O::roll || e.operation == O::let;
}

std::string state_text(const Chain& chain, std::span<const std::int64_t> state) {
  std::vector<std::string> parts;
  parts.reserve(state.size());
  for (std::size_t i = 0; i < state.size(); ++i) parts.push_back(fmt::format("{} = {}", chain.state[i], state[i]));
  return join(parts, ", ");
}

}  // namespace

// From `first` on, each number of the next state is rolled by itself.
Value Evaluator::add_states(const Expression& at, std::span<const Value> numbers, std::size_t first, double chance,
                            StateTable& states) {
  for (; first < numbers.size() && numbers[first].is(ValueKind::integer); ++first)
    states.next[first] = numbers[first].integer;
  if (first == numbers.size()) {
    states.add_move(chance);
    if (states.size() > limits::chain_states)
      return fail(at, "it is past the limit of " + counted(limits::chain_states, "state"),
                  "keep each number within bounds, with `min` and `max`; or give the call a `limit`");
    return budget_.spend(4 + numbers.size()) ? null_value : out_of_budget(at);
  }
  if (!numbers[first].is_known()) return blamed(numbers[first], at);
  if (!numbers[first].is_present()) return fail(at, quote(on_one_line(at.written)) + " holds a null");
  const Distribution* dice = distribution(numbers[first], at);
  if (dice == nullptr) return failed;
  for (const Outcome& outcome : dice->outcomes()) {
    states.next[first] = outcome.value;
    const Value status = add_states(at, numbers, first + 1, chance * outcome.chance, states);
    if (!status.is_known()) return status;
  }
  return null_value;
}

// Follows each way through a step's choices, since a distribution could not hold lists.
Value Evaluator::add_moves(const Expression& step, double chance, StateTable& states) {
  const Expression& e = step.operation == O::once && chooses(*step.operands[0]) ? *step.operands[0] : step;
  Value value;
  if (e.operation == O::let) {
    slot(e.slot) = {};
    return add_moves(*e.operands[0], chance, states);
  }
  if (!need(chooses(e) ? *e.operands[0] : e, value)) return value;
  if (!chooses(e)) {
    const std::span<const Value> numbers = value.is(ValueKind::list) ? value.items() : std::span(&value, 1);
    if (numbers.size() == states.next.size()) return add_states(e, numbers, 0, chance, states);
    return fail(e, fmt::format("the state has {}, but this list has {}", counted(states.next.size(), "number"),
                               numbers.size()));
  }

  const bool is_coin = e.operands[0]->type->is(TypeKind::coin) || e.operands[0]->type->is(TypeKind::boolean);
  const auto branch = [&](const Outcome& outcome) {
    if (e.operation == O::roll)
      slot(e.slot) = Value::of(is_coin ? ValueKind::boolean : ValueKind::integer, outcome.value);
    return add_moves(*e.operands[e.operation == O::roll || outcome.value != 0 ? 1 : 2], chance * outcome.chance,
                     states);
  };
  if (value.is(ValueKind::boolean) || value.is(ValueKind::integer)) return branch({value.integer, 1});
  const Distribution* over = distribution(value, e);
  if (over == nullptr) return failed;
  for (const Outcome& outcome : over->outcomes()) {
    if (const Value status = branch(outcome); !status.is_known()) return status;
  }
  return null_value;
}

void Evaluator::enter_state(const Chain& chain, std::span<const std::int64_t> state) {
  for (std::uint32_t i = 0; i < state.size(); ++i) slot(chain.state_slot + i) = Value::of_integer(state[i]);
}

Value Evaluator::in_state(const Value& status, const Chain& chain, const StateTable& states, std::uint32_t state) {
  if (!status.is(ValueKind::failed)) return status;
  failure_.is_costly = failure_.is_costly || states.size() > limits::chain_states;
  if (budget_.is_spent()) failure_.message += ", with " + counted(states.size(), "state") + " found";
  if (!failure_.is_costly) failure_.message += ", where " + state_text(chain, states[state]);
  return status;
}

// Breadth first, so that the states of one depth lie together, and a `limit` leaves those beyond it alone.
Value Evaluator::explore(const Expression& e, ExploredChain& explored) {
  const Chain& chain = *e.function->chain;
  StateTable& states = explored.states;
  StateGraph graph;
  if (const Value& limit = (*explored.call.record)[e.function->arguments->fields.size() - 1]; limit.is_present()) {
    if (limit.integer < 0) return fail(e, "a chain's `limit` cannot be negative");
    graph.limit = limit.integer;
  }
  if (const Value status = add_moves(*chain.start, 1, states); !status.is_known()) return status;
  graph.start = std::exchange(states.moves, {});
  std::int64_t depth = 0;
  for (std::uint32_t state = 0, depth_end = states.size(); state < states.size(); ++state) {
    if (state == depth_end) {
      ++depth;
      depth_end = states.size();
    }
    budget_.spend(16);
    enter_state(chain, states[state]);
    Value status;
    if (need(*chain.until, status)) {
      graph.is_final.push_back(status.integer != 0);
      if (status.integer == 0 && depth != graph.limit) status = add_moves(*chain.step, 1, states);
    }
    if (!status.is_known()) return in_state(status, chain, states, state);
    for (const Move& move : states.moves) {
      graph.moves.targets.push_back(move.state);
      graph.chances.push_back(move.chance);
    }
    graph.moves.close_node();
    states.moves.clear();
  }
  explored.chain.emplace(std::move(graph));
  return null_value;
}

Value Evaluator::chain_figure(const Expression& e, ExploredChain& explored) {
  const Chain& chain = *e.function->chain;
  const Chain::Member& member = chain.members[e.slot];
  MarkovChain& markov = *explored.chain;
  if (member.kind == Kind::finished) return keep(markov.finished(budget_), e);
  if (const std::optional<std::uint32_t> stuck = markov.stuck()) {
    return fail(e, "it may never end, since it is stuck where " + state_text(chain, explored.states[*stuck]),
                "`finished` says how likely it is to end, and a `limit` stops it");
  }
  if (member.kind == Kind::steps) {
    const Value steps = keep(markov.steps(budget_), e);
    if (!steps.is_known()) failure_.help = "`mean_steps` needs no such list; nor does `finished`, with a `limit`";
    return steps;
  }
  const Result<const MarkovChain::Run*> run = markov.run(budget_);
  if (!run) return fail(e, run.failure().message);
  const std::vector<double>& weights = member.kind == Kind::result ? (*run)->ends : (*run)->visits;
  Mixture mixture(budget_);
  std::vector<Value> terms;
  for (std::uint32_t state = 0; state < weights.size(); ++state) {
    if (weights[state] == 0) continue;
    enter_state(chain, explored.states[state]);
    Value value = Value::of_integer(1);
    if (member.value != nullptr && !need(*member.value, value)) return in_state(value, chain, explored.states, state);
    if (member.kind != Kind::result) {
      terms.push_back(Value::of_real(weights[state] * value.as_real()));
      continue;
    }
    const Distribution* outcomes = distribution(value, e);
    if (outcomes == nullptr) return failed;
    if (!mixture.add(*outcomes, weights[state])) break;
  }
  return member.kind == Kind::result ? keep(mixture.finish(), e) : finite(total(terms), e);
}

// The figures of one call are mostly asked for in a row, so the last few calls are remembered.
Value Evaluator::solve_chain(const Expression& e, const Value& call) {
  constexpr std::size_t most_remembered = 4;
  const Era era = era_of(*e.function, e.rests_on_circle);
  const auto known = std::ranges::find_if(chains_, [&](const std::shared_ptr<ExploredChain>& one) {
    return one->era == era && is_identical(one->call, call);
  });
  std::shared_ptr<ExploredChain> explored = known != chains_.end() && shared_.is_on() ? *known : nullptr;
  if (explored == nullptr) {
    explored = std::make_shared<ExploredChain>(
        ExploredChain{.call = call, .states = StateTable(e.function->chain->state.size()), .era = era});
    Assumptions outer = std::exchange(assumed_, {});
    const Value status = explore(e, *explored);
    explored->assumed = std::exchange(assumed_, std::move(outer));
    if (!status.is_known()) return status;
    if (chains_.size() == most_remembered) chains_.erase(chains_.begin());
    chains_.push_back(explored);
  }
  assumed_.add(explored->assumed);
  return chain_figure(e, *explored);
}

Value Evaluator::of_chain(const Expression& e) {
  const Value call = evaluate(*e.operands[0]);
  if (!call.is_present()) return blamed(call, *e.operands[0]);
  const std::size_t frame = stack_.size();
  for (const Field& argument : e.function->arguments->fields) stack_.push_back((*call.record)[argument.index]);
  const Function* caller = std::exchange(function_, e.function);
  const Chain& chain = *e.function->chain;
  const Value result = in_frame(frame, chain.slots, chain.height, e, [&] { return solve_chain(e, call); });
  function_ = caller;
  return result;
}

}  // namespace tabard
