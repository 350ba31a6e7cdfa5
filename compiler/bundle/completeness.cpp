#include "bundle/completeness.h"

#include <fmt/format.h>

#include "base/text.h"
#include "database/value_text.h"

namespace tabard {
namespace {

// The innermost field of the first value that is unknown or assumed, and that value.
std::pair<const Field*, const Value*> find_unknown(const Value& value, const Field& field) {
  if (!value.is_known() || (value.has(Value::outside) && !field.is_computed())) return {&field, &value};
  for (std::size_t i = 0; value.is_collection() && i < value.list->size; ++i) {
    if (const auto found = find_unknown(value.items()[i], field); found.first != nullptr) return found;
  }
  if (!value.is(ValueKind::record) || value.record->shape->table != nullptr) return {};
  for (const Field& inner : FieldsOf(*value.record)) {
    if (inner.is_computed() && inner.type->innermost().is_nested_record()) continue;
    if (const auto found = find_unknown((*value.record)[inner.index], inner); found.first != nullptr) return found;
  }
  return {};
}

void check_record(const Record& record, std::size_t fields, Findings& findings) {
  for (std::size_t i = 0; i < fields; ++i) {
    const bool has_parts = record[i].is_collection() || record[i].is(ValueKind::record);
    if (record[i].is_known() && !has_parts && !record[i].has(Value::outside)) continue;
    const Field* outer = i < record.shape->fields.size() ? &record.shape->fields[i] : variant_of(record);
    if (outer == nullptr) continue;
    const auto [field, value] = find_unknown(record[i], *outer);
    if (field == nullptr) continue;
    Finding& finding = report(findings, built_in::unknown_value, first_known(value->range(), record.position),
                              fmt::format("{} of {} is {}, so it cannot be bundled", quote(field->name),
                                          record_name(record), value->is_known() ? "only assumed" : "unknown"));
    attribute(finding, record, outer->name)
        .with_help(record.lack != Lack::nothing ? "add the layer that has the record that this one builds on"
                                                : "mend the value, or add the records that it refers to");
    return;
  }
}

}  // namespace

void check_completeness(const Database& database, Findings& findings) {
  for (const Table& table : database.schema.tables) {
    if (database[table].is_incomplete) {
      report(findings, built_in::unknown_value, table.shape->position,
             fmt::format("{} could not be read whole, so it cannot be bundled", quote(table.name)))
          .table = table.name;
    }
    const std::size_t fields = table.shape->count_cells();
    const std::vector<Record*>& records = database[table].records;
    for (std::size_t row = 0; row < records.size(); ++row) {
      if (row + 4 < records.size()) prefetch_record(*records[row + 4], *table.shape);
      check_record(*records[row], fields, findings);
    }
  }
}

}  // namespace tabard
