#include "database/value_text.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "database/cells.h"

namespace tabard {
namespace {

std::string integer_text(const Value& value, const Type& type) {
  const Type* written = type.is(TypeKind::reference) ? written_type(type) : &type;
  if (written != nullptr && written->is(TypeKind::enumeration)) {
    if (const Enumeration::Member* member = written->enumeration->find(value.integer)) return member->name;
  }
  if (!type.is(TypeKind::flags)) return std::to_string(value.integer);
  std::vector<std::string> names;
  for (const Enumeration::Member* member : type.enumeration->members_in(value.integer)) names.push_back(member->name);
  return join(names, ", ");
}

std::string collection_text(const Value& value, const Type& type) {
  std::vector<std::string> parts;
  const std::span<const Value> items = value.items();
  for (std::size_t i = 0; i < items.size(); ++i) {
    std::string part = value.is(ValueKind::map) ? to_text(items[i++], *type.key) + ": " : "";
    const std::string item = to_text(items[i], *type.element);
    parts.push_back(part + (items[i].is_collection() ? "[" + item + "]" : item));
  }
  return join(parts, ", ");
}

std::string record_text(const Record& record, const Type& type) {
  if (type.target != nullptr) return to_text(record[type.target->index], *type.target->type);
  if (record.shape->is_either) return to_text(record[chosen_in(record).index], *chosen_in(record).type);
  if (record.shape->table != nullptr) return key_text(record).value_or(fmt::format("{}", record.row));
  std::vector<std::string> parts;
  for (const Field& field : FieldsOf(record)) {
    const Value& cell = record[field.index];
    if (!field.is_computed() && !cell.is(ValueKind::null))
      parts.push_back(field.name + ": " + to_text(cell, *field.type));
  }
  return "{" + join(parts, ", ") + "}";
}

}  // namespace

std::string to_text(const Value& value, const Type& type) {
  switch (value.kind) {
    case ValueKind::null: return "null";
    case ValueKind::boolean: return value.integer != 0 ? "true" : "false";
    case ValueKind::integer: return integer_text(value, type);
    case ValueKind::wide: return std::to_string(static_cast<std::uint64_t>(value.integer));
    case ValueKind::real: return readable_text(value.real);
    case ValueKind::text:
    case ValueKind::dice: return std::string(value.view());
    case ValueKind::distribution: {
      const Distribution& outcomes = *value.distribution;
      if (type.is(TypeKind::coin)) return fmt::format("{:.4g}%", outcomes.chance_of(1) * 100);
      return fmt::format("{} to {} (mean {:.4g})", outcomes.lowest(), outcomes.highest(), outcomes.mean());
    }
    case ValueKind::list:
    case ValueKind::map: return collection_text(value, type);
    case ValueKind::record: return record_text(*value.record, type);
    default: return "unknown";
  }
}

std::string format_number(const Value& number, std::string_view format) {
  const bool shows_plus = format.starts_with('+');
  const bool is_grouped = contains(format, ",");
  const std::size_t point = format.find('.');
  std::string text = to_text(number, {});
  if (point != npos) {
    const auto digits =
        static_cast<int>(parse_integer(format.substr(point + 1, format.size() - point - 2)).value_or(0));
    const double value = number.as_real() * (format.ends_with('%') ? 100 : 1);
    // Halves go away from zero, as they do in `round`.
    const double nudged = std::abs(value) < 1e9 && digits < 6 ? value * (1 + 1e-14) : value;
    if (format.ends_with('e')) {
      text = fmt::format("{:.{}e}", value, digits);
    } else if (format.ends_with('g')) {
      text = fmt::format("{:.{}g}", value, digits);
    } else {
      text = fmt::format("{:.{}f}", nudged, digits);
    }
    if (text.starts_with('-') && text.find_first_not_of("-0.") == npos) text.erase(0, 1);
  }
  const std::size_t first = text.starts_with('-') ? 1 : 0;
  for (std::size_t at = std::min(text.find_first_of(".e"), text.size()); is_grouped && at > first + 3; at -= 3)
    text.insert(at - 3, 1, ',');
  return (shows_plus && first == 0 ? "+" : "") + text + (format.ends_with('%') ? "%" : "");
}

std::optional<std::string> key_text(const Record& record) {
  if (record.shape->table == nullptr || record.shape->table->key.empty()) return std::nullopt;
  std::vector<std::string> parts;
  for (const Field* field : record.shape->table->key) {
    const Value& cell = record[field->index];
    if (!cell.is_present() && !(field->type->optional && !cell.is(ValueKind::unknown))) return std::nullopt;
    parts.push_back(cell.is_present() ? to_text(cell, *field->type) : "");
  }
  return join(parts, ",");
}

std::string key_text(std::span<const Value> parts, const Table& table) {
  std::vector<std::string> texts;
  texts.reserve(parts.size());
  for (const Value& part : parts)
    texts.push_back(part.is_present() ? to_text(part, *table.key[texts.size()]->type) : "");
  return join(texts, ",");
}

std::string record_name(const Record& record) {
  const std::optional<std::string> key = key_text(record);
  return key ? quote(*key) : fmt::format("record {}", record.row);
}

Finding& attribute(Finding& finding, const Record& record, std::string field) {
  if (record.shape->table == nullptr) return finding;
  finding.table = record.shape->name;
  finding.key = key_text(record);
  finding.record = record.position;
  finding.field = std::move(field);
  return finding;
}

void note_origin(Finding& finding, const Value& value, const Record& record) {
  if (value.position == Position::none || record.shape->table == nullptr) return;
  if (value.has(Value::inherited)) {
    finding.with_note(record.position, record_name(record) + " inherits this value");
  } else if (value.has(Value::patched)) {
    finding.with_note(record.position, "this value patches " + record_name(record) + ", which is defined here");
  }
}

}  // namespace tabard
