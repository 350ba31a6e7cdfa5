// The figures that a project's charts plot, each known by its record and its loops' items, and not by its place.
#include <fmt/format.h>

#include "base/text.h"
#include "compare/point_names.h"
#include "compare/snapshot.h"
#include "database/value_text.h"
#include "evaluate/sweep.h"

namespace tabard {
namespace {

using Kind = Chart::Kind;
using Figure = Snapshot::Figure;

class FigureTaker {
 public:
  FigureTaker(const Chart& chart, SharedWork& shared)
      : chart_(chart), shared_(shared), evaluator_(shared), taken_{chart.name, chart.title} {}

  Snapshot::Chart take() {
    take(chart_.plot, chart_.kind, "");
    if (chart_.guide) take(*chart_.guide, Kind::line, "guide");
    return std::move(taken_);
  }

 private:
  void take(const Plot& plot, Kind kind, const std::string& part) {
    const Subjects subjects(plot.sweep, shared_.database());
    for (Record* record : subjects.records()) {
      const Record* root = record != nullptr ? root_of(*record) : nullptr;
      Figure point{.record = root != nullptr ? record_identity(*root) : "", .point = part};
      if (root != nullptr) {
        point.table = root->shape->name;
        point.key = key_text(*root).value_or(std::to_string(root->row));
      }
      taken_.records.insert(point.record);
      run_sweep(plot.sweep, record, evaluator_, [&](const Value& holds) {
        if (holds.is_present()) add_point(plot, kind, point);
        return !evaluator_.failure().is_costly;
      });
      if (!evaluator_.failure().is_costly) continue;
      // The chart is incomplete, so a point that it lacks may still be there.
      taken_.records.clear();
      return;
    }
  }

  // False if it has no value.
  bool read(const Expression& axis, bool is_named, Figure& figure) {
    Value value;
    if (!evaluator_.need(axis, value)) return false;
    if (is_named) {
      figure.text = to_text(value, *axis.type);
      return true;
    }
    figure.number = value.as_real();
    figure.text = value.is(ValueKind::real) ? exact_text(without_noise(value.real)) : to_text(value, {});
    return true;
  }

  bool read_odds(const Expression& dice, Figure& figure) {
    Value value;
    const Distribution* outcomes = evaluator_.need(dice, value) ? evaluator_.distribution(value, dice) : nullptr;
    if (outcomes == nullptr) return false;
    figure.name = "mean of " + figure.name;
    figure.number = outcomes->mean();
    figure.text = readable_text(outcomes->mean());
    figure.odds = odds_identity(*outcomes);
    return true;
  }

  void add_point(const Plot& plot, Kind kind, Figure point) {
    const std::string identity = names_.next(plot.sweep, point.point + "\n" + point.record, evaluator_);
    point.series = render(plot.series, evaluator_);
    std::vector<Figure> figures;
    const auto add = [&](const char* axis, const std::string& name) -> Figure& {
      Figure& figure = figures.emplace_back(point);
      figure.identity = identity + axis;
      figure.axis = axis;
      figure.name = name;
      return figure;
    };
    const bool is_grid = kind == Kind::heatmap;
    const bool is_whole =
        kind == Kind::distribution
            ? read_odds(*plot.x, add("x", chart_.x_label))
            : read(*plot.x, is_grid || kind == Kind::bar, add("x", chart_.x_label)) &&
                  read(*plot.y, is_grid, add("y", chart_.y_label)) &&
                  (!is_grid || read(*plot.value, false, add("value", on_one_line(plot.value->written))));
    if (!is_whole) return;
    const std::string name = name_point(plot, point, figures);
    for (Figure& figure : figures) {
      figure.point = name;
      taken_.figures.push_back(std::move(figure));
    }
  }

  // A record's one point goes by its key. Of several, each also goes by where it lies.
  std::string name_point(const Plot& plot, const Figure& point, std::span<const Figure> figures) {
    std::vector<std::string> parts{point.point, point.key};
    if (!plot.sweep.loops.empty() || plot.sweep.table() == nullptr) {
      parts.push_back(plot.label.parts.empty() ? point.series : render(plot.label, evaluator_));
      for (const Figure& place :
           plot.label.parts.empty() ? figures.first(figures.size() - 1) : std::span<const Figure>())
        parts.push_back(place.number ? place.name + " " + readable_text(*place.number) : place.text);
    }
    std::vector<std::string> distinct;
    for (const std::string& part : parts) {
      if (!part.empty() && std::ranges::count(distinct, part) == 0) distinct.push_back(part);
    }
    return distinct.empty() ? chart_.name : join(distinct, ", ");
  }

  const Chart& chart_;
  SharedWork& shared_;
  Evaluator evaluator_;
  Snapshot::Chart taken_;
  PointNames names_;
};

}  // namespace

std::vector<Snapshot::Chart> take_figures(SharedWork& shared) {
  std::vector<Snapshot::Chart> charts;
  for (const Chart& chart : shared.database().schema.charts) charts.push_back(FigureTaker(chart, shared).take());
  return charts;
}

}  // namespace tabard
