#include "database/database.h"

#include <set>

#include "database/value_text.h"

namespace tabard {

std::size_t Database::count_records() const {
  std::size_t count = 0;
  for (const TableContent& table : tables) count += table.records.size();
  return count;
}

Elsewhere Database::look_elsewhere(const Table& table, std::string_view key, const Field* target) const {
  const TableContent& content = (*this)[table];
  // A record whose key is unreadable is still found by its other fields.
  if (target == nullptr ? content.losses.may_hold(key)
                        : content.is_incomplete && (!is_spelt_out(*target) || content.losses.may_hold(key)))
    return Elsewhere::lost;
  if (table.is_external(key)) return Elsewhere::external;
  return table.open ? Elsewhere::open : Elsewhere::nowhere;
}

bool is_spelt_out(const Field& field) {
  const Type* type = field.type->is(TypeKind::reference) ? written_type(*field.type) : field.type;
  return (type == nullptr || type->is(TypeKind::string) || type->is(TypeKind::integer)) && !field.extract &&
         field.default_value == nullptr &&
         std::ranges::none_of(field.from, [](const Path& path) { return path.special == Special::row; });
}

Value written_value(const Record& record, const Field* target, Arena& arena) {
  const Field* field = target != nullptr ? target : record.shape->table->single_key();
  if (field == nullptr) return Value::of_text(arena.text(key_text(record).value_or("")));
  const Value& cell = record[field->index];
  return cell.is(ValueKind::record) ? written_value(*cell.record, field->type->target, arena) : cell;
}

bool holds_field(const Field& field, const std::function<bool(const Field&)>& test) {
  std::set<const Shape*> seen;
  for (std::vector<const Field*> pending{&field}; !pending.empty();) {
    const Field* next = pending.back();
    pending.pop_back();
    if (test(*next)) return true;
    const Type& held = next->type->innermost();
    if (!held.is_nested_record() || !seen.insert(held.shape).second) continue;
    for (const Field& inner : held.shape->fields) pending.push_back(&inner);
  }
  return false;
}

}  // namespace tabard
