// One record, with where each of its values came from and who refers to it.
#include <fmt/format.h>

#include "base/paths.h"
#include "base/text.h"
#include "database/value_text.h"
#include "print/terminal.h"
#include "show/values.h"

namespace tabard {
namespace {

class RecordView {
 public:
  RecordView(const Record& record, const Database& database, const FindingsReport& places)
      : record_(record), database_(database), content_(database[*record.shape->table]), places_(places) {
    // Depth first, as the strongest give their values.
    std::set<const Record*> seen;
    for (std::vector<const Record*> pending{&record}; !pending.empty();) {
      const Record* next = pending.back();
      pending.pop_back();
      if (!seen.insert(next).second) continue;
      if (next != &record) ancestors_.push_back(next);
      const std::span<Record* const> parents = content_.parents_of(*next);
      if (record.shape->table->last_parent_wins) {
        pending.insert(pending.end(), parents.begin(), parents.end());
      } else {
        pending.insert(pending.end(), parents.rbegin(), parents.rend());
      }
    }
  }

  std::string text() {
    for (const Field& field : FieldsOf(record_)) add("  " + field.name, record_[field.index], *field.type, field);
    std::vector<std::string> parents;
    parents.reserve(ancestors_.size());
    for (const Record* ancestor : ancestors_) parents.push_back(content_.name_of(*ancestor));
    std::string heading = fmt::format("{} {}{}, at {}", record_.shape->name, record_name(record_),
                                      record_.is_abstract ? " (abstract)" : "", place(record_.position));
    if (!parents.empty()) heading += "; inherits from " + join(parents, ", then ");
    return printable(heading) + "\n\n" + grid_.aligned(200) + stalls_ + referrers();
  }

 private:
  std::string place(Position position) const {
    const Location location = places_.sources.locate(position);
    const auto file = location.file != nullptr ? database_.files.find(location.file->path) : database_.files.end();
    const std::vector<Layer>& layers = database_.schema.layers;
    const bool has_several = layers.size() > 1 && !layers[layers.size() - 2].is_pack_data;
    if (file == database_.files.end() || !has_several) return places_.place_of(location);
    return fmt::format("{} (layer {})", places_.place_of(location),
                       relative_path(database_.schema.folder, layers[file->second].folder));
  }

  // The ancestor that has a value at this position, and did not inherit it.
  const Record* giver(Position position) const {
    for (const Record* ancestor : ancestors_) {
      bool is_it = false;
      const auto test = [&](const Value& value) {
        is_it = is_it || (value.position == position && !value.has(Value::inherited));
      };
      for (const Field& field : FieldsOf(*ancestor)) {
        const Value& cell = (*ancestor)[field.index];
        test(cell);
        for_each_plain_value(cell, *field.type, field,
                             [&](const Value& value, const Type& /*type*/, const Field& /*holder*/) { test(value); });
      }
      if (is_it) return ancestor;
    }
    // One that names no variant has not read its own values.
    const Record* nearest = record_.parent;
    for (const Record* ancestor : ancestors_) {
      if (ancestor->position <= position && (nearest->position > position || ancestor->position > nearest->position))
        nearest = ancestor;
    }
    return nearest;
  }

  std::string origin(const Value& value, const Field& field) const {
    if (field.is_computed()) return "computed: " + on_one_line(field.formula->text);
    if (value.is_known() && value.has(Value::outside)) return "default, assumed for a record that is not here";
    if (value.has(Value::defaulted)) return value.is(ValueKind::null) ? "not set" : "default";
    if (database_.schema.assignment_at(value.position) != nullptr)
      return value.has(Value::inherited) ? "--set, from " + content_.name_of(*giver(value.position)) : "--set";
    if (value.position == Position::none)
      return value.is(ValueKind::unknown) && record_.lack != Lack::nothing ? "from a record that is not here"
                                                                           : "not set";
    if (value.has(Value::inherited))
      return place(value.position) + ", from " + content_.name_of(*giver(value.position));
    return place(value.position) + (value.has(Value::patched) ? ", a patch" : "");
  }

  void add(const std::string& name, const Value& value, const Type& type, const Field& field) {
    if (!field.is_computed() && value.is_collection() && value.list->size > 0) {
      const std::span<const Value> items = value.items();
      for (std::size_t i = 0; i < items.size(); ++i) {
        const std::string step =
            value.is(ValueKind::map) ? "." + to_text(items[i++], *type.key) : fmt::format("[{}]", i);
        if (!items[i].has(Value::removal)) add(name + step, items[i], *type.element, field);
      }
    } else if (!field.is_computed() && value.is(ValueKind::record) && type.is_nested_record()) {
      for (const Field& inner : FieldsOf(*value.record))
        add(name + "." + inner.name, (*value.record)[inner.index], *inner.type, inner);
    } else if (!value.is(ValueKind::absent)) {
      const std::string text =
          value.is_collection() && value.list->size == 0 ? "[]" : on_one_line(to_text(value, type));
      grid_.rows.push_back({{name}, {cut_to(text, 50)}, {origin(value, field)}});
      if (const Stall* stall = field.is_circular() ? database_.stalls.find(value) : nullptr) add_stall(*stall);
    }
  }

  void add_stall(const Stall& stall) {
    stalls_ += "\n";
    std::string indent;
    for (const Note& note : explain(stall)) {
      stalls_ +=
          indent + printable(indent.empty() ? note.message : note.message + ", at " + place(note.position)) + "\n";
      indent = "  ";
    }
  }

  std::string referrers() const {
    constexpr std::size_t most = 50;
    Grid grid;
    std::size_t count = 0;
    for (const Table& table : database_.schema.tables) {
      for (const Record* other : database_[table].records) {
        const auto add_row = [&](const std::string& how, Position position) {
          if (++count <= most)
            grid.rows.push_back({{"  " + table.name + " " + record_name(*other)},
                                 {how},
                                 {place(first_known(position, other->position))}});
        };
        if (std::ranges::count(database_[table].parents_of(*other), &record_) > 0) add_row("inherits", other->position);
        for (const Field& field : FieldsOf(*other)) {
          if (field.is_computed()) continue;
          for_each_plain_value((*other)[field.index], *field.type, field,
                               [&](const Value& value, const Type& /*type*/, const Field& holder) {
                                 if (value.is(ValueKind::record) && value.record == &record_)
                                   add_row(&holder == &field ? field.name : field.name + "." + holder.name,
                                           value.position);
                               });
        }
      }
    }
    if (count == 0) return "\nNothing refers to it.\n";
    return "\nReferred to by:\n" + grid.aligned(200) +
           (count > most ? fmt::format("  ... and {} more\n", count - most) : "");
  }

  const Record& record_;
  const Database& database_;
  const TableContent& content_;
  const FindingsReport& places_;
  std::vector<const Record*> ancestors_;
  Grid grid_;
  // Why each `circular` field stayed at its start.
  std::string stalls_;
};

}  // namespace

std::string show_record(const Record& record, const Database& database, const FindingsReport& places) {
  return RecordView(record, database, places).text();
}

}  // namespace tabard
