// Why values of `circular` fields stayed at their start.
#pragma once

#include <deque>
#include <unordered_map>

#include "database/value.h"
#include "diagnostics/finding.h"

namespace tabard {

// Such a value, or a computed one by way of which it read others.
struct Stall {
  static constexpr std::size_t most_named = 3;

  // A record's field, or else a part of an expression that depends on no record.
  const Record* record = nullptr;
  const Field* field = nullptr;
  const Expression* shared = nullptr;

  // Some of those that it waited for, and how many there are. The first is on the shortest way to `end`.
  std::vector<const Stall*> waits;
  std::size_t wait_count = 0;
  // One that waited for nothing, or that lies on a circle; and the steps to it.
  const Stall* end = nullptr;
  std::size_t distance = 0;
};

class Stalls {
 public:
  Stall& add() { return stalls_.emplace_back(); }
  // The cell is that stall, or was computed from it.
  void attach(const Value& cell, const Stall& stall) { by_cell_[&cell] = &stall; }
  const Stall* find(const Value& cell) const {
    const auto found = by_cell_.find(&cell);
    return found != by_cell_.end() ? found->second : nullptr;
  }

 private:
  std::deque<Stall> stalls_;
  std::unordered_map<const Value*, const Stall*> by_cell_;
};

// A note for each of the first steps of the way, and one for its end.
std::vector<Note> explain(const Stall& stall);

// A record's key, or that of the one that holds it.
std::string name_in_circle(const Record& record);
// `a → b → a`. Of a long circle, `names` need only be the first `most_in_circle` and one more.
inline constexpr std::size_t most_in_circle = 12;
std::string circle_text(std::vector<std::string> names);

}  // namespace tabard
