#include "tune/knobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/text.h"
#include "database/addresses.h"
#include "database/compare.h"
#include "database/value_text.h"
#include "load/field_values.h"

namespace tabard {

Knobs::Knobs(Database& database, const SourceSet& sources, std::vector<Varied> varied, LiveValues& values)
    : database_(database), sources_(sources), varied_(std::move(varied)), values_(values) {
  const auto is_unique = [&](const Field& field) { return field.unique && is_varied(field); };
  for (const Table& table : database.schema.tables) {
    for_values_of(database, table, is_unique,
                  [&](const Record& /*record*/, const Value& value, const Type& /*type*/, const Field& field) {
                    taken_[&field].emplace(tuned_text(value), &value);
                  });
  }
}

bool Knobs::is_varied(const Field& field) const { return std::ranges::count(varied_, &field, &Varied::field) > 0; }

bool Knobs::is_free(const Knob& knob, const Value& value) const {
  const auto taken = knob.field->unique ? taken_.find(knob.field) : taken_.end();
  if (taken == taken_.end()) return true;
  const auto has_it = [&](const Value* cell) { return cell != knob.cells.values[0] && is_identical(*cell, value); };
  const auto [first, end] = taken->second.equal_range(tuned_text(value));
  return std::none_of(first, end, [&](const auto& entry) { return has_it(entry.second); }) &&
         std::ranges::none_of(
             knobs_, [&](const Knob& other) { return other.field == knob.field && has_it(other.cells.values[0]); });
}

void Knobs::add_spots(Value& value, const Type& type, Spot spot, std::vector<Spot>& spots) const {
  spot.is_default = spot.is_default || value.has(Value::defaulted);
  const std::string path = spot.path;
  if (value.is_collection() && type.is_collection()) {
    const bool is_map = value.is(ValueKind::map);
    std::size_t count = 0;
    for (std::size_t i = is_map ? 1 : 0; i < value.list->size; i += is_map ? 2 : 1) {
      if (value.items()[i].has(Value::removal)) continue;
      spot.path = path + (is_map ? entry_step(to_text(value.items()[i - 1], *type.key)) : fmt::format("[{}]", count++));
      add_spots(value.items()[i], *type.element, spot, spots);
    }
  } else if (value.is(ValueKind::record) && type.is(TypeKind::record)) {
    for (const Field& field : FieldsOf(*value.record)) {
      if (field.is_computed() || !values_.moves(field)) continue;
      Spot inner = spot;
      inner.path += (path.empty() ? "" : ".") + field.name;
      inner.way.emplace_back(value.record, &field);
      add_spots((*value.record)[field.index], *field.type, std::move(inner), spots);
    }
  } else if (type.is_number() || type.is(TypeKind::dice)) {
    const Table* table = spot.way[0].first->shape->table;
    const auto is_it = [&](const Varied& one) {
      return one.field == &spot.field() && (one.table == nullptr || one.table == table);
    };
    spot.cell = &value;
    if (std::ranges::any_of(varied_, is_it)) spots.push_back(std::move(spot));
  }
}

std::vector<Knobs::Spot>& Knobs::spots_of(const Record& root) {
  const auto [found, is_new] = spots_.try_emplace(&root);
  Value whole = Value::of_record(const_cast<Record*>(&root));
  if (is_new) add_spots(whole, {TypeKind::record}, {}, found->second);
  return found->second;
}

// Where no ancestor can be named that has written it, the record gets a value of its own.
std::pair<const Record*, Knobs::Spot*> Knobs::find_owner(const Record& root, Spot& spot) {
  const TableContent& content = database_[*root.shape->table];
  std::unordered_set<const Record*> seen;
  std::vector<const Record*> pending{&root};
  for (std::size_t i = 0; i < pending.size() && spot.cell->has(Value::inherited); ++i) {
    for (Spot& other : spots_of(*pending[i])) {
      const bool is_it = other.cell->position == spot.cell->position && &other.field() == &spot.field();
      if (is_it && !other.cell->has(Value::inherited) && address_of(*pending[i], database_))
        return {pending[i], &other};
    }
    for (const Record* parent : content.parents_of(*pending[i])) {
      if (seen.insert(parent).second) pending.push_back(parent);
    }
  }
  return {&root, &spot};
}

std::vector<const Record*> Knobs::descendants_of(const Record& record) {
  const Table& table = *record.shape->table;
  if (!table.inherit) return {};
  std::unordered_set<const Record*> seen;
  const auto [children, is_new] = children_.try_emplace(&table);
  if (is_new) {
    const TableContent& content = database_[table];
    std::vector<const Record*> all(content.records.begin(), content.records.end());
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (const Record* parent : content.parents_of(*all[i])) {
        children->second[parent].push_back(all[i]);
        if (parent->is_abstract && seen.insert(parent).second) all.push_back(parent);
      }
    }
    seen.clear();
  }
  std::vector<const Record*> found{&record};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Record* child : children->second[found[i]]) {
      if (seen.insert(child).second) found.push_back(child);
    }
  }
  found.erase(found.begin());
  return found;
}

// A number that is too large for its type is unknown, but its text tells where to start from.
std::optional<Value> Knobs::origin_of(const Spot& spot) const {
  const Value& cell = *spot.cell;
  if (cell.has(Value::outside) || cell.is(ValueKind::wide) || database_.schema.assignment_at(cell.position) != nullptr)
    return std::nullopt;
  if (cell.is_present()) return cell;
  const SourceFile* file = cell.is(ValueKind::unknown) ? sources_.file_at(cell.position) : nullptr;
  if (file == nullptr || !spot.field().type->innermost().is(TypeKind::integer)) return std::nullopt;
  const std::optional<std::int64_t> written = parse_integer(replace_all(file->text_in(cell.range()), "\"", ""));
  return written ? std::optional(Value::of_integer(*written)) : std::nullopt;
}

void Knobs::add_cell(const Spot& spot, Cells& cells) {
  cells.values.push_back(spot.cell);
  for (const auto& [record, field] : spot.way) cells.nodes.push_back(values_.graph().cell(*record, *field));
}

const Knob* Knobs::make(const Record& owner, Spot& spot) {
  const std::optional<Value> origin = origin_of(spot);
  const std::optional<std::string> key = address_of(owner, database_);
  if (!origin || !key) return nullptr;
  const Field& field = spot.field();
  const ColumnStyle& style = styles_.try_emplace(&field, field, database_, sources_).first->second;
  Knob& knob = knobs_.emplace_back(Knob{&owner, *key, spot.path, &field, *origin, Scale(*origin, field, style)});
  knob.holder = spot.way.back().first;
  add_cell(spot, knob.cells);
  const bool is_passed_on = std::ranges::all_of(spot.way, [](const auto& step) { return step.second->inherits; });
  for (const Record* descendant : is_passed_on ? descendants_of(owner) : std::vector<const Record*>()) {
    for (const Spot& other : spots_of(*descendant)) {
      const bool follows = spot.is_default
                               ? other.is_default && other.path == spot.path
                               : other.cell->has(Value::inherited) && other.cell->position == spot.cell->position;
      if (follows && &other.field() == &field) add_cell(other, knob.cells);
    }
  }
  return knob.scale.axes().empty() ? nullptr : &knob;
}

std::vector<const Knob*> Knobs::of(const Record& root, const Record* holder, const Field* field) {
  std::vector<const Knob*> found;
  for (Spot& spot : spots_of(root)) {
    if (holder != nullptr && (spot.way.back().first != holder || &spot.field() != field)) continue;
    if (!spot.knob) {
      const auto [owner, written] = find_owner(root, spot);
      if (!written->knob) written->knob = make(*owner, *written);
      spot.knob = written->knob;
    }
    if (const Knob* knob = spot.knob.value_or(nullptr)) found.push_back(knob);
  }
  return found;
}

}  // namespace tabard
