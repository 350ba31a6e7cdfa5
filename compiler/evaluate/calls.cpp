// The evaluator's frames and accounts: calls of functions, computed fields, and what all records share.
#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "database/compare.h"
#include "evaluate/circle_values.h"
#include "evaluate/evaluator.h"
#include "evaluate/watcher.h"

namespace tabard {

bool Evaluator::is_too_deep(std::uint32_t height, const Expression& at) {
  // Expression levels on the stack at once, over all calls. At a few hundred bytes each, a thread's stack holds them.
  constexpr std::size_t most_nesting = 30'000;
  if (calls_ < limits::call_depth && nesting_ + height <= most_nesting) return false;
  fail(at, "calls are past the depth limit of " + counted(limits::call_depth, "level"),
       "check that the recursion ends; a `circular` field can follow records that lead back to each other");
  return true;
}

Value Evaluator::run(const Program& program, std::size_t frame, const Expression& at) {
  return in_frame(frame, program.slots, program.root->height, at, [&] { return evaluate(*program.root); });
}

Evaluator::Account Evaluator::set_aside() {
  return {std::exchange(budget_, Budget(shared_.budget())), std::exchange(account_, ++accounts_),
          std::exchange(assumed_, {})};
}

Evaluator::Account Evaluator::resume(Account outer) {
  steps_taken_ += budget_.spent();
  if (watcher_ != nullptr) watcher_->steps += budget_.spent();
  std::swap(budget_, outer.budget);
  std::swap(account_, outer.number);
  std::swap(assumed_, outer.assumed);
  return outer;
}

Value Evaluator::evaluate_apart(const Program& program, Record* self, Assumptions& assumed) {
  Account outer = set_aside();
  const Function* caller = std::exchange(function_, nullptr);
  const std::size_t calls = std::exchange(calls_, 0);
  stack_.push_back(Value::of_record(self));
  const Value result = run(program, stack_.size() - 1, *program.root);
  calls_ = calls;
  function_ = caller;
  assumed = resume(std::move(outer)).assumed;
  return result;
}

Era Evaluator::era_of(const Function& function, bool rests_on_circle) const {
  Era era;
  if (rests_on_circle && circle_ != nullptr) era.epoch = epoch_;
  if (watcher_ != nullptr && watcher_->motion().functions.contains(&function)) era.frame = watcher_->frame;
  return era;
}

Value Evaluator::call(const Expression& e) {
  const std::size_t frame = stack_.size();
  std::uint64_t hash = hash_text(e.function->name);
  for (const Field& argument : e.function->arguments->fields) {
    Value value = evaluate(*e.operands[argument.index]);
    if (value.is(ValueKind::null) && !argument.type->optional) value = fail_null(*e.operands[argument.index]);
    if (!value.is_known()) {
      stack_.resize(frame);
      return blamed(value, *e.operands[argument.index]);
    }
    // A remembered result must not carry the position of another call's argument.
    stack_.push_back(value.is(ValueKind::record) ? Value::of_record(value.record) : value.at(Position::none));
    hash = hash_identity(value, hash);
  }
  const std::span<const Value> given = std::span(stack_).subspan(frame);
  const std::uint32_t known = memo_index_.find(hash, [&](std::uint32_t i) {
    return memos_[i].function == e.function && std::ranges::equal(memos_[i].arguments.items(), given, is_identical);
  });
  const Era era = era_of(*e.function, e.function->body.root->rests_on_circle);
  if (known != HashIndex::none && shared_.is_on() && memos_[known].era == era) {
    stack_.resize(frame);
    if (watcher_ != nullptr) watcher_->turns += memos_[known].turns;
    assumed_.add(memos_[known].assumed);
    return memos_[known].result;
  }
  const Value arguments = make_list(given, store_.arena);
  const Function* caller = std::exchange(function_, e.function);
  budget_.spend(24 + given.size() * 4);
  Assumptions assumed = std::exchange(assumed_, {});
  const std::uint64_t turns_before = watcher_ != nullptr ? watcher_->turns : 0;
  const Value result = run(e.function->body, frame, e);
  function_ = caller;
  std::swap(assumed, assumed_);
  assumed_.add(assumed);
  if (result.is(ValueKind::failed) || !shared_.is_on()) return result;
  Memo memo{e.function,         arguments, result,
            std::move(assumed), era,       watcher_ != nullptr ? watcher_->turns - turns_before : 0};
  if (known != HashIndex::none) {
    memos_[known] = std::move(memo);
    return result;
  }
  memo_index_.find_or_add(hash, static_cast<std::uint32_t>(memos_.size()),
                          [](std::uint32_t /*other*/) { return false; });
  memos_.push_back(std::move(memo));
  return result;
}

Value Evaluator::recall(const SharedWork::Answer& answer) {
  if (answer.value.is(ValueKind::failed)) failure_ = answer.failure;
  assumed_.add(answer.assumed);
  return answer.value;
}

bool Evaluator::is_watched(std::uint32_t number) const {
  return watcher_ != nullptr && watcher_->motion().shared[number];
}

// It has a budget of its own, so that a record's result does not depend on whether it came first.
const SharedWork::Answer* Evaluator::shared_answer(std::uint32_t number, const Value& probes,
                                                   const std::function<Value()>& work) {
  const auto make = [&]() -> std::optional<SharedWork::Answer> {
    Account outer = set_aside();
    const Value value = work();
    const Account own = resume(std::move(outer));
    if (is_put_off_) return std::nullopt;
    return SharedWork::Answer{value, failure_, own.assumed, own.budget.spent()};
  };
  if (is_watched(number)) return watcher_->answer(number, probes, make);
  const bool is_group = probes.is_present();
  if (const SharedWork::Answer* kept = is_group ? shared_.group_answer(number, probes) : shared_.answer(number))
    return kept;
  const std::optional<SharedWork::Answer> made = make();
  if (!made) return nullptr;
  return is_group ? &shared_.keep_group_answer(number, probes, *made) : &shared_.keep_answer(number, *made);
}

const ItemIndex* Evaluator::shared_index(const Expression& e, const Expression& source,
                                         const std::function<ItemIndex()>& work) {
  const auto make = [&]() -> std::optional<ItemIndex> {
    Account outer = set_aside();
    // It has been worked out already, but the index must be seen to read it.
    if (watcher_ != nullptr) evaluate(source);
    ItemIndex index = work();
    index.assumed = resume(std::move(outer)).assumed;
    return is_put_off_ ? std::nullopt : std::optional(std::move(index));
  };
  if (is_watched(e.shared)) return watcher_->index(e.shared, make);
  if (const ItemIndex* kept = shared_.index(e.shared)) return kept;
  std::optional<ItemIndex> made = make();
  return made ? &shared_.keep_index(e.shared, std::move(*made)) : nullptr;
}

Value Evaluator::once(const Expression& e) {
  if (!shared_.is_on()) return evaluate(*e.operands[0]);
  if (is_moving(e)) {
    return circle_->read_shared(e, [&] {
      Account outer = set_aside();
      const Value value = evaluate(*e.operands[0]);
      const Account own = resume(std::move(outer));
      assumed_.add(own.assumed);
      return value;
    });
  }
  const SharedWork::Answer* answer = is_watched(e.shared) ? nullptr : shared_.answer(e.shared);
  if (answer == nullptr) answer = shared_answer(e.shared, null_value, [&] { return evaluate(*e.operands[0]); });
  return answer != nullptr ? recall(*answer) : Value::of(ValueKind::failed);
}

}  // namespace tabard
