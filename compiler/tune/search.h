// Looks for the smallest change of one value, or of two or three, that clears one finding.
//
// With several, all but the last are tried at a spread of positions. At each, a traced trial shows what then stands in
// the way, and only the knobs behind that are tried next.
#pragma once

#include "tune/candidates.h"
#include "tune/line_search.h"
#include "tune/trials.h"

namespace tabard {

struct KnobMove {
  const Knob* knob;
  std::size_t axis;
  std::int64_t position;
};

struct Quest {
  Fault goal;
  // The table's record that has the finding.
  const Record* root = nullptr;
  // Where the finding is of a value that its field does not allow, and so has no goal.
  const Knob* faulty = nullptr;
  // They go back to what is written, unless they are moved.
  std::vector<const Knob*> released;
  // For each part of the search; and for trying values one by one beyond the range that is always tried.
  std::size_t steps = 0, spare_steps = 0;
  // How many values it is to change, from 1 to 3.
  int moves = 1;
  // It may bring back findings of other records that earlier changes have cleared.
  bool may_undo = false;
  // Where the goal rests on its own record alone, takes the nearest value that clears it, whatever else that does.
  bool is_hasty = false;
};

struct Solution {
  // Empty if none was found.
  std::vector<KnobMove> moves;
  std::vector<const Knob*> released;
  std::vector<Setting> settings;
  // Some nearer values were not tried, though they would be if trials were cheaper.
  bool is_in_doubt = false;

  // Why there is none.
  std::string reason;
  // The search read other records, so a change of those may give another result.
  bool reaches_others = false;
  // A finding that an earlier change had cleared stood in the way.
  bool would_undo = false;

  bool is_found() const { return !moves.empty(); }
};

class Search {
 public:
  Search(Trials& trials, Knobs& knobs) : trials_(trials), knobs_(knobs), candidates_(knobs, trials.values()) {}

  Solution solve(const Quest& quest);
  // Around a number's present value: how far it could go without a new finding, in words. Empty if that is too dear.
  std::string passing_range(const Knob& knob, std::size_t steps);

 private:
  // False if a field cannot hold its value.
  bool make_settings();
  Probe probe(const KnobMove& move, Trials::Extent extent);
  double cost() const;
  void offer();
  bool has_steps() const { return trials_.values().steps < last_step_; }

  void try_alone(std::span<const Knob* const> knobs);
  void try_last(const Knob& knob, std::size_t axis, const Effort& effort);
  void try_several(int count);
  std::vector<std::int64_t> spread_of(const Knob& knob, std::size_t axis, const Fault& obstacle, int count);
  std::string explain(const Candidates::Found& found) const;

  Trials& trials_;
  Knobs& knobs_;
  Candidates candidates_;

  const Quest* quest_ = nullptr;
  std::size_t last_step_ = 0;
  // What is being tried.
  std::vector<KnobMove> moves_;
  std::vector<Setting> settings_;
  Solution best_;
  double best_cost_ = 0;
  // Of single changes: the smallest that cleared the goal and brought something else; and all that was ruled out.
  std::optional<std::pair<KnobMove, Verdict>> blocked_;
  std::pair<std::int64_t, std::int64_t> ruled_out_;
  bool would_undo_ = false;
};

}  // namespace tabard
