#include "compare/point_names.h"

#include <fmt/format.h>

#include "database/value_text.h"

namespace tabard {

std::string record_identity(const Record& record) {
  std::string text = record.shape->name + "/";
  if (const std::optional<std::string> key = key_text(record)) return text + *key;
  for (const Field& field : FieldsOf(record)) {
    if (!field.is_computed()) text += to_text(record[field.index], *field.type) + "\n";
  }
  return text;
}

// Items that are no table's record, and no plain value, are told apart by their order.
std::string PointNames::next(const Sweep& sweep, std::string owner, Evaluator& evaluator) {
  for (std::uint32_t i = 0; i < sweep.loops.size(); ++i) {
    const Value& item = evaluator.slot(i + 1);
    if (item.is(ValueKind::record) && item.record->shape->table != nullptr) {
      owner += "\n" + record_identity(*item.record);
    } else if (!item.is(ValueKind::record) && !item.is_collection()) {
      owner += "\n" + to_text(item, *sweep.loops[i]->type->element);
    }
  }
  return fmt::format("{}\n{}\n", owner, occurrences_[owner]++);
}

}  // namespace tabard
