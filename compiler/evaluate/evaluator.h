// Works out checked expressions. A result that is unknown or failed passes up through everything that needs it.
// One belongs to each task, and its results last until `begin` is next called.
#pragma once

#include <functional>
#include <unordered_map>

#include "evaluate/shared_work.h"

namespace tabard {

class Evaluator {
 public:
  // Fills in a cell that is still pending; only while fields are being computed. False if that is put off: all that is
  // being evaluated then fails, and nothing of it is remembered.
  using FieldSolver = std::function<bool(Record&, const Field&)>;

  explicit Evaluator(SharedWork& shared) : shared_(shared), database_(shared.database()), budget_(shared.budget()) {}

  // Starts on an empty frame with a full budget. `self`, if there is one, goes in slot 0.
  void begin(std::uint32_t slots, Record* self);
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
  const EvaluationFailure& failure() const { return failure_; }
  // What has been read since `begin`, or since it was last set.
  Assumptions& assumed() { return assumed_; }
  // The levels of expressions that are on the stack.
  std::size_t nesting() const { return nesting_; }
  const Schema& schema() const { return database_.schema; }
  bool is_put_off() const { return is_put_off_; }
  void set_field_solver(FieldSolver solver) { solver_ = std::move(solver); }

 private:
  using ItemVisitor = std::function<bool(const Value&)>;
  struct Memo {
    const Function* function;
    Value arguments, result;
    Assumptions assumed;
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
  // Of a list, each item.
  Value convert(const Expression& e);
  Value convert(const Expression& e, const Value& value, const Type& type);
  Value conditional(const Expression& e);
  Value call(const Expression& e);
  Value run(const Program& program, std::size_t frame, const Expression& at);
  Value once(const Expression& e);
  Value recall(const SharedWork::Answer& answer);
  Account set_aside();
  // Returns the account that it closes.
  Account resume(Account outer);
  Value out_of_budget(const Expression& at);
  Value fail_null(const Expression& operand);
  Value text(std::string_view text, const Expression& at);
  Value list(std::span<const Value> items, const Expression& at);

  // In numbers.cpp.
  Value arithmetic(const Expression& e);
  Value comparison(const Expression& e);
  Value logic(const Expression& e);
  Value number_function(const Expression& e);
  Value finite(double number, const Expression& at);

  // In sets.cpp: going through lists, by an index where there is one. These return null if all went well.
  Value for_each(const Expression& e, const ItemVisitor& visit, bool& is_stopped);
  Value for_each(const Expression& e, const ItemVisitor& visit);
  Value collect(const Expression& e, std::vector<Value>& items, bool allows_null);
  const ItemIndex* join_index(const Expression& each, const Value& source);
  std::optional<Probe> probe(std::span<const Join::Test> tests, const Join& join,
                             std::span<const Expression* const> parts, std::vector<Value>* values);
  Value grouped(const Expression& e);
  Value membership(const Expression& e);
  Value referrers(const Expression& e);

  // In lists.cpp, texts.cpp and chance.cpp.
  Value list_function(const Expression& e);
  Value tally(const Expression& e);
  Value statistic(const Expression& e);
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
};

// An unknown value that has no cause yet gets this one.
inline Value blamed(Value value, const Expression& cause) {
  if (value.is(ValueKind::unknown) && value.cause == nullptr) value.cause = &cause;
  return value;
}

// `+ - * div mod` on two ints.
Result<std::int64_t> integer_arithmetic(Operation operation, std::int64_t a, std::int64_t b);

}  // namespace tabard
