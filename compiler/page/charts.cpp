#include "page/charts.h"

#include <algorithm>
#include <cmath>

#include "base/glob.h"
#include "base/text.h"
#include "page/findings_data.h"

namespace tabard {
namespace {

// Tells which of one record's points a finding is about.
class PointFinder {
 public:
  explicit PointFinder(std::span<const PlottedPoint* const> points) : points_(points) {
    for (const PlottedPoint* point : points) {
      for (const Position place : point->places) by_place_[place].push_back(point);
      if (!point->places.empty()) continue;
      by_items_[join(point->items, ", ")].push_back(point);
      for (const std::string& item : point->items) by_one_item_[item].push_back(point);
    }
  }

  // Empty for one about an item that has no point.
  std::vector<const PlottedPoint*> find(const Finding& finding) const {
    const bool is_of_part = !finding.parts.empty() || !finding.item.empty() || contains(finding.field, "[");
    if (!points_[0]->is_of_part) return {points_.begin(), points_.end()};
    std::vector<const PlottedPoint*> found = at(finding.position);
    if (found.empty() && !is_of_part) return {points_.begin(), points_.end()};
    // Of those of the rule's parts that the chart has, a point must have all.
    for (const Position part : finding.parts) {
      const std::vector<const PlottedPoint*> own = at(part);
      if (own.empty()) continue;
      if (found.empty()) found = own;
      std::erase_if(found, [&](const PlottedPoint* point) { return !std::ranges::binary_search(own, point); });
    }
    if (!found.empty() || !finding.parts.empty()) return found;
    // Items that no file holds, such as levels, go by name. Either side may have more loops than the other.
    for (const auto* index : {&by_items_, &by_one_item_}) {
      if (const auto named = index->find(finding.item); named != index->end()) return named->second;
    }
    const auto first = by_items_.find(finding.item.substr(0, finding.item.find(", ")));
    return first != by_items_.end() ? first->second : found;
  }

 private:
  std::vector<const PlottedPoint*> at(Position place) const {
    const auto found = by_place_.find(place);
    return found != by_place_.end() ? found->second : std::vector<const PlottedPoint*>();
  }

  std::span<const PlottedPoint* const> points_;
  std::unordered_map<Position, std::vector<const PlottedPoint*>> by_place_;
  std::unordered_map<std::string, std::vector<const PlottedPoint*>> by_items_, by_one_item_;
};

bool stands_out(const Finding& finding, const Chart& chart) {
  if (chart.marks.empty()) return finding.severity >= Severity::warning;
  return std::ranges::any_of(chart.marks, [&](const std::string& glob) { return matches_name(glob, finding.rule); });
}

// `[point, finding]`, with each point's first.
void write_marks(JsonWriter& json, const Chart& chart, const std::vector<PlottedPoint>& points,
                 const FindingsByRecord& by_record, const Findings& findings) {
  std::map<const Record*, std::vector<const PlottedPoint*>> suspects;
  for (const PlottedPoint& point : points) {
    if (by_record.contains(point.record)) suspects[point.record].push_back(&point);
  }
  std::map<const PlottedPoint*, const Finding*> marks;
  for (const auto& [record, own] : suspects) {
    const PointFinder finder(own);
    for (const Finding* finding : by_record.at(record)) {
      if (!stands_out(*finding, chart)) continue;
      for (const PlottedPoint* point : finder.find(*finding)) marks.emplace(point, finding);
    }
  }
  json.open_array();
  for (const auto& [point, finding] : marks)
    json.open_array().integer(point - points.data()).integer(finding - findings.data()).close();
  json.close();
}

// Into an open object, an array for each member that some point has.
void write_points(JsonWriter& json, const std::vector<PlottedPoint>& points) {
  using Point = PlottedPoint;
  json.key("count").count(points.size());
  for (const auto& [name, member] : {std::pair{"x", &Point::x}, {"y", &Point::y}, {"value", &Point::value}}) {
    json.key(name).open_array();
    for (const Point& point : points) json.real(point.*member);
    json.close();
  }
  for (const auto& [name, text] : {std::pair{"xName", &Point::x_name},
                                   {"yName", &Point::y_name},
                                   {"series", &Point::series},
                                   {"label", &Point::label}}) {
    const auto member = text;
    if (std::ranges::all_of(points, [&](const Point& point) { return (point.*member).empty(); })) continue;
    json.key(name).open_array();
    for (const Point& point : points) json.text(point.*member);
    json.close();
  }
}

// A sum over records has other noise when those come in another order.
bool is_near(double a, double b) { return std::abs(a - b) <= 1e-10 * std::max(std::abs(a), std::abs(b)) + 1e-15; }

// `was` has the earlier points that moved or went, each with what it has `become`, or -1.
void write_moves(JsonWriter& json, const std::vector<PlottedPoint>& before, const std::vector<PlottedPoint>& after) {
  std::unordered_map<std::string_view, const PlottedPoint*> unmatched;
  for (const PlottedPoint& point : after) unmatched.emplace(point.identity, &point);
  std::vector<PlottedPoint> changed;
  json.key("become").open_array();
  for (const PlottedPoint& old : before) {
    const auto found = unmatched.extract(old.identity);
    const PlottedPoint* now = found.empty() ? nullptr : found.mapped();
    if (now != nullptr && is_near(old.x, now->x) && is_near(old.y, now->y) && is_near(old.value, now->value)) continue;
    changed.push_back(old);
    json.integer(now != nullptr ? now - after.data() : -1);
  }
  write_points(json.close().key("was").open_object(), changed);
  json.close().key("added").open_array();
  for (const PlottedPoint& point : after) {
    if (unmatched.contains(point.identity)) json.integer(&point - after.data());
  }
  json.close();
}

void write_record_or_null(JsonWriter& json, const Record* record) {
  if (record != nullptr) {
    write_link(json, *record);
  } else {
    json.null();
  }
}

void write_chart(JsonWriter& json, const Chart& chart, const PageContent& content, const FindingsByRecord& by_record) {
  const PlottedPoints points = plot_points(chart.plot, chart.kind, content.shared);
  json.open_object().key("name").text(chart.name).key("title").text(chart.title).key("doc").text(chart.doc);
  json.key("kind").text(chart_kinds()[static_cast<std::size_t>(chart.kind)]);
  json.key("xLabel").text(chart.x_label).key("yLabel").text(chart.y_label);
  json.key("xLog").boolean(chart.is_x_log).key("yLog").boolean(chart.is_y_log);
  json.key("percent").boolean(chart.is_percent).key("isCut").boolean(points.is_cut);
  write_points(json.key("points").open_object(), points.all);
  json.close().key("records").open_array();
  for (const PlottedPoint& point : points.all) write_record_or_null(json, point.record);
  json.close().key("missing").open_array();
  for (const Record* record : points.missing) write_record_or_null(json, record);
  write_marks(json.close().key("marks"), chart, points.all, by_record, content.report.findings);
  if (chart.guide) {
    const PlottedPoints guide = plot_points(*chart.guide, Chart::Kind::line, content.shared);
    write_points(json.key("guideMissing").count(guide.missing.size()).key("guide").open_object(), guide.all);
    json.close();
  }
  if (content.earlier && content.earlier->points.contains(chart.name) &&
      content.earlier->points.at(chart.name).kind == chart.kind)
    write_moves(json, content.earlier->points.at(chart.name).all, points.all);
  json.close();
}

}  // namespace

void write_charts(JsonWriter& json, const PageContent& content) {
  const FindingsByRecord by_record = group_by_record(content.report.findings, content.shared.database());
  json.open_array();
  for (const Chart& chart : content.report.schema->charts) write_chart(json, chart, content, by_record);
  json.close();
}

}  // namespace tabard
