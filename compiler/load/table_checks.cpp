#include "load/table_checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "load/field_values.h"

namespace tabard {
namespace {

struct Link {
  std::uint32_t to;
  const Value* value;
  const Field* field;
};

// A depth-first search with a stack of its own, since a chain may be as long as the table.
void report_cycles(const std::vector<Record*>& records, const std::vector<std::vector<Link>>& links,
                   Findings& findings) {
  enum class State : std::uint8_t { waiting, on_path, done };
  std::vector<State> states(records.size());
  std::vector<std::size_t> depths(records.size());
  std::vector<std::pair<std::uint32_t, std::size_t>> path;
  const auto enter = [&](std::uint32_t row) {
    states[row] = State::on_path;
    depths[row] = path.size();
    path.emplace_back(row, 0);
  };
  for (std::uint32_t start = 0; start < records.size(); ++start) {
    if (states[start] == State::waiting) enter(start);
    while (!path.empty()) {
      const auto [row, next] = path.back();
      if (next == links[row].size()) {
        states[row] = State::done;
        path.pop_back();
        continue;
      }
      const std::uint32_t to = links[row][path.back().second++].to;
      if (states[to] == State::waiting) {
        enter(to);
      } else if (states[to] == State::on_path) {
        std::vector<std::string> names;
        for (std::size_t i = depths[to]; i < path.size() && names.size() < 50; ++i)
          names.push_back(record_name(*records[path[i].first]));
        names.push_back(path.size() - depths[to] > 50 ? "..." : names[0]);
        const Link& link = links[to][path[depths[to]].second - 1];
        report_at(findings, built_in::reference_cycle, *records[to], *link.value, *link.field,
                  fmt::format("{} leads round in a circle: {}", quote(link.field->name), join(names, " -> ")));
      }
    }
  }
}

}  // namespace

void index_unique_fields(Database& database, Findings& findings) {
  const auto is_unique = [](const Field& field) { return field.unique; };
  for (const Table& table : database.schema.tables) {
    std::map<const Field*, RecordIndex> nested;
    for (const Field& field : table.shape->fields) {
      if (field.unique) database.unique[&field];
    }
    for_values_of(database, table, is_unique,
                  [&](Record& record, const Value& value, const Type& type, const Field& field) {
                    RecordIndex& index = (field.owner == table.shape ? database.unique : nested)[&field];
                    if (index.records.empty())
                      index.keys = KeyIndex({table.ignore_case.keys || (type.is_link() && ignores_case(type))});
                    const std::uint32_t number = index.keys.add({&value, 1});
                    if (number == index.records.size()) return index.records.push_back(&record);
                    report_at(findings, built_in::duplicate_key, record, value, field,
                              fmt::format("{} must be unique, but {} already has {}", quote(field.name),
                                          record_name(*index.records[number]), quote(to_text(value, type))))
                        .with_note(index.keys.key(number)[0].range(), "first used here");
                  });
  }
}

void check_cycles(const Database& database, Findings& findings) {
  for (const Table& table : database.schema.tables) {
    std::map<std::uint32_t, std::vector<std::vector<Link>>> links_by_field;
    for_values_of(
        database, table, [](const Field& field) { return field.acyclic; },
        [&](const Record& record, const Value& value, const Type& type, const Field& field) {
          if (type.shape != table.shape) return;
          auto& links = links_by_field[field.id];
          links.resize(database[table].records.size());
          links[record.row].push_back({value.record->row, &value, &field});
        });
    for (const auto& [field, links] : links_by_field) report_cycles(database[table].records, links, findings);
  }
}

}  // namespace tabard
