// Works out checked expressions. A result that is unknown or failed passes up through everything that needs it.
// One belongs to each task, and its results last until `begin` is next called.
#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include "evaluate/shared_work.h"

namespace tabard {

class CircleValues;
class StateTable;
class Watcher;
struct ExploredChain;

// While it stays the same, so does all that a function reads besides its arguments.
struct Era {
  std::uint64_t epoch = 0, frame = 0;
  bool operator==(const Era&) const = default;
};

class Evaluator {
 public:
  // Fills in a cell that is still pending; only while fields are being computed. False if that is put off: all that is
  // being evaluated then fails, and nothing of it is remembered.
  using FieldSolver = std::function<bool(Record&, const Field&)>;

  explicit Evaluator(SharedWork& shared, Watcher* watcher = nullptr)
      : shared_(shared), database_(shared.database()), watcher_(watcher), budget_(shared.budget()) {}

  // Starts on an empty frame with a full budget. `self`, if there is one, goes in slot 0.
  void begin(std::uint32_t slots, Record* self);
  // Drops all that it remembers, results included.
  void forget();
  // Empties the slots from `first` on, for a loop's next item.
  void clear_slots(std::uint32_t first);
  Value& slot(std::uint32_t index) { return stack_[frame_ + index]; }

  Value evaluate(const Expression& expression);
  // False if the result is null, which is a failure, or unknown or failed.
  bool need(const Expression& expression, Value& value);
  // In a frame and with a budget of its own, inside whatever is being evaluated.
  Value evaluate_apart(const Program& program, Record* self, Assumptions& assumed);
  // Of any value whose type is dice or coin. Null on failure.
  const Distribution* distribution(const Value& value, const Expression& at);

  Value fail(const Expression& at, std::string message, std::string help = "");
  // A computed field gave null, which its type does not allow.
  Value fail_as_null(const Field& field);
  const EvaluationFailure& failure() const { return failure_; }
  // What has been read since `begin`, or since it was last set.
  Assumptions& assumed() { return assumed_; }
  // The levels of expressions that are on the stack.
  std::size_t nesting() const { return nesting_; }
  const Schema& schema() const { return database_.schema; }
  bool is_put_off() const { return is_put_off_; }
  void set_field_solver(FieldSolver solver) { solver_ = std::move(solver); }

  // From then on, all that rests on that circle is read through it, and is not shared with other evaluators.
  void set_circle(CircleValues& circle) { circle_ = &circle; }
  // A result that rests on the circle is remembered only within its epoch. This returns the one that it interrupts.
  std::uint64_t begin_epoch() { return std::exchange(epoch_, ++epochs_); }
  void resume_epoch(std::uint64_t epoch) { epoch_ = epoch; }
  // By all that had a budget of its own.
  std::size_t steps_taken() const { return steps_taken_; }
  // Since `begin`, without those.
  std::size_t steps_spent() const { return budget_.spent(); }
  std::int64_t most_steps() const { return shared_.budget(); }

 private:
  using ItemVisitor = std::function<bool(const Value&)>;
  struct Memo {
    const Function* function;
    Value arguments, result;
    Assumptions assumed;
    Era era;
    // Those that the watcher was told of.
    std::uint64_t turns;
  };
  // How far a pass through a list has come.
  struct Pass {
    // It goes on past an unknown item, and notes the first.
    bool skips_unknown = false;
    Value unknown;
    bool is_stopped = false;
  };
  // What is set aside while something is worked out that others share, so that its result is the same for all.
  struct Account {
    Budget budget;
    std::uint64_t number;
    Assumptions assumed;
  };
  // What a join's index is asked.
  struct Probe {
    std::uint64_t hash = 0;
    // A guard is false, so no item matches; only those that the index could not judge are still tried.
    bool is_excluded = false;
  };

  // In evaluator.cpp: names, access and control.
  Value field(const Expression& e);
  Value access(const Expression& e);
  Value entry(const Expression& e, const Value& map, const Value& key);
  // Of a list, each item.
  Value convert(const Expression& e);
  Value convert(const Expression& e, const Value& value, const Type& type);
  Value conditional(const Expression& e);
  Value record(const Expression& e);
  // Its result may change while the circle is worked out.
  bool is_moving(const Expression& e) const { return circle_ != nullptr && e.rests_on_circle; }
  Value out_of_budget(const Expression& at);
  Value fail_null(const Expression& operand);
  Value text(std::string_view text, const Expression& at);
  Value list(std::span<const Value> items, const Expression& at);

  // In calls.cpp.
  Value call(const Expression& e);
  Value run(const Program& program, std::size_t frame, const Expression& at);
  Value once(const Expression& e);
  Value recall(const SharedWork::Answer& answer);
  Era era_of(const Function& function, bool rests_on_circle) const;
  // What records share under a number and, for a group, its probes. It is made if it is not there; null if that is put
  // off.
  const SharedWork::Answer* shared_answer(std::uint32_t number, const Value& probes,
                                          const std::function<Value()>& work);
  const ItemIndex* shared_index(const Expression& e, const Expression& source, const std::function<ItemIndex()>& work);
  bool is_watched(std::uint32_t number) const;
  Account set_aside();
  // Returns the account that it closes.
  Account resume(Account outer);
  // Fails if so.
  bool is_too_deep(std::uint32_t height, const Expression& at);
  // The stack, from `frame` to its top, holds the first slots.
  template <class Work>
  Value in_frame(std::size_t frame, std::uint32_t slots, std::uint32_t height, const Expression& at, Work work) {
    Value result = Value::of(ValueKind::failed);
    if (!is_too_deep(height, at)) {
      stack_.resize(frame + std::max(slots, 1U));
      const std::size_t outer = std::exchange(frame_, frame);
      ++calls_;
      nesting_ += height;
      result = work();
      nesting_ -= height;
      --calls_;
      frame_ = outer;
    }
    stack_.resize(frame);
    return result;
  }

  // In chains.cpp. Those that gather states return null if all went well.
  Value of_chain(const Expression& e);
  Value solve_chain(const Expression& e, const Value& call);
  Value chain_figure(const Expression& e, ExploredChain& explored);
  Value explore(const Expression& e, ExploredChain& explored);
  Value add_moves(const Expression& step, double chance, StateTable& states);
  Value add_states(const Expression& at, std::span<const Value> numbers, std::size_t first, double chance,
                   StateTable& states);
  void enter_state(const Chain& chain, std::span<const std::int64_t> state);
  // Says of a failure where it was.
  Value in_state(const Value& status, const Chain& chain, const StateTable& states, std::uint32_t state);

  // In numbers.cpp.
  void note_order(const Expression& at, const Value& a, const Value& b);
  Value arithmetic(const Expression& e);
  Value comparison(const Expression& e);
  Value logic(const Expression& e);
  Value number_function(const Expression& e);
  Value finite(double number, const Expression& at);

  // In sets.cpp: going through lists, by an index where there is one. These return null if all went well.
  Value for_each(const Expression& e, const ItemVisitor& visit, Pass& pass);
  Value for_each(const Expression& e, const ItemVisitor& visit);
  Value collect(const Expression& e, std::vector<Value>& items, bool allows_null);
  bool can_join(const Expression& each, std::size_t items) const;
  const ItemIndex* join_index(const Expression& each, const Value& source);
  std::optional<Probe> probe(std::span<const Join::Test> tests, const Join& join,
                             std::span<const Expression* const> parts, std::vector<Value>* values);
  enum class Side : std::uint8_t { item, outer };
  bool uses_bounds(const Join& join) const { return join.bounds > 0 && watcher_ == nullptr && circle_ == nullptr; }
  void measure(const Join& join, Side side, std::vector<double>& measures);
  Value grouped(const Expression& e);
  Value membership(const Expression& e);
  SharedWork::Answer find_referrers(const Expression& e, const Table& target);
  Value referrers(const Expression& e);

  // In lists.cpp, statistics.cpp, texts.cpp and chance.cpp.
  Value list_function(const Expression& e);
  Value tally(const Expression& e);
  Value statistic(const Expression& e);
  Value fold(const Expression& e, std::span<const Value> items);
  Value fit(const Expression& e, std::span<const Value> ys);
  Value take(const Expression& e);
  Value arrange(const Expression& e);
  Value range(const Expression& e);
  Value text_function(const Expression& e);
  Value chance_function(const Expression& e);
  Value make_distribution(const Expression& e, std::span<const Value> arguments);
  Value lifted(const Expression& e, const Value& left, const Value& right, Operation operation);
  Value mix(const Expression& e, const Distribution& over, const std::function<Value(std::int64_t)>& branch);
  Value keep(Result<Distribution> distribution, const Expression& at);

  SharedWork& shared_;
  const Database& database_;
  Watcher* watcher_;
  FieldSolver solver_;
  Budget budget_;
  // Tells this budget from earlier ones. A group's work is charged once to each.
  std::uint64_t account_ = 0, accounts_ = 0;
  std::unordered_map<const SharedWork::Answer*, std::uint64_t> charged_to_;
  Assumptions assumed_;
  bool is_put_off_ = false;
  EvaluationFailure failure_;
  Store store_;
  std::vector<Value> stack_;
  std::size_t frame_ = 0;
  std::size_t calls_ = 0, nesting_ = 0;
  const Function* function_ = nullptr;
  HashIndex memo_index_;
  std::vector<Memo> memos_;
  std::unordered_map<std::string, const Distribution*> dice_;
  std::vector<std::shared_ptr<ExploredChain>> chains_;
  CircleValues* circle_ = nullptr;
  std::uint64_t epoch_ = 0, epochs_ = 0;
  std::size_t steps_taken_ = 0;
};

// An unknown value that has no cause yet gets this one.
inline Value blamed(Value value, const Expression& cause) {
  if (value.is(ValueKind::unknown) && value.cause == nullptr) value.cause = &cause;
  return value;
}

// With the rounding error carried along, so that a long column adds up as a short one does.
double total(std::span<const Value> numbers);

// `+ - * div mod` on two ints.
Result<std::int64_t> integer_arithmetic(Operation operation, std::int64_t a, std::int64_t b);

}  // namespace tabard
