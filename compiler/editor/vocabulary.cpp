#include "editor/vocabulary.h"

#include "base/text.h"
#include "database/value_text.h"

namespace tabard {
namespace {

std::string unique_list(const Field& field) { return field.owner->name + "." + field.name; }
// Those that only a parent goes by.
std::string parents_list(const Table& table) { return table.name + "/"; }

void add(std::string& names, std::string_view name) { names.append(name).push_back('\0'); }

void add_key(std::string& names, const Record& record) {
  const Field* key = record.shape->table->single_key();
  if (key != nullptr && record[key->index].is(ValueKind::text)) {
    add(names, record[key->index].view());
  } else if (const std::optional<std::string> text = key_text(record)) {
    add(names, *text);
  }
}

bool is_named_in_content(const Table& table, const Schema& schema) {
  const auto refers_to_it = [&](const Field* field) {
    bool does = false;
    for_each_part(field->type, [&](const Type& part) {
      does = does || (part.is_link() && (part.shape == table.shape ||
                                         (part.is(TypeKind::either) && target_in(part, *table.shape) != nullptr)));
    });
    return does;
  };
  return table.inherit || table.deletes || may_be_patched(table, schema) ||
         std::ranges::any_of(schema.fields, refers_to_it);
}

std::string parent_names(const Table& table, const ReadFiles& files) {
  std::string names;
  for (const auto& [order, file] : files) {
    for (std::size_t i = 0; i < order.readings.size(); ++i) {
      if (order.readings[i].table != &table) continue;
      for (const std::vector<Statement>& piece : file.statements[i]) {
        for (const Statement& one : piece) {
          if (one.directives != nullptr && one.directives->name.is_present()) add(names, one.directives->name.view());
        }
      }
    }
  }
  return names;
}

}  // namespace

bool may_be_patched(const Table& table, const Schema& schema) {
  return !table.merge_if.empty() || std::ranges::count(schema.layers, false, &Layer::is_pack_data) > 1;
}

Vocabulary::Vocabulary(std::shared_ptr<const Schema> schema, const Vocabulary* earlier) : schema_(std::move(schema)) {
  if (earlier != nullptr) lists_ = earlier->lists_;
}

void Vocabulary::keep(const std::string& list, std::string names, const TableContent& content) {
  List& kept = lists_[list];
  kept.now = std::make_shared<const std::string>(std::move(names));
  if (!content.is_incomplete) kept.last_whole = kept.now;
}

void Vocabulary::take_names(const Database& database, const ReadFiles& files) {
  for (const Table& table : database.schema.tables) {
    if (!is_named_in_content(table, database.schema)) continue;
    const TableContent& content = database[table];
    std::string keys;
    for (const Record* record : content.records) add_key(keys, *record);
    keep(table.name, std::move(keys), content);

    std::string parents = table.parent_name ? parent_names(table, files) : "";
    for (const Record* record : content.abstract_records) {
      if (!table.parent_name) add_key(parents, *record);
    }
    keep(parents_list(table), std::move(parents), content);
  }
  for (const auto& [field, index] : database.unique) {
    if (field->owner->table == nullptr) continue;
    std::string names;
    for (std::uint32_t i = 0; i < index.keys.size(); ++i) {
      const Value& value = index.keys.key(i)[0];
      add(names, value.is(ValueKind::text) ? std::string(value.view()) : to_text(value, field->type->innermost()));
    }
    keep(unique_list(*field), std::move(names), database[*field->owner->table]);
  }
}

void Vocabulary::for_each_name(const Table& table, Use use, const Field* unique,
                               const std::function<void(std::string_view)>& visit) const {
  const auto go_through = [&](const std::string& name) {
    const auto list = lists_.find(name);
    if (list == lists_.end()) return;
    const auto& [now, last_whole] = list->second;
    for (const Names& names : {now, last_whole != now ? last_whole : nullptr}) {
      for (const std::string_view one : names != nullptr ? split(*names, {"\0", 1}) : std::vector<std::string_view>()) {
        if (!one.empty()) visit(one);
      }
    }
  };
  if (use == Use::parent) go_through(parents_list(table));
  if (use == Use::reference || !table.parent_name) go_through(unique != nullptr ? unique_list(*unique) : table.name);
}

}  // namespace tabard
