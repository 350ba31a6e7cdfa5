// The part of the completer that turns keys into references.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "database/value_text.h"
#include "load/completer.h"
#include "load/links.h"

namespace tabard {
namespace {

// An optional table that has no records is as good as open.
Elsewhere look_elsewhere(const Type& reference, std::string_view key, const Database& database) {
  const Table& table = *reference.shape->table;
  const TableContent& content = database[table];
  const Elsewhere where = database.look_elsewhere(table, key, reference.target);
  const bool is_left_out = content.index.records.empty() && content.losses.is_empty() && table.external.empty();
  return where == Elsewhere::nowhere && is_left_out && !content.has_none_left ? Elsewhere::open : where;
}

}  // namespace

void Completer::resolve(Value& value, const Type& type) {
  Record* target = find_target(value, type, type, database_, arena_);
  if (target == nullptr || target->is_abstract) return report_miss(value, targets_of(type), target);
  value.kind = ValueKind::record;
  value.record = target;
}

void Completer::resolve_either(Value& value, const Type& type) {
  const Record* abstract = nullptr;
  for (const Field& field : type.shape->fields) {
    Record* target = find_target(value, type, *field.type, database_, arena_);
    if (target != nullptr && target->is_abstract) abstract = target;
    if (target == nullptr || target->is_abstract) continue;

    Record* either = make_record(*type.shape, value.range(), arena_);
    either->parent = root_;
    for (const Field& one : type.shape->fields) (*either)[one.index] = null_value.at(value.range());
    value.kind = ValueKind::record;
    value.record = target;
    (*either)[field.index] = value;
    value.record = either;
    return;
  }
  report_miss(value, targets_of(type), abstract);
}

void Completer::report_miss(Value& key, std::span<const Type* const> targets, const Record* abstract) {
  const std::string text = to_text(key, *targets[0]);
  Elsewhere where = Elsewhere::nowhere;
  const Table* table = nullptr;
  std::vector<std::string> names;
  for (const Type* target : targets) {
    names.push_back(target->shape->name);
    if (where != Elsewhere::nowhere) continue;
    table = target->shape->table;
    where = look_elsewhere(*target, text, database_);
  }

  bool is_reported = true;
  if (abstract != nullptr) {
    add(built_in::unknown_reference, key,
        fmt::format("{} is abstract in {}, so it is only a parent", quote(text), quote(abstract->shape->name)));
  } else if (where == Elsewhere::nowhere) {
    const Field* unique = targets.size() == 1 ? targets[0]->target : nullptr;
    add(built_in::unknown_reference, key,
        fmt::format("{} {} no record {}{}", quoted_list(names, "and"), names.size() == 1 ? "has" : "have",
                    unique != nullptr ? "whose " + quote(unique->name) + " is " : "", quote(text)));
  } else if (Finding* finding = misses.let_pass(findings, *table, text, place_of(key), where)) {
    describe(*finding, key);
  } else {
    is_reported = false;
  }
  for (const Type* target : targets) {
    if (is_reported && abstract == nullptr) misses.suggest_later(findings, index_for(*target, database_), key);
  }
  key.kind = ValueKind::unknown;
  key.cause = nullptr;
  if (abstract == nullptr && where == Elsewhere::external) key.marks |= Value::outside;
}

void Completer::look_at_abstract(const Record& record, const std::set<Position>& reported) {
  const auto look_at = [&](const Value& key, const Type& type, const Field& /*holder*/) {
    if (!type.is_link() || !key.is_present() || key.has(Value::inherited) || key.has(Value::removal) ||
        key.is(ValueKind::record) || reported.contains(key.position))
      return;
    const std::vector<const Type*> targets = targets_of(type);
    const std::string text = to_text(key, *targets[0]);
    for (const Type* target : targets) {
      if (find_target(key, type, *target, database_, arena_) != nullptr ||
          look_elsewhere(*target, text, database_) != Elsewhere::nowhere)
        return;
    }
    Finding* finding = misses.let_pass(findings, *targets[0]->shape->table, text, key.range(), Elsewhere::nowhere);
    if (finding == nullptr) return;
    attribute(*finding, record);
    for (const Type* target : targets) misses.suggest_later(findings, index_for(*target, database_), key);
  };
  for (const Field& field : FieldsOf(record)) {
    if (!field.is_computed()) for_each_plain_value(record[field.index], *field.type, field, look_at);
  }
}

}  // namespace tabard
