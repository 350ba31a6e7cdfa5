#include "tune/scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "database/constraints.h"
#include "load/field_values.h"
#include "load/scalar.h"
#include "tabard/dice.h"

namespace tabard {
namespace {

constexpr int most_decimals = 9;
// Up to here a double counts exactly, with digits to spare.
constexpr double largest = 1e15;

int decimals_in(std::string_view number) {
  const std::size_t mark = number.find_last_of(".,");
  if (mark == npos) return 0;
  const std::size_t end = std::min(number.find_first_not_of("0123456789", mark + 1), number.size());
  return static_cast<int>(end - mark - 1);
}

int decimals_of(double number) {
  int decimals = 0;
  while (decimals < most_decimals && !nearly_equal(std::round(number), number)) {
    number *= 10;
    ++decimals;
  }
  return decimals;
}

std::pair<double, double> limits_of(const Field& field) {
  const Type& type = field.type->innermost();
  double lowest = -HUGE_VAL;
  double highest = HUGE_VAL;
  if (type.is(TypeKind::integer)) {
    highest = std::ldexp(1, type.bits - (type.is_unsigned ? 0 : 1)) - 1;
    lowest = type.is_unsigned ? 0 : -highest - 1;
  }
  if (field.min) lowest = std::max(lowest, field.min->real);
  if (field.max) highest = std::min(highest, field.max->real);
  return {lowest, highest};
}

// A quotient that is whole but for noise is whole.
double steps_in(double number, double step) {
  const double steps = number / step;
  return nearly_equal(steps, std::round(steps)) ? std::round(steps) : steps;
}

std::string signed_term(const runtime::DiceTerm& term) {
  const std::int64_t times = std::abs(term.factor);
  return fmt::format("{}{}d{}{}", term.factor < 0 ? '-' : '+', term.count, term.sides,
                     times != 1 ? fmt::format("x{}", times) : "");
}

}  // namespace

double Axis::cost_of(std::int64_t position) const { return std::abs(static_cast<double>(position) - origin) * weight; }

ColumnStyle::ColumnStyle(const Field& field, const Database& database, const SourceSet& sources) {
  if (field.type->innermost().is(TypeKind::integer)) return;
  const auto look_at = [&](const Record& /*record*/, const Value& value, const Type& /*type*/,
                           const Field& /*holder*/) {
    if (value.is(ValueKind::dice)) {
      if (contains(value.view(), "d"))
        runtime::Dice(value.view()).for_each_term([&](const runtime::DiceTerm& term) { sides.insert(term.sides); });
      return;
    }
    decimals = std::max(decimals, decimals_of(value.as_real()));
    // Zeros at the end count, as in `1.50`; the noise of a workbook's numbers does not.
    const SourceFile* file = field.extract ? nullptr : sources.file_at(value.position);
    const int written = file != nullptr ? decimals_in(file->text_in(value.range())) : 0;
    if (written <= most_decimals) decimals = std::max(decimals, written);
  };
  for (const Table& table : database.schema.tables)
    for_values_of(database, table, [&](const Field& other) { return &other == &field; }, look_at);
}

Scale::Scale(const Value& origin, const Field& field, const ColumnStyle& style)
    : origin_(origin), field_(field), style_(style) {
  if (is_of_dice()) {
    add_dice_axes();
  } else if (std::abs(origin.as_real()) < largest) {
    add_number_axis(field.tune_step ? decimals_of(field.tune_step->real) : style.decimals);
  }
}

void Scale::add_number_axis(int decimals) {
  constexpr double reach = 1e12;
  const double origin = origin_.as_real();
  while (decimals > 0 && std::abs(origin) * std::pow(10, decimals) > largest / 1000 && !field_.tune_step) --decimals;
  divisor_ = std::pow(10, decimals);
  if (field_.tune_step) units_ = std::round(field_.tune_step->real * divisor_);
  const double step = units_ / divisor_;
  const auto [least, most] = limits_of(field_);
  const double lowest = std::ceil(steps_in(least, step));
  const double highest = std::floor(steps_in(most, step));
  Axis axis{.origin = steps_in(origin, step), .weight = step / std::max(std::abs(origin), step)};
  const double middle = std::round(std::min(std::max(axis.origin, lowest), highest));
  const double floor = std::max(middle - reach, std::ceil(-largest / units_));
  const double ceiling = std::min(middle + reach, std::floor(largest / units_));
  if (std::max(lowest, floor) > std::min(highest, ceiling)) return;
  axis.lowest = static_cast<std::int64_t>(std::max(lowest, floor));
  axis.highest = static_cast<std::int64_t>(std::min(highest, ceiling));
  axis.is_open_below = lowest < floor;
  axis.is_open_above = highest > ceiling;
  axes_.push_back(axis);
}

void Scale::add_dice_axis(Part part, std::int64_t origin, std::int64_t lowest, std::int64_t highest,
                          double mean_per_step) {
  const double mean = std::max(std::abs(runtime::Dice(origin_.view()).mean()), 1.0);
  parts_.push_back(part);
  axes_.push_back({static_cast<double>(origin), lowest, highest, mean_per_step / mean, false, true});
}

// Where two changes are as small, the earlier axis wins.
void Scale::add_dice_axes() {
  const std::string_view text = origin_.view();
  const runtime::Dice dice(text);
  const std::int64_t reach =
      std::max<std::int64_t>(100, std::min<std::int64_t>(std::abs(dice.highest()), 10'000'000) * 10);
  if (!contains(text, "d") && dice.lowest() != dice.highest()) {
    add_dice_axis(Part::high, dice.highest(), 0, dice.highest() + reach, 0.5);
    add_dice_axis(Part::low, dice.lowest(), 0, dice.highest() + reach, 0.5);
    return;
  }
  double times = 1;
  dice.for_each_term([&](const runtime::DiceTerm& term) {
    if (term.sides == 1) {
      bonus_ += term.count * term.factor;
    } else if (sides_ != 0 || term.factor <= 0) {
      (sides_ != 0 ? after_ : before_) += signed_term(term);
    } else {
      count_ = term.count;
      sides_ = term.sides;
      times = static_cast<double>(term.factor);
      if (term.factor != 1) after_ = fmt::format("x{}", term.factor);
    }
  });
  shows_one_ = !text.starts_with('d');
  if (sides_ != 0 && count_ > 0) {
    add_dice_axis(Part::sides, sides_, 2, std::max<std::int64_t>(100, sides_), times * static_cast<double>(count_) / 2);
    add_dice_axis(Part::count, count_, 1, std::max<std::int64_t>(100, count_ * 10),
                  times * static_cast<double>(sides_ + 1) / 2);
  }
  add_dice_axis(Part::bonus, bonus_, bonus_ - reach, bonus_ + reach, 1);
}

std::optional<Value> Scale::dice_at(const Positions& positions) const {
  const runtime::Dice old(origin_.view());
  const auto part = [&](Part wanted, std::int64_t written) {
    const auto axis = static_cast<std::size_t>(std::ranges::find(parts_, wanted) - parts_.begin());
    return axis < parts_.size() ? positions[axis].value_or(written) : written;
  };
  std::string text;
  if (parts_[0] == Part::high) {
    text = fmt::format("{}-{}", part(Part::low, old.lowest()), part(Part::high, old.highest()));
  } else {
    const std::int64_t count = part(Part::count, count_);
    const std::int64_t sides = part(Part::sides, sides_);
    const std::int64_t bonus = part(Part::bonus, bonus_);
    if (sides != sides_ && !style_.sides.contains(sides)) return std::nullopt;
    text = before_;
    if (sides != 0)
      text += fmt::format("+{}d{}{}", count != 1 || shows_one_ ? std::to_string(count) : "", sides, after_);
    if (bonus != 0 || text.empty()) text += fmt::format("{:+}", bonus);
    if (text.starts_with('+')) text.erase(0, 1);
  }
  const runtime::Dice dice(text);
  // Dice that could not roll below zero must not start to.
  if (!dice.for_each_term([](const runtime::DiceTerm& /*term*/) {}) || (dice.lowest() < 0 && old.lowest() >= 0))
    return std::nullopt;
  const Text*& kept = texts_[text];
  if (kept == nullptr) kept = arena_.text(text);
  return Value::of_text(kept, ValueKind::dice);
}

std::int64_t Scale::position_of(const Value& number) const {
  return std::llround(number.as_real() * divisor_ / units_);
}

std::optional<Value> Scale::value_at(const Positions& positions) const {
  std::optional<Value> value = origin_;
  if (is_of_dice()) {
    value = dice_at(positions);
  } else if (const std::optional<std::int64_t> position = positions[0]) {
    const double units = static_cast<double>(*position) * units_;
    value = field_.type->innermost().is(TypeKind::real) ? Value::of_real(units / divisor_)
                                                        : Value::of_integer(static_cast<std::int64_t>(units));
  }
  if (!value || (is_of_dice() && check_bounds(*value, field_))) return std::nullopt;
  if (!field_.none.empty() && is_none(tuned_text(*value), field_, field_.type->innermost())) return std::nullopt;
  return value;
}

std::string tuned_text(const Value& value) {
  if (value.is(ValueKind::dice)) return std::string(value.view());
  return value.is(ValueKind::real) ? exact_text(value.real) : std::to_string(value.integer);
}

}  // namespace tabard
