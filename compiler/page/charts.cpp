#include "page/charts.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/glob.h"
#include "database/value_text.h"
#include "evaluate/sweep.h"

namespace tabard {
namespace {

// A page stays quick with this many; the rest are thinned out evenly, violations last.
constexpr std::size_t most_points = 4000;

struct Point {
  // On an axis of names, `x_name` or `y_name` stands for the number.
  double x = 0, y = 0, value = 0;
  std::string x_name, y_name, series, label;
  const Record* record = nullptr;
  const Finding* violation = nullptr;
};

struct Points {
  std::vector<Point> all;
  // Those that were null, unknown or failed.
  std::size_t missing = 0;
};

const Finding* violation_of(const Record* record, const Chart& chart, const FindingsByRecord& findings) {
  const auto found = findings.find(record);
  for (const Finding* finding :
       found != findings.end() ? std::span(found->second) : std::span<const Finding* const>()) {
    const auto matches = [&](const std::string& glob) { return matches_name(glob, finding->rule); };
    if (chart.marks.empty() ? finding->severity >= Severity::warning : std::ranges::any_of(chart.marks, matches))
      return finding;
  }
  return nullptr;
}

// False if a value is not there.
bool add_points(const Plot& plot, Chart::Kind kind, Point point, Evaluator& evaluator, Points& points) {
  const auto read = [&](const Expression* axis, bool is_named, double& number, std::string& name) {
    Value value;
    if (axis == nullptr || !evaluator.need(*axis, value)) return axis == nullptr;
    is_named ? void(name = to_text(value, *axis->type)) : void(number = value.as_real());
    return true;
  };
  point.series = render(plot.series, evaluator);
  point.label = render(plot.label, evaluator);
  if (kind == Chart::Kind::distribution) {
    Value dice;
    const Distribution* outcomes = evaluator.need(*plot.x, dice) ? evaluator.distribution(dice, *plot.x) : nullptr;
    if (outcomes == nullptr) return false;
    for (const Outcome& outcome : outcomes->outcomes()) {
      point.x = static_cast<double>(outcome.value);
      point.y = outcome.chance;
      if (outcome.value >= outcomes->quantile(0.001) && outcome.value <= outcomes->quantile(0.995))
        points.all.push_back(point);
    }
    return true;
  }
  std::string unused;
  const bool is_grid = kind == Chart::Kind::heatmap;
  if (!read(plot.x, is_grid || kind == Chart::Kind::bar, point.x, point.x_name) ||
      !read(plot.y, is_grid, point.y, point.y_name) || !read(plot.value, false, point.value, unused))
    return false;
  points.all.push_back(std::move(point));
  return true;
}

Points sweep_points(const Plot& plot, Chart::Kind kind, SharedWork& shared) {
  const Subjects subjects(plot.sweep, shared.database());
  Evaluator evaluator(shared);
  Points points{.missing = subjects.hidden().size()};
  for (Record* record : subjects.records()) {
    const Record* root = record != nullptr ? root_of(*record) : nullptr;
    run_sweep(plot.sweep, record, evaluator, [&](const Value& holds) {
      if (!holds.is_present() || !add_points(plot, kind, {.record = root}, evaluator, points)) ++points.missing;
      return !evaluator.failure().is_costly && points.all.size() < 2'000'000;
    });
    if (evaluator.failure().is_costly) break;
  }
  return points;
}

void write_points(JsonWriter& json, const std::vector<Point>& points) {
  const auto violations = static_cast<std::size_t>(
      std::ranges::count_if(points, [](const Point& point) { return point.violation != nullptr; }));
  std::array<std::size_t, 2> seen{};
  json.open_array();
  for (const Point& point : points) {
    const bool is_violation = point.violation != nullptr;
    if (seen[is_violation ? 1 : 0]++ % ((is_violation ? violations : points.size() - violations) / most_points + 1) !=
        0)
      continue;
    json.open_object()
        .key("x")
        .real(point.x)
        .key("y")
        .real(point.y)
        .key("value")
        .real(point.value)
        .text_if_any("xName", point.x_name)
        .text_if_any("yName", point.y_name);
    json.text_if_any("series", point.series)
        .text_if_any("label", point.label)
        .text_if_any("violation", is_violation ? point.violation->message : "");
    if (point.record != nullptr)
      json.key("table").count(point.record->shape->table->id).key("row").count(point.record->row);
    json.close();
  }
  json.close();
}

void write_chart(JsonWriter& json, const Chart& chart, Points points, const Points& guide,
                 const FindingsByRecord& findings) {
  for (Point& point : points.all) point.violation = violation_of(point.record, chart, findings);
  json.open_object()
      .key("title")
      .text(chart.title)
      .key("doc")
      .text(chart.doc)
      .key("kind")
      .text(chart_kinds()[static_cast<std::size_t>(chart.kind)]);
  json.key("xLabel")
      .text(chart.x_label)
      .key("yLabel")
      .text(chart.y_label)
      .key("xLog")
      .boolean(chart.is_x_log)
      .key("yLog")
      .boolean(chart.is_y_log);
  json.key("percent")
      .boolean(chart.is_percent)
      .key("total")
      .count(points.all.size())
      .key("missing")
      .count(points.missing);
  write_points(json.key("points"), points.all);
  write_points(json.key("guide"), guide.all);
  json.close();
}

// The table's numeric fields that vary, keys aside, in their order.
std::vector<const Field*> varied_fields(const Table& table, const Database& database) {
  std::vector<const Field*> fields;
  for (const Field& field : table.shape->fields) {
    if (!field.type->is_number() || std::ranges::count(table.key, &field) > 0 || fields.size() == 4) continue;
    std::set<double> values;
    for (const Record* record : database[table].records) {
      if ((*record)[field.index].is_present() && values.size() < 3) values.insert((*record)[field.index].as_real());
    }
    if (values.size() >= std::clamp<std::size_t>(database[table].records.size() / 2, 2, 3)) fields.push_back(&field);
  }
  return fields;
}

// Each varied field against the first; a field by itself as bars, or against the records' order.
void write_default_charts(JsonWriter& json, const Table& table, const Database& database,
                          const FindingsByRecord& findings) {
  const std::vector<const Field*> fields = varied_fields(table, database);
  for (const Field* field : std::span(fields).subspan(fields.size() > 1 ? 1 : 0)) {
    const Field* across = fields.size() > 1 ? fields[0] : nullptr;
    Chart chart{.title = table.name + ": " + field->name + (across != nullptr ? " against " + across->name : "")};
    chart.kind = across == nullptr && database[table].records.size() <= 40 ? Chart::Kind::bar : Chart::Kind::scatter;
    chart.x_label = across != nullptr ? across->name : "record";
    chart.y_label = field->name;
    Points points;
    for (const Record* record : database[table].records) {
      const Value x = across != nullptr ? (*record)[across->index] : Value::of_integer(record->row);
      const Value& y = (*record)[field->index];
      if (!x.is_present() || !y.is_present()) continue;
      points.all.push_back({.x = x.as_real(), .y = y.as_real(), .record = record});
      if (chart.kind == Chart::Kind::bar)
        points.all.back().x_name = key_text(*record).value_or(std::to_string(record->row));
    }
    write_chart(json, chart, std::move(points), {}, findings);
  }
}

}  // namespace

void write_charts(JsonWriter& json, SharedWork& shared, const FindingsByRecord& findings) {
  const Schema& schema = shared.database().schema;
  json.open_array();
  for (const Chart& chart : schema.charts) {
    write_chart(json, chart, sweep_points(chart.plot, chart.kind, shared),
                chart.guide ? sweep_points(*chart.guide, Chart::Kind::line, shared) : Points(), findings);
  }
  for (const Table& table : schema.tables) {
    if (schema.charts.empty()) write_default_charts(json, table, shared.database(), findings);
  }
  json.close();
}

}  // namespace tabard
