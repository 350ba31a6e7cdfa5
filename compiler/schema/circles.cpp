#include "schema/circles.h"

#include <algorithm>
#include <array>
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

// Whether a truth can only turn from false to true, as the circle's do. In doubt, it cannot be said.
bool only_rises(const Expression& node, const Circle& circle, int& steps_left) {
  using O = Operation;
  if (!node.rests_on_circle) return true;
  if (--steps_left < 0) return false;
  const auto rises = [&](const Expression* part) { return only_rises(*part, circle, steps_left); };
  const auto is_fixed = [](const Expression* part) { return !part->rests_on_circle; };
  const std::vector<const Expression*>& operands = node.operands;
  if (node.operation == O::field) {
    const bool is_settled = std::ranges::count(circle.fields, node.field) == 0;
    return is_fixed(operands[0]) && (is_settled || node.field->is_circular() || rises(node.field->value.root));
  }
  if (node.operation == O::call) return std::ranges::all_of(operands, is_fixed) && rises(node.function->body.root);
  if (node.operation == O::each || node.operation == O::each_nested)
    return is_fixed(operands[0]) && (operands.size() < 3 || is_fixed(operands[2])) && rises(operands[1]);
  constexpr std::array passes_on{O::both, O::either, O::any, O::all, O::once, O::named, O::let};
  return std::ranges::count(passes_on, node.operation) > 0 && std::ranges::all_of(operands, rises);
}

bool only_rises(const Circle& circle) {
  int steps_left = 1000;
  return std::ranges::all_of(circle.fields, [&](const Field* field) {
    if (!field->is_circular()) return true;
    const Expression& start = *field->start.root;
    return start.operation == Operation::boolean && start.integer == 0 &&
           only_rises(*field->value.root, circle, steps_left);
  });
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
    circle.only_rises = only_rises(circle);
    planned.insert(circle.fields.begin(), circle.fields.end());
  }
}

}  // namespace tabard
