#include "editor/statements.h"

#include <algorithm>

#include "base/text.h"

namespace tabard {
namespace {

void widen(Range& range, Range part) {
  if (part.begin != Position::none && part.begin >= range.begin && part.end() > range.end())
    range = {range.begin, part.end()};
}

void widen(Range& range, const Value& value) {
  widen(range, value.range());
  if (value.is_collection()) {
    for (const Value& item : value.items()) widen(range, item);
  } else if (value.is(ValueKind::record)) {
    for (const Field& field : FieldsOf(*value.record)) widen(range, (*value.record)[field.index]);
  }
}

std::string comparable(const Table& table, std::string_view name) {
  return table.ignore_case.keys ? folded(name) : std::string(name);
}

}  // namespace

Range Stated::name_range() const {
  const Record& record = *statement.record;
  if (!table.key.empty() && record[table.key[0]->index].is_present())
    return first_known(record[table.key[0]->index].range(), record.position);
  const bool has_name = statement.directives != nullptr && statement.directives->name.is_present();
  return has_name ? statement.directives->name.range() : record.position;
}

Range Stated::whole_range() const {
  Range range = statement.record->position;
  widen(range, Value::of_record(statement.record));
  const Range name = name_range();
  return {std::min(range.begin, name.begin), std::max(range.end(), name.end())};
}

void Statements::for_each(const SourceFile* only, const std::function<void(const Stated&)>& visit) const {
  for (const auto& [order, file] : files_) {
    for (std::size_t i = 0; i < order.readings.size() && (only == nullptr || file.source == only); ++i) {
      for (const std::vector<Statement>& piece : file.statements[i]) {
        for (const Statement& statement : piece) {
          if (statement.record != nullptr) visit({*order.readings[i].table, statement, *file.source});
        }
      }
    }
  }
}

const Record* Statements::by_key(const Stated& stated) const {
  std::vector<Value> key;
  key.reserve(stated.table.key.size());
  for (const Field* field : stated.table.key) {
    const Value& cell = (*stated.statement.record)[field->index];
    key.push_back(cell.is(ValueKind::absent) ? database_.defaults[field->id] : cell);
  }
  return !key.empty() && std::ranges::all_of(key, &Value::is_known) ? database_[stated.table].index.find(key) : nullptr;
}

const Record* Statements::by_position(const Stated& stated) {
  const auto [records, is_new] = by_position_.try_emplace(&stated.table);
  if (is_new) {
    const TableContent& content = database_[stated.table];
    for (const Record* record : content.records) records->second.emplace(record->position, record);
    for (const Record* record : content.abstract_records) records->second.emplace(record->position, record);
  }
  const auto found = records->second.find(stated.statement.record->position);
  return found != records->second.end() ? found->second : nullptr;
}

const Record* Statements::record_of(const Stated& stated) {
  if (const Record* record = by_key(stated)) return record;
  if (const Record* record = by_position(stated)) return record;
  const Directives* directives = stated.statement.directives;
  return directives != nullptr && directives->name.is_present() ? parent_named(stated.table, directives->name.view())
                                                                : nullptr;
}

const Record* Statements::parent_named(const Table& table, std::string_view name) {
  const auto [entry, is_new] = by_name_.try_emplace(&table);
  std::unordered_map<std::string, const Record*>& named = entry->second;
  if (is_new) {
    for_each(nullptr, [&](const Stated& stated) {
      const Directives* directives = stated.statement.directives;
      if (&stated.table != &table || directives == nullptr || !directives->name.is_present()) return;
      const Record* record = by_key(stated);
      if (record == nullptr) record = by_position(stated);
      if (record != nullptr) named[comparable(table, directives->name.view())] = record;
    });
  }
  const auto found = named.find(comparable(table, name));
  return found != named.end() ? found->second : nullptr;
}

}  // namespace tabard
