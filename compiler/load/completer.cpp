#include "load/completer.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "database/constraints.h"
#include "database/value_text.h"

namespace tabard {
namespace {

constexpr Text empty_text{0};

std::string source_name(const Field& field) {
  return quote(field.from.empty() || field.from[0].special != Special::none ? field.name : field.from[0].text);
}

Value zero_of(const Field& field, Arena& arena) {
  const Type& type = *field.type;
  const Type* written = type.is_link() ? written_type(type) : &type;
  if (written == nullptr) return {};
  switch (written->kind) {
    case TypeKind::integer: return Value::of_integer(0);
    case TypeKind::real: return Value::of_real(0);
    case TypeKind::boolean: return Value::of_boolean(false);
    case TypeKind::string: return Value::of_text(&empty_text);
    case TypeKind::dice: return Value::of_text(arena.text("0"), ValueKind::dice);
    case TypeKind::enumeration:
      return written->enumeration->find(std::int64_t{0}) != nullptr ? Value::of_integer(0) : Value();
    case TypeKind::record: return Value::of_record(make_record(*type.shape, Position::none, arena));
    default: return {};
  }
}

}  // namespace

Value default_for(const Field& field, bool missing_is_zero, const Database& database, Arena& arena) {
  const Type& type = *field.type;
  Value value;
  if (field.default_value != nullptr && !database.defaults[field.id].is(ValueKind::absent)) {
    value = database.defaults[field.id];
  } else if (type.optional) {
    value = null_value;
  } else if (type.is_collection()) {
    static List empty{0, 0};
    value = Value::of_list(&empty, type.is(TypeKind::map) ? ValueKind::map : ValueKind::list);
  } else if (type.is(TypeKind::flags)) {
    value = Value::of_integer(0);
  } else if (missing_is_zero) {
    value = zero_of(field, arena);
  }
  value.marks = Value::defaulted;
  return value;
}

std::string Completer::path() const {
  std::string path;
  for (const Step& step : trail_) {
    if (step.field != nullptr && !path.empty()) path += ".";
    path += step.field != nullptr ? step.field->name : fmt::format("[{}]", step.item);
  }
  return path;
}

Range Completer::place_of(const Value& value) const {
  return first_known(value.range(), root_ != nullptr ? root_->position : Range());
}

Finding& Completer::describe(Finding& finding, const Value& value) const {
  if (root_ == nullptr) return finding;
  note_origin(finding, value, *named_);
  return attribute(finding, *named_, path());
}

Finding& Completer::add(const BuiltIn& kind, const Value& value, std::string message) {
  return describe(report(findings, kind, place_of(value), std::move(message)), value);
}

void Completer::complete(Record& record) {
  named_ = root_ = &record;
  const std::vector<const Field*>& key = record.shape->table->key;
  if (std::ranges::any_of(key, [](const Field* part) { return part->type->is(TypeKind::reference); })) {
    if (key_copy_ == nullptr) key_copy_ = make_record(*record.shape, Position::none, arena_);
    *key_copy_ = record;
    for (const Field* part : key) (*key_copy_)[part->index] = record[part->index];
    named_ = key_copy_;
  }
  complete_fields(record, record.lack);
}

void Completer::complete(Value& value, const Field& field) {
  root_ = nullptr;

  trail_ = {{&field, 0}};
  if (value.is(ValueKind::absent)) value = default_for(field, false, database_, arena_);
  complete_value(value, *field.type, Lack::nothing);
  trail_.clear();
}

void Completer::complete_fields(Record& record, Lack lack) {
  for (const Field& field : record.shape->fields) {
    Value& cell = record[field.index];
    if (Use& use = notes_.uses[field.id]; use != Use::set && root_ != nullptr && defaulting_.empty())
      use = cell.is(ValueKind::absent) || cell.has(Value::defaulted) ? Use::left_out : Use::set;
    const bool is_plain =
        cell.is_present() && !cell.is_collection() && !cell.is(ValueKind::record) && !field.type->is_link();
    if (is_plain) continue;
    if (cell.is(ValueKind::absent) && lack == Lack::nothing && notes_.plain_defaults[field.id].is_known()) {
      cell = notes_.plain_defaults[field.id].at(cell.range());
      continue;
    }
    if (field.is_computed()) {
      cell = Value::of(ValueKind::pending);
      continue;
    }
    trail_.push_back({&field, 0});
    const Lack of_cell = field.inherits && !cell.has(Value::replaces) ? lack : Lack::nothing;
    if (of_cell == Lack::outside_record && cell.is(ValueKind::absent) && root_->shape->table->assumes_defaults &&
        field.may_be_assumed) {
      assume(cell, field, record);
    } else {
      complete_cell(cell, field, record, of_cell);
    }
    trail_.pop_back();
  }
  if (record.shape->by != nullptr) complete_variant(record, lack);
}

void Completer::complete_variant(Record& holder, Lack lack) {
  const Value& by = holder[holder.shape->by->index];
  Value& cell = last_cell(holder);
  const Field* variant = by.is_known() ? holder.shape->variant_for(by.integer) : nullptr;
  if (variant == nullptr) {
    cell = (by.is_known() ? null_value : unknown_value).at(by.range());
    return;
  }
  // An assumed variant may not be the one that the record was written for.
  const auto foreign = by.has(Value::outside) ? RecordReader::Foreign::dropped : RecordReader::Foreign::reported;
  cell = Merger(root_ != nullptr ? root_->shape->table : nullptr, reader_, late_findings)
             .settle(cell, *variant, foreign, root_ != nullptr ? named_ : nullptr);
  if (!cell.is(ValueKind::record)) {
    cell = Value::of_record(make_record(*variant->type->shape, holder.position, arena_));
    cell.record->is_named = holder.is_named;
  }
  last_cell(*cell.record) = Value::of_record(&holder);
  trail_.push_back({variant, 0});
  complete_value(cell, *variant->type, lack);
  trail_.pop_back();
}

void Completer::assume(Value& cell, const Field& field, Record& record) {
  const Value fallback = default_for(field, root_->shape->table->missing_is_zero, database_, arena_);
  // A zero that the field cannot hold is no guess at the parent's value.
  const bool has_default =
      fallback.is_known() && !cell.has(Value::misspelt) &&
      (field.default_value != nullptr || !fallback.is_present() ||
       (fallback.is_collection() ? !check_size(fallback, field)
                                 : !fallback.is(ValueKind::record) && !check_bounds(fallback, field)));
  complete_cell(cell, field, record, has_default ? Lack::nothing : Lack::outside_record);
  if (cell.is_known()) cell.marks |= Value::outside;
}

void Completer::complete_cell(Value& cell, const Field& field, Record& record, Lack lack) {
  const bool is_partial = lack != Lack::nothing;
  const bool is_absent = cell.is(ValueKind::absent);
  if (is_absent) {
    const bool is_key =
        record.shape->table != nullptr && is_partial && std::ranges::count(record.shape->table->key, &field) > 0;
    const bool is_zero = root_ != nullptr && root_->shape->table->missing_is_zero;
    Value value = is_partial && !is_key ? unknown_value : default_for(field, is_zero, database_, arena_);
    const bool holds_more = value.is(ValueKind::record) || (value.is_collection() && value.list->size > 0);
    if (holds_more && std::ranges::count(defaulting_, &field) > 0) {
      add(built_in::bad_value, value, fmt::format("the default of {} holds itself without end", quote(field.name)));
      value = unknown_value;
    }
    const bool is_misspelt = cell.has(Value::misspelt);
    if (value.is(ValueKind::absent) && !is_misspelt && !is_example_) report_missing(cell, field, record);
    if (value.is(ValueKind::absent)) {
      cell = unknown_value.at(cell.range());
    } else {
      cell = (holds_more ? copy_value(value, arena_) : value).at(cell.range());
    }
    const bool is_implied =
        is_zero && field.default_value == nullptr && cell.is_present() && !holds_more && !cell.is_collection();
    const std::optional<Problem> problem = is_implied ? check_bounds(cell, field) : std::nullopt;
    if (problem && !is_misspelt && !is_example_ &&
        !report_missing_column(cell, field, record, "without it, the field " + problem->predicate)) {
      add(*problem->kind, cell.at(first_known(cell.range(), record.position)),
          quote(path()) + " is missing, so it " + problem->predicate);
    }
    if (!holds_more && !field.type->is_link() && !field.min_items) {
      if (!problem) notes_.plain_defaults[field.id] = cell;
      return;
    }
    defaulting_.push_back(&field);
  }
  complete_value(cell, *field.type, lack);
  if (is_absent) defaulting_.pop_back();
  if (const auto problem = cell.is_collection() && !is_partial ? check_size(cell, field) : std::nullopt) {
    add(*problem->kind, cell.at(first_known(cell.range(), record.position)), quote(path()) + " " + problem->predicate);
  }
}

void Completer::complete_value(Value& value, const Type& type, Lack lack) {
  if (!value.is_present()) return;
  if (type.is(TypeKind::reference)) return resolve(value, type);
  if (type.is(TypeKind::either)) return resolve_either(value, type);
  if (value.is(ValueKind::record)) {
    value.record->parent = root_;
    return complete_fields(*value.record, worse(lack, value.record->lack));
  }
  if (!value.is_collection() || value.list->size == 0) return;
  const std::span<Value> all = value.items();
  value.list->size = static_cast<std::uint32_t>(
      std::remove_if(all.begin(), all.end(), [](const Value& item) { return item.has(Value::removal); }) - all.begin());
  // Only the items of a map or a keyed list could have been added to by what is not here.
  const bool is_map = value.is(ValueKind::map);
  const bool may_merge = is_map || (trail_.back().field != nullptr && trail_.back().field->item_key != nullptr);
  for (std::size_t i = 0; i < value.list->size; ++i) {
    trail_.push_back({nullptr, is_map ? i / 2 : i});
    complete_value(all[i], is_map && i % 2 == 0 ? *type.key : *type.element, may_merge ? lack : Lack::nothing);
    trail_.pop_back();
  }
}

bool Completer::report_missing_column(const Value& cell, const Field& field, const Record& record,
                                      const std::string& help) {
  const auto header = headers_.lower_bound(record.position);
  const bool is_row = &record == root_ || (record.shape->variant != nullptr && last_cell(record).record == root_);
  // An empty cell has a position, so a sheet's field that has none has no column.
  if (cell.position != Position::none || !is_row || header == headers_.begin() ||
      sources_.file_at(std::prev(header)->first) != sources_.file_at(record.position))
    return false;
  if (!missing_columns_.emplace(std::prev(header)->first, &field).second) return true;
  Finding& finding = report(findings, built_in::missing_field, std::prev(header)->second,
                            "this header has no column " + source_name(field));
  finding.with_help(help).table = root_->shape->name;
  finding.field = field.name;
  return true;
}

void Completer::report_missing(const Value& cell, const Field& field, const Record& record) {
  if (report_missing_column(cell, field, record, "add the column, or give the field a `default`")) return;
  const std::string name = source_name(field);
  const bool is_blank = cell.position != Position::none;
  add(built_in::missing_field, cell.at(first_known(cell.range(), record.position)),
      is_blank ? name + " is empty, but needs a value" : name + " is missing")
      .with_help(is_blank ? "" : fmt::format("every record of {} needs it", quote(record.shape->name)));
}

}  // namespace tabard
