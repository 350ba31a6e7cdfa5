// The values of a circle while they are worked out, and who read which, so that a change redoes only its readers.
//
// Besides the cells of `circular` fields there are the values by way of which those read each other: other computed
// fields, and parts of expressions that depend on no record. Those are worked out when they are read, and forgotten
// when something that they read changes, so they take no round of their own.
#pragma once

#include <functional>

#include "evaluate/change_log.h"
#include "evaluate/circle_rounds.h"
#include "evaluate/evaluator.h"

namespace tabard {

class CircleValues {
 public:
  using Id = std::uint32_t;

  struct Read {
    Id source, reader;
    // The one before it of the same source.
    std::uint32_t earlier;
    // False if something read after it settled the matter alone, as the true item of an `any` does.
    bool is_decisive;
  };

  // Nodes are read in no order, so all that a read needs lies in the first line of the cache.
  struct alignas(64) Node {
    enum class State : std::uint8_t { stale, working, fresh, closed };

    Value value = unknown_value;
    // The first round that sees its value.
    std::uint32_t seen_from = 0;
    // What it last read, and the latest read of it.
    std::uint32_t first_read = 0, end_read = 0, latest_reader = HashIndex::none;
    // While it equals the trial's number, `previous` is shown in place of `value`.
    std::uint32_t held_back_by = 0;
    State state = State::stale;
    bool is_circular = false;
    Assumptions assumed;

    // A record's field, or else a part of an expression.
    Record* record = nullptr;
    const Field* field = nullptr;
    const Expression* shared = nullptr;
    Value previous;
    // The round in which it was last worked out, and how often its value has changed.
    std::uint32_t worked_out_in = 0, changes = 0;
  };

  // The cells get the ids from 0, in their order. Those of a table's field lie together, in the order of its rows.
  CircleValues(const Circle& circle, std::span<const CircularCell> cells, Evaluator& evaluator);

  Node& operator[](Id id) { return id < cells_.size() ? cells_[id] : others_[id - cells_.size()]; }
  const Node& operator[](Id id) const { return id < cells_.size() ? cells_[id] : others_[id - cells_.size()]; }
  Id size() const { return static_cast<Id>(cells_.size() + others_.size()); }
  std::string name_of(Id id) const;
  std::span<const Read> reads_of(Id id) const;
  ChangeLog& log() { return log_; }

  std::uint32_t round() const { return round_; }
  void begin_round() { ++round_; }
  // A cell's next value, from those of the last round. Nobody sees it before `set`.
  Value work_out_cell(Id id, Assumptions& assumed);
  // These add the cells that must be worked out again to `stale`.
  void set(Id id, const Value& value, std::vector<Id>& stale);
  void tell_readers(Id id, std::vector<Id>& stale);

  // For the evaluator.
  bool holds(const Field& field) const { return std::ranges::count(circle_.fields, &field) > 0; }
  Value read_field(Record& record, const Expression& field);
  Value read_shared(const Expression& once, const std::function<Value()>& compute);
  // Starts to fetch the values that a pass through these records may read, so that the waits overlap.
  void prefetch_behind(std::span<const Value> records) const;
  std::size_t count_reads() const { return reading_.size(); }
  void mark_indecisive(std::size_t first, std::size_t end);

 private:
  using Compute = std::function<Value()>;

  Id find(Record* record, const Field* field, const Expression* shared);
  Value compute_field(Id id);
  Value read(Id id, const Expression& at, const Compute& compute);
  Value work_out(Id id, const Compute& compute);
  Value attempt(const Compute& compute, std::uint32_t trial);
  std::vector<Id> find_causes(Id id, const Value& result, const Compute& compute);
  void narrow(std::span<const Id> suspects, const Value& result, const Compute& compute, int& trials_left);

  const Circle& circle_;
  Evaluator& evaluator_;
  std::vector<Node> cells_;
  // A deque, since working one out may add more.
  std::deque<Node> others_;
  // By field id: the first cell of a table's `circular` field. All else is found by its address.
  std::vector<Id> first_cells_;
  std::unordered_map<const void*, Id> by_address_;
  std::vector<Read> reads_;
  // What is being read by those that are being worked out, outermost first.
  std::vector<Read> reading_;
  std::size_t depth_ = 0;
  std::uint32_t round_ = 0;
  // The number of the latest search for causes, and whether that is going on, however far out.
  std::uint32_t trials_ = 0;
  bool is_searching_ = false;
  // That number while the innermost work is one of its trials; otherwise 0.
  std::uint32_t trial_ = 0;
  ChangeLog log_;
  Store store_;
};

// Reals that are equal but for noise are the same, so that a recipe and its undoing make no loop.
bool is_same(const Value& a, const Value& b);

}  // namespace tabard
