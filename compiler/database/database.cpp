#include "database/database.h"

#include "base/text.h"
#include "database/value_text.h"

namespace tabard {

std::size_t Database::count_records() const {
  std::size_t count = 0;
  for (const TableContent& table : tables) count += table.records.size();
  return count;
}

std::span<Record* const> TableContent::parents_of(const Record& record) const {
  if (const auto several = parents.find(&record); several != parents.end()) return several->second;
  return {&record.parent, record.parent != nullptr ? 1U : 0U};
}

std::string TableContent::name_of(const Record& record) const {
  const auto name = parent_names.find(&record);
  return name != parent_names.end() ? quote(name->second) : record_name(record);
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
         (field.default_value == nullptr || field.default_value->text.empty()) &&
         std::ranges::none_of(field.from, [](const Path& path) { return path.special == Special::row; });
}

Value written_value(const Record& record, const Field* target, Arena& arena) {
  if (record.shape->is_either) {
    const Field& chosen = chosen_in(record);
    const Value& reference = record[chosen.index];
    if (written_type({.kind = TypeKind::either, .shape = record.shape}) == nullptr)
      return Value::of_text(arena.text(to_text(reference, *chosen.type)));
    return written_value(*reference.record, chosen.type->target, arena);
  }
  const Field* field = target != nullptr ? target : record.shape->table->single_key();
  if (field == nullptr) return Value::of_text(arena.text(key_text(record).value_or("")));
  const Value& cell = record[field->index];
  return cell.is(ValueKind::record) ? written_value(*cell.record, field->type->target, arena) : cell;
}

}  // namespace tabard
