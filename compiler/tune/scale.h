// The values that a number or some dice can be tuned to, as whole positions along one axis or a few.
#pragma once

#include <array>
#include <set>
#include <unordered_map>

#include "database/database.h"
#include "source/source_set.h"

namespace tabard {

struct Axis {
  // The value as it is written may lie between two positions, or outside them all.
  double origin = 0;
  std::int64_t lowest = 0, highest = 0;
  // The relative change that one step makes; of dice, in their mean.
  double weight = 1;
  // The field would allow more on that side, but the search goes no further.
  bool is_open_below = false, is_open_above = false;

  double cost_of(std::int64_t position) const;
};

// How content writes all the values of a field.
struct ColumnStyle {
  ColumnStyle(const Field& field, const Database& database, const SourceSet& sources);

  int decimals = 0;
  // The usual ones, and those that it uses.
  std::set<std::int64_t> sides{2, 3, 4, 6, 8, 10, 12, 20, 100};
};

class Scale {
 public:
  // By axis; nothing where it stays as it is written.
  using Positions = std::array<std::optional<std::int64_t>, 3>;

  // It has no axis if the value is too large to count steps from.
  Scale(const Value& origin, const Field& field, const ColumnStyle& style);

  const std::vector<Axis>& axes() const { return axes_; }
  bool is_of_dice() const { return origin_.is(ValueKind::dice); }
  // Of a number that `value_at` gave.
  std::int64_t position_of(const Value& number) const;
  // Nothing where the field cannot hold it. It lasts as long as this.
  std::optional<Value> value_at(const Positions& positions) const;

 private:
  enum class Part : std::uint8_t { sides, count, bonus, low, high };

  void add_number_axis(int decimals);
  void add_dice_axes();
  void add_dice_axis(Part part, std::int64_t origin, std::int64_t lowest, std::int64_t highest, double mean_per_step);
  std::optional<Value> dice_at(const Positions& positions) const;

  Value origin_;
  const Field& field_;
  const ColumnStyle& style_;
  std::vector<Axis> axes_;
  // A step is the first over the second.
  double units_ = 1, divisor_ = 1;

  // Of dice: what each axis changes, and the text around the first dice of the sum, without the constants.
  std::vector<Part> parts_;
  std::string before_, after_;
  std::int64_t count_ = 0, sides_ = 0, bonus_ = 0;
  bool shows_one_ = true;
  mutable Arena arena_;
  mutable std::unordered_map<std::string, const Text*> texts_;
};

// As content would write it.
std::string tuned_text(const Value& value);

}  // namespace tabard
