#include "load/links.h"

#include "load/scalar.h"

namespace tabard {

std::vector<const Type*> targets_of(const Type& link) {
  if (link.is(TypeKind::reference)) return {&link};
  std::vector<const Type*> targets;
  targets.reserve(link.shape->fields.size());
  for (const Field& field : link.shape->fields) targets.push_back(field.type);
  return targets;
}

const RecordIndex& index_for(const Type& reference, const Database& database) {
  return reference.target != nullptr ? database.unique.at(reference.target) : database[*reference.shape->table].index;
}

Record* find_target(const Value& key, const Type& link, const Type& reference, const Database& database, Arena& arena) {
  // Where the tables' keys differ in type, it is still text.
  if (link.is(TypeKind::either) && key.is(ValueKind::text)) {
    std::optional<Problem> problem;
    const Value typed = read_scalar(key.view(), {}, reference, arena, problem);
    return problem ? nullptr : find_target(typed, reference, reference, database, arena);
  }
  const Table& table = *reference.shape->table;
  const RecordIndex& index = index_for(reference, database);
  if (reference.target != nullptr || table.key.size() == 1) return index.find({&key, 1});
  const std::vector<Value> parts = read_key(key.view(), table, arena);
  return parts.empty() ? nullptr : index.find(parts);
}

}  // namespace tabard
