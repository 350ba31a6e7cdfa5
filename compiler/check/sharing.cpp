#include "check/sharing.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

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

using Need = Join::Test::Need;

class JoinFinder {
 public:
  explicit JoinFinder(std::uint64_t item) : item_(item) {}

  // Guards matter because they keep a key or a probe from failing, as `w.name != null and lower(w.name) == x` does.
  Join find(const std::vector<const Expression*>& conjuncts) {
    Join found;
    for (const Expression* test : conjuncts) {
      if (add_equality(*test)) {
        found = join_;
      } else if (!add_tests(*test, join_.keys.empty() ? Need::holds : Need::present, 0)) {
        break;
      }
    }
    return found;
  }

  // Adds the steps to a join that `find` has made.
  void find_bounds(const std::vector<const Expression*>& conjuncts, Join& found) {
    for (const Expression* test : conjuncts) {
      if (add_bound(*test)) {
        found.item_steps = join_.item_tests;
        found.outer_steps = join_.outer_tests;
        ++found.bounds;
      } else if (!add_tests(*test, Need::holds, 0)) {
        break;
      }
    }
  }

 private:
  bool is_of_item(const Expression& e) const { return e.variables == item_; }
  bool is_outer(const Expression& e) const { return (e.variables & item_) == 0; }

  bool add_equality(const Expression& test) {
    if (test.operation != Operation::equal || is_of_item(test) || is_outer(test)) return false;
    const std::size_t side = is_of_item(*test.operands[0]) ? 0 : 1;
    if (!is_of_item(*test.operands[side]) || !is_outer(*test.operands[1 - side])) return false;
    join_.keys.push_back(test.operands[side]);
    join_.probes.push_back(test.operands[1 - side]);
    return true;
  }

  bool add_bound(const Expression& test) {
    // Each with what it asks of an item on its left, and of one on its right.
    static const std::map<Operation, std::array<Need, 2>> needs{
        {Operation::less, {Need::under, Need::over}},
        {Operation::at_most, {Need::not_over, Need::not_under}},
        {Operation::greater, {Need::over, Need::under}},
        {Operation::at_least, {Need::not_under, Need::not_over}}};
    if (!needs.contains(test.operation) || test.type->is_chance() || is_of_item(test) || is_outer(test)) return false;
    const std::size_t side = is_of_item(*test.operands[0]) ? 0 : 1;
    if (!is_of_item(*test.operands[side]) || !is_outer(*test.operands[1 - side])) return false;
    const Type& type = *test.operands[side]->type;
    if (!type.is(TypeKind::integer) && !type.is(TypeKind::real) && !type.is(TypeKind::enumeration)) return false;
    join_.item_tests.push_back({test.operands[side], needs.at(test.operation)[side]});
    join_.outer_tests.push_back({test.operands[1 - side], needs.at(test.operation)[side]});
    return true;
  }

  // False if it could fail even where those tests pass.
  bool add_tests(const Expression& e, Need need, int depth) {
    constexpr int deepest = 8;  // So many sums of small numbers cannot overflow.
    if (e.type->is_chance()) return false;
    if (is_of_item(e) || is_outer(e)) {
      (is_outer(e) ? join_.outer_tests : join_.item_tests).push_back({&e, need});
      return true;
    }
    const std::optional<Need> of_operands = need_of_operands(e.operation);
    return of_operands && depth < deepest &&
           std::ranges::all_of(
               e.operands, [&](const Expression* operand) { return add_tests(*operand, *of_operands, depth + 1); });
  }

  static std::optional<Need> need_of_operands(Operation operation) {
    using enum Operation;
    const auto is_among = [&](std::initializer_list<Operation> some) {
      return std::ranges::count(some, operation) > 0;
    };
    if (is_among({equal, unequal})) return Need::known;
    if (is_among({less, at_most, greater, at_least, both, either, negation})) return Need::present;
    if (is_among({add, subtract, minus, abs, min, max})) return Need::small;
    return std::nullopt;
  }

  std::uint64_t item_;
  Join join_;
};

// `tests_body` is for `any(a.x == y for a in b)`, where an item that fails the body is as good as none.
const Join* make_join(const Expression& each, bool tests_body, Schema& schema) {
  if (each.operands[0]->variables != 0 || each.binds == last_variable) return nullptr;
  std::vector<const Expression*> conjuncts;
  if (each.operands.size() > 2) collect_conjuncts(each.operands[2], conjuncts);
  if (tests_body) collect_conjuncts(each.operands[1], conjuncts);
  Join join = JoinFinder(each.binds).find(conjuncts);
  JoinFinder(each.binds).find_bounds(conjuncts, join);
  return join.keys.empty() && join.bounds == 0 ? nullptr : &schema.joins.emplace_back(std::move(join));
}

bool uses_only_probes(const Expression& each, const Expression& part) {
  if ((part.variables & each.variables) == 0) return true;
  const auto is_its_guard = [&](const Join::Test& test) { return test.value == &part && test.need == Need::holds; };
  if (std::ranges::count(each.join->probes, &part) > 0 || std::ranges::any_of(each.join->outer_tests, is_its_guard))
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
  if (node.operands.size() != 1 || !is_each(*node.operands[0]) || family_of(node.operation) != Family::of_lists) return;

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
  node.is_grouped = each.join != nullptr && !each.join->keys.empty() && uses_only_probes(each, each);
  if (node.is_grouped) node.shared = ++schema.shared_results;
}

}  // namespace tabard
