#include "page/points.h"

#include <array>

#include "compare/point_names.h"
#include "database/value_text.h"
#include "evaluate/sweep.h"

namespace tabard {
namespace {

constexpr std::size_t most_points = 2'000'000;

// A table's record is only referred to, so nothing inside it counts.
void add_places(const Value& value, std::vector<Position>& places) {
  if (value.position != Position::none) places.push_back(value.position);
  if (value.is_collection()) {
    for (const Value& item : value.items()) add_places(item, places);
  } else if (value.is(ValueKind::record) && value.record->shape->table == nullptr) {
    for (const Field& field : FieldsOf(*value.record)) {
      if (!field.is_computed()) add_places((*value.record)[field.index], places);
    }
  }
}

class Plotter {
 public:
  Plotter(const Plot& plot, Chart::Kind kind, SharedWork& shared)
      : plot_(plot), kind_(kind), database_(shared.database()), evaluator_(shared) {}

  PlottedPoints run() {
    points_.kind = kind_;
    const Subjects subjects(plot_.sweep, database_);
    for (const auto& [root, unknown] : subjects.hidden()) points_.missing.push_back(root);
    for (Record* record : subjects.records()) {
      run_sweep(plot_.sweep, record, evaluator_, [&](const Value& holds) {
        PlottedPoint point{.record = record != nullptr ? root_of(*record) : nullptr};
        if (holds.is_present()) describe(point, record);
        if (!holds.is_present() || !add(point)) points_.missing.push_back(point.record);
        points_.is_cut = evaluator_.failure().is_costly || points_.all.size() >= most_points;
        return !points_.is_cut;
      });
      if (points_.is_cut) break;
    }
    return std::move(points_);
  }

 private:
  void describe(PlottedPoint& point, Record* subject) {
    owner_ = point.record != nullptr ? record_identity(*point.record) : "";
    point.is_of_part = subject != point.record;
    for (std::uint32_t i = 0; i < plot_.sweep.loops.size(); ++i) {
      const Value& item = evaluator_.slot(i + 1);
      const bool is_of_table = item.is(ValueKind::record) && item.record->shape->table != nullptr;
      if (point.record == nullptr && is_of_table && !item.record->is_made) {
        point.record = item.record;
        continue;
      }
      point.is_of_part = true;
      if (is_of_table || (!item.is(ValueKind::record) && !item.is_collection()))
        point.items.push_back(to_text(item, *plot_.sweep.loops[i]->type->element));
    }
    for (const Value& part : parts_in_hand(plot_.sweep, std::array{plot_.x, plot_.y, plot_.value}, evaluator_))
      add_places(part, point.places);
    point.series = render(plot_.series, evaluator_);
    point.label = render(plot_.label, evaluator_);
  }

  // These are false if a value is not there.
  bool read(const Expression& axis, double& number) {
    Value value;
    if (!evaluator_.need(axis, value)) return false;
    number = value.as_real();
    return true;
  }

  bool read(const Expression& axis, std::string& name) {
    Value value;
    if (!evaluator_.need(axis, value)) return false;
    name = to_text(value, *axis.type);
    return true;
  }

  bool add(PlottedPoint& point) {
    bool is_whole = false;
    switch (kind_) {
      case Chart::Kind::distribution: return add_outcomes(point);
      case Chart::Kind::scatter:
      case Chart::Kind::line: is_whole = read(*plot_.x, point.x) && read(*plot_.y, point.y); break;
      case Chart::Kind::bar: is_whole = read(*plot_.x, point.x_name) && read(*plot_.y, point.y); break;
      case Chart::Kind::heatmap:
        is_whole = read(*plot_.x, point.x_name) && read(*plot_.y, point.y_name) && read(*plot_.value, point.value);
        break;
    }
    if (!is_whole) return false;
    identify(point);
    points_.all.push_back(std::move(point));
    return true;
  }

  // What it is called tells a list's item from the others, where its position would not.
  void identify(PlottedPoint& point) {
    const std::string names = point.x_name + "\n" + point.y_name + "\n" + (point.is_of_part ? point.label : "");
    point.identity = names_.next(plot_.sweep, owner_ + "\n" + names, evaluator_);
  }

  bool add_outcomes(PlottedPoint& point) {
    Value dice;
    const Distribution* outcomes = evaluator_.need(*plot_.x, dice) ? evaluator_.distribution(dice, *plot_.x) : nullptr;
    if (outcomes == nullptr) return false;
    identify(point);
    const std::int64_t lowest = outcomes->quantile(0.001);
    const std::int64_t highest = outcomes->quantile(0.995);
    for (const Outcome& outcome : outcomes->outcomes()) {
      if (outcome.value < lowest || outcome.value > highest) continue;
      PlottedPoint& added = points_.all.emplace_back(point);
      added.x = static_cast<double>(outcome.value);
      added.y = outcome.chance;
      added.identity += std::to_string(outcome.value);
    }
    return true;
  }

  const Plot& plot_;
  Chart::Kind kind_;
  const Database& database_;
  Evaluator evaluator_;
  PointNames names_;
  std::string owner_;
  PlottedPoints points_;
};

}  // namespace

PlottedPoints plot_points(const Plot& plot, Chart::Kind kind, SharedWork& shared) {
  return Plotter(plot, kind, shared).run();
}

}  // namespace tabard
