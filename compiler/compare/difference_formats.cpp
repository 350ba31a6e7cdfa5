// A difference for a terminal, a pull request or a program.
#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "compare/difference.h"
#include "print/markdown.h"
#include "print/terminal.h"

namespace tabard {
namespace {

using Cell = std::optional<Difference::Cell>;

// A long real is rounded, unless that would hide how it differs from the other.
std::string shown(const Cell& cell, const Cell& other) {
  if (!cell) return "(none)";
  if (!cell->number || cell->text.size() <= 10 || !contains(cell->text, ".")) return cell->text;
  const std::string rounded = readable_text(*cell->number);
  return other && other->number && readable_text(*other->number) == rounded ? cell->text : rounded;
}

std::string percent_text(const Difference::Change& change) {
  const std::optional<double> percent = change.percent();
  return !percent ? "" : replace_all(fmt::format("{:+.{}f}%", *percent, std::abs(*percent) < 0.1 ? 3 : 1), ".0%", "%");
}

void write_cell(JsonWriter& json, const Cell& cell) {
  if (!cell) {
    json.null();
  } else if (!cell->number) {
    json.text(cell->text);
  } else if (!contains(cell->text, ".") && parse_integer(cell->text)) {
    json.integer(*parse_integer(cell->text));
  } else {
    json.real(*cell->number);
  }
}

// Into an open object.
void write_change(JsonWriter& json, const Difference::Change& change) {
  write_cell(json.key("old"), change.before);
  write_cell(json.key("new"), change.after);
  if (const std::optional<double> percent = change.percent()) json.key("percent").real(*percent);
}

void add_changes(const std::vector<Difference::Change>& changes, std::string& text) {
  for (const Difference::Change& change : changes) {
    if (&change == changes.data() || (&change - 1)->key != change.key) text += printable("  ~ " + change.key) + "\n";
    text +=
        printable(fmt::format("      {} {} → {}{}{}", change.field, shown(change.before, change.after),
                              shown(change.after, change.before), change.percent() ? ", " : "", percent_text(change))) +
        "\n";
  }
}

std::vector<std::string> markdown_changes(const std::vector<Difference::Change>& changes) {
  std::vector<std::string> rows;
  rows.reserve(changes.size());
  for (const Difference::Change& change : changes) {
    rows.push_back(fmt::format("| {} | {} | {} | {} | {} |", markdown_code(change.key), markdown_code(change.field),
                               markdown_code(shown(change.before, change.after)),
                               markdown_code(shown(change.after, change.before)), percent_text(change)));
  }
  return rows;
}

bool is_empty(const Difference& difference) {
  return difference.tables.empty() && difference.charts.empty() && difference.gained.empty() && difference.lost.empty();
}

}  // namespace

std::string difference_as_text(const Difference& difference) {
  std::string text;
  const auto add = [&](const std::string& line) { text += printable(line) + "\n"; };
  for (const Difference::Table& table : difference.tables) {
    add(table.name);
    for (const std::string& field : table.added_fields) add("  + the field " + field);
    for (const std::string& field : table.removed_fields) add("  - the field " + field);
    for (const std::string& key : table.added) add("  + " + key);
    for (const std::string& key : table.removed) add("  - " + key);
    add_changes(table.changes, text);
  }
  for (const Difference::Chart& chart : difference.charts) {
    add("chart: " + chart.chart->title);
    add_changes(chart.changes, text);
  }
  for (const auto* faults : {&difference.gained, &difference.lost}) {
    if (!faults->empty()) add(faults == &difference.gained ? "findings gained" : "findings lost");
    for (const Snapshot::Fault* fault : *faults)
      add(fmt::format("  {}: {}[{}]: {}", fault->place, fault->severity, fault->rule, fault->message));
  }
  return is_empty(difference) ? "No changes.\n" : text;
}

std::string difference_as_markdown(const Difference& difference) {
  std::string text;
  for (const Difference::Table& table : difference.tables) {
    std::vector<std::string> rows = markdown_changes(table.changes);
    for (const std::string& key : table.added) rows.push_back("| " + markdown_code(key) + " | | | | added |");
    for (const std::string& key : table.removed) rows.push_back("| " + markdown_code(key) + " | | | | removed |");
    for (const std::string& field : table.added_fields)
      rows.push_back("| | " + markdown_code(field) + " | | | added |");
    for (const std::string& field : table.removed_fields)
      rows.push_back("| | " + markdown_code(field) + " | | | removed |");
    text += "### " + markdown_code(table.name) +
            "\n\n| Record | Field | Before | After | Change |\n|---|---|--:|--:|--:|\n" + markdown_rows(rows);
  }
  for (const Difference::Chart& chart : difference.charts) {
    text += "### Chart: " + markdown_code(chart.chart->title) +
            "\n\n| Point | Figure | Before | After | Change |\n|---|---|--:|--:|--:|\n" +
            markdown_rows(markdown_changes(chart.changes));
  }
  for (const auto* faults : {&difference.gained, &difference.lost}) {
    std::vector<std::string> rows;
    for (const Snapshot::Fault* fault : *faults)
      rows.push_back(fmt::format("| {} | {} | {} | {} |", fault->severity, markdown_code(fault->rule),
                                 markdown_code(fault->message), markdown_code(fault->place)));
    if (!rows.empty())
      text += fmt::format("### Findings {}\n\n| Severity | Rule | Message | Place |\n|---|---|---|---|\n{}",
                          faults == &difference.gained ? "gained" : "lost", markdown_rows(rows));
  }
  return is_empty(difference) ? "No changes.\n" : text;
}

void write_difference(JsonWriter& json, const Difference& difference) {
  json.key("version").integer(1).key("tables").open_array();
  for (const Difference::Table& table : difference.tables) {
    json.open_object().key("table").text(table.name);
    for (const auto& [name, texts] : {std::pair{"added", &table.added},
                                      {"removed", &table.removed},
                                      {"added_fields", &table.added_fields},
                                      {"removed_fields", &table.removed_fields}}) {
      json.key(name).open_array();
      for (const std::string& text : *texts) json.text(text);
      json.close();
    }
    json.key("changed").open_array();
    for (const Difference::Change& change : table.changes) {
      write_change(json.open_object().key("key").text(change.key).key("field").text(change.field), change);
      json.close();
    }
    json.close().close();
  }
  json.close().key("charts").open_array();
  for (const Difference::Chart& chart : difference.charts) {
    json.open_object()
        .key("chart")
        .text(chart.chart->name)
        .key("title")
        .text(chart.chart->title)
        .key("changed")
        .open_array();
    for (std::size_t i = 0; i < chart.changes.size(); ++i) {
      const Snapshot::Figure& figure = *chart.figures[i];
      json.open_object()
          .key("point")
          .text(figure.point)
          .text_if_any("table", figure.table)
          .text_if_any("key", figure.key);
      write_change(
          json.text_if_any("series", figure.series).key("axis").text(figure.axis).key("figure").text(figure.name),
          chart.changes[i]);
      json.close();
    }
    json.close().close();
  }
  json.close();
  for (const auto* faults : {&difference.gained, &difference.lost}) {
    json.key(faults == &difference.gained ? "findings_gained" : "findings_lost").open_array();
    for (const Snapshot::Fault* fault : *faults) {
      json.open_object()
          .key("rule")
          .text(fault->rule)
          .key("severity")
          .text(fault->severity)
          .key("message")
          .text(fault->message)
          .key("place")
          .text(fault->place)
          .close();
    }
    json.close();
  }
}

std::string difference_as_json(const Difference& difference) {
  JsonWriter json(4);
  write_difference(json.open_object(), difference);
  return json.close().finish();
}

}  // namespace tabard
