#include "evaluate/watcher.h"

#include <algorithm>

#include "schema/reads.h"

namespace tabard {
namespace {

// What the result or the index that an expression shares is made of.
std::vector<const Expression*> shared_parts(const Expression& e) {
  if (e.operation == Operation::contains) return {e.operands[1]};
  if (e.join == nullptr || e.operation == Operation::once) return {&e};
  std::vector<const Expression*> parts = e.join->keys;
  parts.push_back(e.operands[0]);
  for (const Join::Test& test : e.join->item_tests) parts.push_back(test.value);
  return parts;
}

}  // namespace

Motion::Motion(const Schema& schema, const std::set<const Field*>& varied) : shared(schema.shared_results + 1) {
  const auto is_varied = [&](const Field& field) { return varied.contains(&field); };
  const auto has_varied = [&](const Reads& reads) {
    return std::ranges::any_of(varied, [&](const Field* field) { return reads.fields.contains(field); });
  };
  const auto reads_varied = [&](const Expression* e) { return e != nullptr && has_varied(reads_of(*e, schema)); };
  fields.reserve(schema.fields.size());
  for (const Field* field : schema.fields)
    fields.push_back(field->is_computed() ? reads_varied(field->value.root) : holds_field(*field, is_varied));
  // A circle is worked out as a whole.
  for (const Circle& circle : schema.circles) {
    if (std::ranges::none_of(circle.fields, [&](const Field* field) { return fields[field->id]; })) continue;
    for (const Field* field : circle.fields) fields[field->id] = true;
  }
  for (const Expression& e : schema.expressions) {
    if (e.shared != 0 && std::ranges::any_of(shared_parts(e), reads_varied)) shared[e.shared] = true;
  }
  for (const Function& function : schema.functions) {
    if (std::ranges::any_of(function.parts(), reads_varied)) functions.insert(&function);
  }
  for (const Rule& rule : schema.rules) {
    if (rule.severity != Severity::off && has_varied(reads_of(rule, schema))) rules.insert(&rule);
  }
}

}  // namespace tabard
