#include "compare/point_names.h"

#include <fmt/format.h>

#include "database/value_text.h"

namespace tabard {
namespace {

const Field* item_key_of(const Record& item, const Schema& schema) {
  for (const Field* field : schema.fields) {
    if (field->item_key != nullptr && field->item_key->owner == item.shape) return field->item_key;
  }
  return nullptr;
}

}  // namespace

std::string record_identity(const Record& record) {
  std::string text = record.shape->name + "/";
  if (const std::optional<std::string> key = key_text(record)) return text + *key;
  for (const Field& field : FieldsOf(record)) {
    const bool is_position = !field.from.empty() && field.from[0].special == Special::row;
    if (!field.is_computed() && !is_position) text += to_text(record[field.index], *field.type) + "\n";
  }
  return text;
}

// Items that have no key, and are no plain value, are told apart by their order.
std::string PointNames::next(const Sweep& sweep, std::string owner, Evaluator& evaluator) {
  for (std::uint32_t i = 0; i < sweep.loops.size(); ++i) {
    const Value& item = evaluator.slot(i + 1);
    if (item.is(ValueKind::record) && item.record->shape->table != nullptr) {
      owner += "\n" + record_identity(*item.record);
    } else if (const Field* key =
                   item.is(ValueKind::record) ? item_key_of(*item.record, evaluator.schema()) : nullptr) {
      owner += "\n" + to_text((*item.record)[key->index], *key->type);
    } else if (!item.is(ValueKind::record) && !item.is_collection()) {
      owner += "\n" + to_text(item, *sweep.loops[i]->type->element);
    }
  }
  return fmt::format("{}\n{}\n", owner, occurrences_[owner]++);
}

}  // namespace tabard
