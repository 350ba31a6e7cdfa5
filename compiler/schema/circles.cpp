#include "schema/circles.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>

#include "schema/reads.h"

namespace tabard {
namespace {

// Those whose results it needs: its operands, and what defines the field, function or chain that it names.
std::vector<const Expression*> sources_of(const Expression& node) {
  std::vector<const Expression*> sources = node.operands;
  if (node.operation == Operation::field) sources.push_back(node.field->value.root);
  if (node.function != nullptr) std::ranges::copy(node.function->parts(), std::back_inserter(sources));
  return sources;
}

void mark_what_rests_on_circles(Schema& schema) {
  std::unordered_multimap<const Expression*, Expression*> users;
  std::vector<Expression*> pending;
  for (Expression& node : schema.expressions) {
    for (const Expression* source : sources_of(node)) users.emplace(source, &node);
    if (node.operation == Operation::field && node.field->is_circular()) pending.push_back(&node);
  }
  while (!pending.empty()) {
    Expression& node = *pending.back();
    pending.pop_back();
    if (std::exchange(node.rests_on_circle, true)) continue;
    for (auto [user, end] = users.equal_range(&node); user != end; ++user) pending.push_back(user->second);
  }
}

}  // namespace

void plan_circles(Schema& schema) {
  if (std::ranges::none_of(schema.fields, &Field::is_circular)) return;
  mark_what_rests_on_circles(schema);
  // By field id: the fields that it reads, however far, and itself.
  std::vector<std::set<const Field*>> reach(schema.fields.size());
  std::vector<const Field*> circular;
  for (const Field* field : schema.fields) {
    if (field->is_computed()) reach[field->id] = reads_of(*field->value.root, schema).fields;
    reach[field->id].insert(field);
    if (field->is_circular()) circular.push_back(field);
  }
  // A field reaches more than one that it reads, unless that reads it too.
  std::ranges::stable_sort(circular, {}, [&](const Field* field) { return reach[field->id].size(); });
  std::set<const Field*> planned;
  for (const Field* field : circular) {
    if (planned.contains(field)) continue;
    Circle& circle = schema.circles.emplace_back();
    for (const Field* other : schema.fields) {
      if (reach[field->id].contains(other) && reach[other->id].contains(field)) circle.fields.push_back(other);
    }
    planned.insert(circle.fields.begin(), circle.fields.end());
  }
}

}  // namespace tabard
