// What is worked out once and used by every record and thread: table-wide results, and the indexes of joins.
//
// Nothing is locked while it is being worked out, since that may call for more of the same. Two threads may then do
// the same work; both get the same result, and the first is kept.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "database/database.h"
#include "evaluate/assumptions.h"
#include "evaluate/bounds_tree.h"

namespace tabard {

// Why an expression has no result.
struct EvaluationFailure {
  std::string message, help;
  const Expression* at = nullptr;
  const Function* function = nullptr;
  // It used up its budget, so trying it on more records would take long.
  bool is_costly = false;
};

// The positions in a list that have each hash, in rising order.
class ItemIndex {
 public:
  // An item without a hash is a candidate for every probe.
  void add(std::uint32_t item, std::optional<std::uint64_t> hash);
  std::size_t count(std::uint64_t hash) const;
  // Calls `visit(item)` for each candidate, until that returns false.
  template <class Visit>
  void for_candidates(std::uint64_t hash, Visit&& visit) const {
    const std::uint32_t bucket = bucket_of(hash);
    std::uint32_t link = bucket == HashIndex::none ? HashIndex::none : buckets_[bucket].first;
    for (auto unhashed = unhashed_.begin(); link != HashIndex::none || unhashed != unhashed_.end();) {
      const bool is_hashed_next =
          link != HashIndex::none && (unhashed == unhashed_.end() || links_[link].item < *unhashed);
      if (!visit(is_hashed_next ? links_[link].item : *unhashed++)) return;
      if (is_hashed_next) link = links_[link].next;
    }
  }

  // Once all are added: lets `for_candidates_within` narrow them.
  void add_measures(std::size_t width, std::vector<double> measures);
  bool has_measures() const { return !tree_.is_empty(); }
  // As `for_candidates`, without those that have a hash and a measure over its bound.
  void for_candidates_within(std::uint64_t hash, std::span<const double> bounds,
                             const std::function<bool(std::uint32_t)>& visit) const;

  // Of the work that made it.
  Assumptions assumed;

 private:
  struct Bucket {
    std::uint64_t hash;
    std::uint32_t first, last, count;
    std::uint32_t root = BoundsTree::none;
  };
  struct Link {
    std::uint32_t item, next;
  };
  std::uint32_t bucket_of(std::uint64_t hash) const;

  HashIndex index_;
  std::vector<Bucket> buckets_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> unhashed_;
  BoundsTree tree_;
};

class SharedWork {
 public:
  struct Answer {
    Value value;
    EvaluationFailure failure;
    Assumptions assumed;
    std::size_t steps = 0;
  };
  // Without sharing, every expression is worked out just as it is written, which is what tests compare with.
  enum class Sharing : std::uint8_t { on, off };

  explicit SharedWork(const Database& database, Sharing sharing = Sharing::on);

  bool is_on() const { return sharing_ == Sharing::on; }

  const Database& database() const { return database_; }
  // Nothing, once the work is called off, so that what is left of it fails at once.
  std::int64_t budget() const { return is_called_off() ? 0 : budget_; }
  bool is_called_off() const { return called_off != nullptr && called_off->load(std::memory_order_relaxed); }

  // `number` is an expression's `shared`. These give null for what is not worked out yet.
  const Answer* answer(std::uint32_t number) const { return slots_[number].answer.load(std::memory_order_acquire); }
  const ItemIndex* index(std::uint32_t number) const { return slots_[number].index.load(std::memory_order_acquire); }
  const Answer* group_answer(std::uint32_t number, const Value& probes);

  // Of the keys of a map that outlasts this.
  const ItemIndex& map_index(const Value& map);

  const Answer& keep_answer(std::uint32_t number, const Answer& answer);
  const ItemIndex& keep_index(std::uint32_t number, ItemIndex index);
  const Answer& keep_group_answer(std::uint32_t number, const Value& probes, const Answer& answer);

  // Another thread may set it, if it has no more use for the results.
  const std::atomic<bool>* called_off = nullptr;
  // By the cell of a computed field. It changes only while no other thread runs.
  std::unordered_map<const Value*, Assumptions> assumed_by_cell;

 private:
  struct Slot {
    std::atomic<const Answer*> answer = nullptr;
    std::atomic<const ItemIndex*> index = nullptr;
    HashIndex group_index;
    std::vector<std::pair<Value, const Answer*>> groups;
  };
  const Answer& store(const Answer& answer);

  const Database& database_;
  Sharing sharing_;
  std::int64_t budget_;
  std::vector<Slot> slots_;
  std::mutex mutex_;
  Store store_;
  std::deque<Answer> answers_;
  std::deque<ItemIndex> indexes_;
  std::unordered_map<const List*, ItemIndex> map_indexes_;
};

}  // namespace tabard
