// Goes through what some fields hold in a whole table, for the checks that look across it.
#pragma once

#include "database/database.h"
#include "database/value_text.h"

namespace tabard {

// Calls `visit(record, value, type, field)` for the present values of the fields, at any depth, that pass `test`.
template <class Visit>
void for_values_of(const Database& database, const Table& table, const std::function<bool(const Field&)>& test,
                   Visit visit) {
  const std::vector<const Field*> fields =
      fields_that(*table.shape, [&](const Field& field) { return !field.is_computed() && holds_field(field, test); });
  if (fields.empty()) return;
  for (Record* record : database[table].records) {
    for (const Field* outer : fields) {
      if (outer->is_variant() && variant_of(*record) != outer) continue;
      for_each_plain_value(
          (*record)[outer->index], *outer->type, *outer, [&](Value& value, const Type& type, const Field& field) {
            const Type& held = field.type->innermost();
            const bool is_item = &type == &held || (held.is(TypeKind::either) && &type != field.type->key);
            if (value.is_present() && !value.has(Value::removal) && is_item && test(field))
              visit(*record, value, type, field);
          });
    }
  }
}

inline Finding& report_at(Findings& findings, const BuiltIn& kind, const Record& record, const Value& value,
                          const Field& field, std::string message) {
  Finding& finding = report(findings, kind, first_known(value.range(), record.position), std::move(message));
  note_origin(finding, value, record);
  return attribute(finding, record, field.name);
}

}  // namespace tabard
