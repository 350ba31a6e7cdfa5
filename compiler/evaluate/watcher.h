// For trying out changes of some fields. An evaluator that has a watcher tells it of each read of a field that may
// move, and leaves to it all that is otherwise remembered of such reads, so that it can have that worked out anew.
#pragma once

#include <functional>
#include <optional>
#include <set>

#include "evaluate/shared_work.h"

namespace tabard {

// What may change along with some fields, whatever the content is.
struct Motion {
  Motion(const Schema& schema, const std::set<const Field*>& varied);

  // By id: those fields, those that hold them, and the computed ones that read them.
  std::vector<bool> fields;
  // By an expression's `shared`.
  std::vector<bool> shared;
  std::set<const Function*> functions;
  std::set<const Rule*> rules;
};

class Watcher {
 public:
  // These give nothing if their work is put off.
  using MakeAnswer = std::function<std::optional<SharedWork::Answer>()>;
  using MakeIndex = std::function<std::optional<ItemIndex>()>;

  explicit Watcher(Motion motion) : motion_(std::move(motion)) {}
  virtual ~Watcher() = default;

  const Motion& motion() const { return motion_; }
  bool moves(const Field& field) const { return !field.owner->is_anonymous && motion_.fields[field.id]; }

  // Before the cell is read. It may make a computed one pending.
  virtual void read(Record& record, const Field& field) = 0;
  // In place of the shared work. `probes` is null but for a group.
  virtual const SharedWork::Answer* answer(std::uint32_t number, const Value& probes, const MakeAnswer& make) = 0;
  virtual const ItemIndex* index(std::uint32_t number, const MakeIndex& make) = 0;
  // Around the computing of a cell. The findings are those of the cell, and null if it is put off.
  virtual void begin_cell(Record& record, const Field& field) = 0;
  virtual void end_cell(const Findings* findings) = 0;

  // Which way a comparison or the like went. Between two values that take the same turns, few rules change their mind.
  void note_turn(const Expression& at, std::int64_t way) {
    turns += hash_number(static_cast<std::uint64_t>(way), static_cast<std::uint64_t>(at.position) << 20);
  }

  std::uint64_t turns = 0;
  std::size_t steps = 0;
  // Tells the piece of work that is going on from all others. What a function remembers holds only within one.
  std::uint64_t frame = 0;

 private:
  Motion motion_;
};

}  // namespace tabard
