#include "database/addresses.h"

#include <fmt/format.h>

#include "base/text.h"
#include "database/value_text.h"

namespace tabard {
namespace {

std::string in_quotes(std::string_view text) {
  return fmt::format("{0}{1}{0}", contains(text, "\"]") ? '\'' : '"', text);
}

}  // namespace

std::optional<std::string> address_of(const Record& record, const Database& database) {
  const Table& table = *record.shape->table;
  const TableContent& content = database[table];
  if (const auto name = content.parent_names.find(&record); name != content.parent_names.end())
    return std::string(name->second);
  if (table.key.empty()) return record.is_abstract ? std::nullopt : std::optional(std::to_string(record.row));
  // An earlier definition that a record builds on has the same key.
  if (record.is_abstract && std::ranges::count(content.abstract_records, &record) == 0) return std::nullopt;
  return key_text(record);
}

std::string address_text(const Table& table, std::string_view key) {
  const bool needs_quotes = contains(key, "].") || key.starts_with('"') || key.starts_with('\'');
  return fmt::format("{}[{}]", table.name, needs_quotes ? in_quotes(key) : std::string(key));
}

std::string entry_step(std::string_view key) {
  const bool is_plain = !key.empty() && key == trim(key) && key.find_first_of(".[=") == npos;
  return is_plain ? "." + std::string(key) : "[" + in_quotes(key) + "]";
}

Value* find_item(const Value& collection, const Type& type, const Field& field, std::string_view item) {
  const std::span<Value> items = collection.items();
  const bool is_map = collection.is(ValueKind::map);
  if (std::optional<std::int64_t> position = is_map ? std::nullopt : parse_integer(item)) {
    for (Value& one : items) {
      if (!one.has(Value::removal) && (*position)-- == 0) return &one;
    }
    return nullptr;
  }
  Value* in_another_case = nullptr;
  for (std::size_t i = is_map ? 1 : 0; i < items.size(); i += is_map ? 2 : 1) {
    if (!is_map && (field.item_key == nullptr || !items[i].is(ValueKind::record))) continue;
    const std::string key = is_map ? to_text(items[i - 1], *type.key)
                                   : to_text(key_of_item(*items[i].record, *field.item_key), *field.item_key->type);
    if (key == item) return &items[i];
    if (equal_ignoring_case(key, item)) in_another_case = &items[i];
  }
  const Type& key = is_map ? *type.key : *(field.item_key != nullptr ? field.item_key : &field)->type;
  return key.is(TypeKind::enumeration) || (key.is_link() && ignores_case(key)) ? in_another_case : nullptr;
}

}  // namespace tabard
