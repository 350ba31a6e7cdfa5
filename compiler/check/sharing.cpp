#include "check/sharing.h"

#include <algorithm>

namespace tabard {
namespace {

bool is_each(const Expression& e) { return e.operation == Operation::each || e.operation == Operation::each_nested; }

bool is_worth_sharing(const Expression& e) {
  if (e.variables != 0 || e.operation == Operation::once) return false;
  return e.operation == Operation::call || !e.operands.empty();
}

void collect_conjuncts(const Expression* condition, std::vector<const Expression*>& conjuncts) {
  if (condition->operation != Operation::both) return conjuncts.push_back(condition);
  for (const Expression* operand : condition->operands) collect_conjuncts(operand, conjuncts);
}

// Guards matter because they keep a key or a probe from failing, as `w.name != null and lower(w.name) == x` does.
Join find_join(const std::vector<const Expression*>& conjuncts, std::uint64_t item) {
  Join join;
  for (const Expression* test : conjuncts) {
    const auto is_of_item = [&](const Expression* e) { return e->variables == item; };
    const auto is_outer = [&](const Expression* e) { return (e->variables & item) == 0; };
    if (is_of_item(test) || is_outer(test)) {
      if (join.keys.empty()) (is_outer(test) ? join.outer_guards : join.item_guards).push_back(test);
      continue;
    }
    if (test->operation != Operation::equal) continue;
    const std::size_t side = is_of_item(test->operands[0]) ? 0 : 1;
    if (!is_of_item(test->operands[side]) || !is_outer(test->operands[1 - side])) continue;
    join.keys.push_back(test->operands[side]);
    join.probes.push_back(test->operands[1 - side]);
  }
  return join;
}

// `tests_body` is for `any(a.x == y for a in b)`, where an item that fails the body is as good as none.
const Join* make_join(const Expression& each, bool tests_body, Schema& schema) {
  if (each.operands[0]->variables != 0 || each.binds == last_variable) return nullptr;
  std::vector<const Expression*> conjuncts;
  if (each.operands.size() > 2) collect_conjuncts(each.operands[2], conjuncts);
  if (tests_body) collect_conjuncts(each.operands[1], conjuncts);
  Join join = find_join(conjuncts, each.binds);
  return join.keys.empty() ? nullptr : &schema.joins.emplace_back(std::move(join));
}

bool uses_only_probes(const Expression& each, const Expression& part) {
  if ((part.variables & each.variables) == 0) return true;
  if (std::ranges::count(each.join->probes, &part) > 0 || std::ranges::count(each.join->outer_guards, &part) > 0)
    return true;
  // A `let` name is not followed: its definition could be shared by exponentially many paths.
  return !part.operands.empty() && part.operation != Operation::named &&
         std::ranges::all_of(part.operands,
                             [&](const Expression* operand) { return uses_only_probes(each, *operand); });
}

}  // namespace

const Expression* shared_root(const Expression* root, Schema& schema) {
  if (!is_worth_sharing(*root)) return root;
  Expression& once = schema.expressions.emplace_back(*root);
  once.operation = Operation::once;
  once.operands = {root};
  once.join = nullptr;
  once.is_grouped = false;
  once.shared = ++schema.shared_results;
  return &once;
}

void share_work(Expression& node, Schema& schema) {
  const bool loops = node.binds != 0;
  for (std::size_t i = 0; i < node.operands.size() && (node.variables != 0 || loops); ++i) {
    // The inner clause of a nested `each` is run by the outer one, not as a value.
    if (node.operation != Operation::each_nested || i != 1) node.operands[i] = shared_root(node.operands[i], schema);
  }
  if (is_each(node)) node.join = make_join(node, false, schema);
  if (node.operation == Operation::contains && node.operands[1]->variables == 0) node.shared = ++schema.shared_results;
  if (node.join != nullptr || node.operation == Operation::referrers) node.shared = ++schema.shared_results;
  if (node.operands.size() != 1 || !is_each(*node.operands[0]) || node.operation < Operation::count) return;

  const bool counts_truth =
      node.operation == Operation::any ||
      (node.operation == Operation::count && node.operands[0]->type->element->is(TypeKind::boolean));
  if (const Join* join = counts_truth && node.operands[0]->operation == Operation::each
                             ? make_join(*node.operands[0], true, schema)
                             : nullptr) {
    Expression& joined = schema.expressions.emplace_back(*node.operands[0]);
    joined.join = join;
    joined.shared = ++schema.shared_results;
    node.operands[0] = &joined;
  }
  const Expression& each = *node.operands[0];
  node.is_grouped = each.join != nullptr && uses_only_probes(each, each);
  if (node.is_grouped) node.shared = ++schema.shared_results;
}

}  // namespace tabard
