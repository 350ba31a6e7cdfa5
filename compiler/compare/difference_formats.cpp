// A difference for a terminal, a pull request or a program.
#include <fmt/core.h>

#include <cmath>

#include "base/text.h"
#include "compare/difference.h"
#include "print/json_writer.h"
#include "print/terminal.h"

namespace tabard {
namespace {

// Of each table, and of findings: a comment on a pull request has limited room.
constexpr std::size_t most_in_markdown = 100;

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

// In a code span nothing is markup, a link or a mention; only a table's bar needs escaping.
std::string code(const std::string& text) {
  const std::string plain = replace_all(cut_to(printable(text), 200), "|", "\\|");
  std::string fence = "`";
  while (contains(plain, fence)) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 || plain.empty() ? " " : "", plain);
}

std::string limited(const std::vector<std::string>& lines) {
  std::string text;
  for (std::size_t i = 0; i < std::min(lines.size(), most_in_markdown); ++i) text += lines[i] + "\n";
  return text + (lines.size() > most_in_markdown
                     ? fmt::format("\n... and {} more.\n\n", lines.size() - most_in_markdown)
                     : "\n");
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

bool is_empty(const Difference& difference) {
  return difference.tables.empty() && difference.gained.empty() && difference.lost.empty();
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
    for (const Difference::Change& change : table.changes) {
      if (&change == table.changes.data() || (&change - 1)->key != change.key) add("  ~ " + change.key);
      add(fmt::format("      {} {} → {}{}{}", change.field, shown(change.before, change.after),
                      shown(change.after, change.before), change.percent() ? ", " : "", percent_text(change)));
    }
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
    std::vector<std::string> rows;
    rows.reserve(table.changes.size());
    for (const Difference::Change& change : table.changes) {
      rows.push_back(fmt::format("| {} | {} | {} | {} | {} |", code(change.key), code(change.field),
                                 code(shown(change.before, change.after)), code(shown(change.after, change.before)),
                                 percent_text(change)));
    }
    for (const std::string& key : table.added) rows.push_back("| " + code(key) + " | | | | added |");
    for (const std::string& key : table.removed) rows.push_back("| " + code(key) + " | | | | removed |");
    for (const std::string& field : table.added_fields) rows.push_back("| | " + code(field) + " | | | added |");
    for (const std::string& field : table.removed_fields) rows.push_back("| | " + code(field) + " | | | removed |");
    text += "### " + code(table.name) + "\n\n| Record | Field | Before | After | Change |\n|---|---|--:|--:|--:|\n" +
            limited(rows);
  }
  for (const auto* faults : {&difference.gained, &difference.lost}) {
    std::vector<std::string> rows;
    for (const Snapshot::Fault* fault : *faults)
      rows.push_back(fmt::format("| {} | {} | {} | {} |", fault->severity, code(fault->rule), code(fault->message),
                                 code(fault->place)));
    if (!rows.empty())
      text += fmt::format("### Findings {}\n\n| Severity | Rule | Message | Place |\n|---|---|---|---|\n{}",
                          faults == &difference.gained ? "gained" : "lost", limited(rows));
  }
  return is_empty(difference) ? "No changes.\n" : text;
}

std::string difference_as_json(const Difference& difference) {
  JsonWriter json(4);
  json.open_object().key("version").integer(1).key("tables").open_array();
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
      write_cell(json.open_object().key("key").text(change.key).key("field").text(change.field).key("old"),
                 change.before);
      write_cell(json.key("new"), change.after);
      if (change.percent()) json.key("percent").real(*change.percent());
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
  return json.close().finish();
}

}  // namespace tabard
