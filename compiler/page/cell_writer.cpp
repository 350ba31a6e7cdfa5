#include "page/cell_writer.h"

#include <cmath>

#include "base/text.h"
#include "database/value_text.h"
#include "dice/notation.h"

namespace tabard {

void CellWriter::write(const Value& value, const Type& type) {
  if (value.is(ValueKind::null)) {
    json_.null();
  } else if (!value.is_known()) {
    write_unknown(value, type);
  } else if (value.is(ValueKind::boolean)) {
    json_.boolean(value.integer != 0);
  } else if (value.is(ValueKind::dice)) {
    write_figure(value.view(), mean_of(value.view()));
  } else if (value.is(ValueKind::distribution)) {
    write_figure(to_text(value, type), value.distribution->mean());
  } else if (value.is(ValueKind::record)) {
    write_record(*value.record, type);
  } else if (value.is_collection()) {
    const bool is_map = value.is(ValueKind::map);
    json_.open_object().key(is_map ? "map" : "list").open_array();
    for (std::size_t i = 0; i < value.list->size; ++i)
      write(value.items()[i], is_map && i % 2 == 0 ? *type.key : *type.element);
    json_.close().close();
  } else if (value.is(ValueKind::real)) {
    json_.real(value.real);
  } else if (!type.is_number() && !type.is(TypeKind::dice)) {
    json_.text(to_text(value, type));
  } else if (std::abs(value.as_real()) < 0x1p53) {
    json_.integer(value.integer);
  } else {
    write_figure(to_text(value, type), value.as_real());
  }
}

void CellWriter::write_figure(std::string_view text, std::optional<double> number, bool is_unknown) {
  json_.open_object().key("text").text(text);
  if (number) json_.key("number").real(*number);
  if (is_unknown) json_.key("isUnknown").boolean(true);
  json_.close();
}

std::string_view CellWriter::written_text(const Value& value) const {
  const SourceFile* file = value.length > 0 ? sources_.file_at(value.position) : nullptr;
  const std::string_view text = file != nullptr ? trim(file->text_in(value.range())) : "";
  const bool is_quoted = text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

// What was written still says most about it: a price that is too high for its type is the highest.
void CellWriter::write_unknown(const Value& value, const Type& type) {
  const std::string_view text = type.is(TypeKind::record) ? "" : written_text(value);
  write_figure(text, type.is_number() ? parse_real(text) : std::nullopt, true);
}

void CellWriter::write_record(const Record& record, const Type& type) {
  if (record.shape->is_either) return write(record[chosen_in(record).index], *chosen_in(record).type);
  if (record.shape->table != nullptr && record.is_abstract) {
    json_.text(key_text(record).value_or(""));
  } else if (record.shape->table != nullptr && !record.is_made) {
    json_.open_array().count(record.shape->table->id).count(record.row);
    if (type.target != nullptr) json_.text(to_text(record[type.target->index], *type.target->type));
    json_.close();
  } else if (record.shape->by != nullptr && record.shape->fields.size() == 1 && record[0].is_present() &&
             record.shape->variant_for(record[0].integer) == nullptr) {
    // A variant that is let through has nothing but the name that it was written with.
    json_.text(written_text(record[0]));
  } else {
    json_.open_object().key("fields").open_object();
    for (const Field& field : FieldsOf(record)) {
      // A nested record that computes another could hold itself.
      const bool may_loop = field.is_computed() && field.type->innermost().is_nested_record();
      if (may_loop || record[field.index].is(ValueKind::null)) continue;
      json_.key(field.name);
      write(record[field.index], *field.type);
    }
    json_.close().close();
  }
}

std::optional<double> CellWriter::mean_of(std::string_view notation) {
  const auto [known, is_new] = means_.try_emplace(notation);
  if (is_new) {
    Budget budget(1'000'000);
    if (const Result<Distribution> outcomes = distribution_of(notation, budget)) known->second = outcomes->mean();
  }
  return known->second;
}

}  // namespace tabard
