// How the evaluator goes through a list, and finds items in it through an index.
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/graph.h"
#include "base/text.h"
#include "database/compare.h"
#include "evaluate/circle_values.h"
#include "evaluate/evaluator.h"

namespace tabard {
namespace {

using O = Operation;

// Shorter lists are searched faster than they are indexed.
constexpr std::size_t least_indexed = 8;

bool may_be_real(const Expression& a, const Expression& b) {
  return a.type->innermost().is(TypeKind::real) || b.type->innermost().is(TypeKind::real);
}

bool passes(const Value& value, Join::Test::Need need) {
  using enum Join::Test::Need;
  switch (need) {
    case holds: return value.is(ValueKind::boolean);
    case known: return are_equal(value, value).has_value();
    case present: return value.is_present();
    case small:
    case under:
    case not_over:
    case over:
    case not_under:
      return (value.is(ValueKind::integer) || value.is(ValueKind::real)) && std::abs(value.as_real()) < 0x1p50;
  }
  return false;
}

bool is_bound(Join::Test::Need need) {
  using enum Join::Test::Need;
  return need == under || need == not_over || need == over || need == not_under;
}

// To work it out sets off the computing of no field.
bool is_stored(const Expression& e) {
  if (e.operation == O::call || e.operation == O::of_chain || e.operation == O::named) return false;
  if (e.field != nullptr && e.field->is_computed()) return false;
  return std::ranges::all_of(e.operands, [](const Expression* operand) { return is_stored(*operand); });
}

// For the commonest condition on a short list, such as `c.type == "Stack"`: tells at a glance the items that fail it.
class Sieve {
 public:
  // What working it out would cost.
  static constexpr std::size_t steps = 3;

  Sieve() = default;
  explicit Sieve(const Expression& each) {
    if (each.operands.size() < 3 || each.operands[2]->operation != O::equal) return;
    const Expression& left = *each.operands[2]->operands[0];
    const Expression& right = *each.operands[2]->operands[1];
    if (left.operation != O::field || right.operation != O::integer || !left.type->is(TypeKind::enumeration) ||
        left.operands[0]->operation != O::local || left.operands[0]->slot != each.slot || left.field->is_computed())
      return;
    field_ = left.field;
    wanted_ = right.integer;
  }

  bool drops(const Value& item) const {
    if (field_ == nullptr || !item.is(ValueKind::record)) return false;
    const Value& cell = (*item.record)[field_->index];
    return cell.is(ValueKind::integer) && !cell.has(Value::outside) && cell.integer != wanted_;
  }

 private:
  const Field* field_ = nullptr;
  std::int64_t wanted_ = 0;
};

// Finds which records of `target` each record of a table refers to.
struct TargetFinder {
  const Shape* target;
  // From the row that is referred to, to the row that refers.
  std::vector<Graph::Edge> references;
  Assumptions assumed;
  bool is_unknown = false;

  void add(const Value& value, std::span<const Field* const> path, std::uint32_t row) {
    if (value.is(ValueKind::unknown)) {
      is_unknown = is_unknown || !value.has(Value::outside);
    } else if (value.is_collection()) {
      for (const Value& item : value.items()) add(item, path, row);
    } else if (value.is(ValueKind::record) && !path.empty() && value.record->shape == path[0]->owner) {
      const Value& cell = (*value.record)[path[0]->index];
      if (cell.is_known() && cell.has(Value::outside)) assumed.add(*path[0]);
      add(cell, path.subspan(1), row);
    } else if (value.is(ValueKind::record) && path.empty() && value.record->shape->is_either) {
      add((*value.record)[chosen_in(*value.record).index], path, row);
    } else if (value.is(ValueKind::record) && path.empty() && value.record->shape == target) {
      if (!value.record->is_abstract) references.emplace_back(value.record->row, row);
    }
  }
};

}  // namespace

// Hashes one side of a join: its keys or its probes. Nothing where the index cannot answer for it, so that going
// through every item gives what it would have anyway.
std::optional<Evaluator::Probe> Evaluator::probe(std::span<const Join::Test> tests, const Join& join,
                                                 std::span<const Expression* const> parts, std::vector<Value>* values) {
  for (const Join::Test& test : tests) {
    // An index outlasts the round, and only narrows, so it can do without a test.
    if (is_moving(*test.value)) continue;
    const Value value = evaluate(*test.value);
    if (!passes(value, test.need)) return std::nullopt;
    if (test.need == Join::Test::Need::holds && value.integer == 0) return Probe{.is_excluded = true};
  }
  std::optional<std::uint64_t> hash = 0;
  for (std::size_t k = 0; k < parts.size() && hash; ++k) {
    const Value value = evaluate(*parts[k]);
    hash = hash_value(value, may_be_real(*join.keys[k], *join.probes[k]), *hash);
    if (values != nullptr) values->push_back(value);
  }
  return hash ? std::optional(Probe{*hash}) : std::nullopt;
}

// Adds a number for each of the join's bounds, signed so that the item's must be at most the outer one. The condition
// stops at the first part that is false, so an item may be passed over for a bound only if all before that is sound:
// from an unsound step on, the numbers let everything through. From a false one on, they let through only that.
void Evaluator::measure(const Join& join, Side side, std::vector<double>& measures) {
  using enum Join::Test::Need;
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const std::size_t end = measures.size() + join.bounds;
  double rest = side == Side::item ? -infinity : infinity;
  for (const Join::Test& step : side == Side::item ? join.item_steps : join.outer_steps) {
    // Fields that read each other in the order of a bound are no circle, unless they are asked for all at once.
    if (solver_ && !is_stored(*step.value)) break;
    const Value value = evaluate(*step.value);
    if (!passes(value, step.need)) break;
    if (step.need == holds && value.integer == 0) {
      rest = -rest;
      break;
    }
    if (!is_bound(step.need)) continue;
    const double number = step.need == under || step.need == not_over ? value.as_real() : -value.as_real();
    if (side == Side::item) {
      measures.push_back(number);
    } else if (step.need == under || step.need == over) {
      measures.push_back(std::nextafter(number, -infinity));
    } else {
      measures.push_back(number + std::abs(number) * 2e-12 + 2e-15);  // Reals that are so near are equal.
    }
  }
  measures.resize(end, rest);
}

bool Evaluator::can_join(const Expression& each, std::size_t items) const {
  if (each.join == nullptr || items < least_indexed || !shared_.is_on() || is_moving(*each.operands[0])) return false;
  if (each.join->keys.empty()) return uses_bounds(*each.join);
  return std::ranges::none_of(each.join->keys, [&](const Expression* key) { return is_moving(*key); });
}

// Null if it is put off.
const ItemIndex* Evaluator::join_index(const Expression& each, const Value& source) {
  const ItemIndex* kept = shared_index(each, *each.operands[0], [&] {
    ItemIndex index;
    std::vector<double> measures;
    for (std::uint32_t i = 0; i < source.list->size && !is_put_off_; ++i) {
      slot(each.slot) = source.items()[i];
      const std::optional<Probe> key = probe(each.join->item_tests, *each.join, each.join->keys, nullptr);
      if (!key || !key->is_excluded) index.add(i, key ? std::optional(key->hash) : std::nullopt);
      if (uses_bounds(*each.join)) measure(*each.join, Side::item, measures);
    }
    if (!measures.empty()) index.add_measures(each.join->bounds, std::move(measures));
    return index;
  });
  if (kept != nullptr) assumed_.add(kept->assumed);
  return kept;
}

Value Evaluator::for_each(const Expression& e, const ItemVisitor& visit) {
  Pass pass;
  return for_each(e, visit, pass);
}

Value Evaluator::for_each(const Expression& e, const ItemVisitor& visit, Pass& pass) {
  const bool is_each = e.operation == O::each || e.operation == O::each_nested;
  Value source;
  if (!need(is_each ? *e.operands[0] : e, source)) return source;
  const std::span<const Value> items = source.items();
  Value status = null_value;
  // False where the pass ends there.
  const auto meet = [&](const Value& unfit) {
    if (!pass.skips_unknown || !unfit.is(ValueKind::unknown)) {
      status = unfit;
      return false;
    }
    if (!pass.unknown.is(ValueKind::unknown)) pass.unknown = unfit;
    return true;
  };
  // Records lie anywhere, and the first few are soon wanted.
  for (const Value& item : items.first(is_each ? std::min<std::size_t>(items.size(), 4) : 0)) {
    if (item.is(ValueKind::record)) prefetch_record(*item.record, *e.operands[0]->type->element->shape);
  }
  const auto take = [&](std::uint32_t i) {
    Value item = items[i];
    if (is_each) {
      slot(e.slot) = item;
      if (e.operands.size() > 2 && (!need(*e.operands[2], item) || item.integer == 0))
        return item.is_known() || meet(item);
      if (e.operation == O::each_nested) {
        item = for_each(*e.operands[1], visit, pass);
        return item.is_known() ? !pass.is_stopped : meet(item);
      }
      item = evaluate(*e.operands[1]);
    }
    if (!budget_.spend(1)) item = out_of_budget(e);
    if (!item.is_known()) return meet(blamed(item, is_each ? *e.operands[1] : e));
    pass.is_stopped = !visit(item);
    return !pass.is_stopped;
  };
  const bool is_joined = is_each && can_join(e, items.size());
  const std::optional<Probe> wanted =
      is_joined ? probe(e.join->outer_tests, *e.join, e.join->probes, nullptr) : std::nullopt;
  const ItemIndex* index = wanted ? join_index(e, source) : nullptr;
  if (index != nullptr && index->has_measures() && uses_bounds(*e.join) &&
      index->count(wanted->hash) >= least_indexed) {
    std::vector<double> bounds;
    measure(*e.join, Side::outer, bounds);
    index->for_candidates_within(wanted->hash, bounds, take);
  } else if (index != nullptr) {
    index->for_candidates(wanted->hash, take);
  } else {
    const Sieve sieve = is_each && shared_.is_on() && watcher_ == nullptr ? Sieve(e) : Sieve();
    for (std::uint32_t i = 0; i < items.size(); ++i) {
      if (sieve.drops(items[i]) && budget_.spend(Sieve::steps)) continue;
      if (!take(i)) break;
    }
  }
  return status;
}

Value Evaluator::collect(const Expression& e, std::vector<Value>& items, bool allows_null) {
  const Value status = for_each(e, [&](const Value& item) {
    items.push_back(item);
    return budget_.spend(2) && (allows_null || item.is_present());
  });
  if (budget_.is_spent()) return status.is(ValueKind::failed) ? status : out_of_budget(e);
  if (!status.is_known() || allows_null || items.empty() || items.back().is_present()) return status;
  return e.operation == O::each ? fail_null(*e.operands[1]) : fail(e, quote(on_one_line(e.written)) + " holds a null");
}

Value Evaluator::grouped(const Expression& e) {
  const Expression& each = *e.operands[0];
  const Value source = evaluate(*each.operands[0]);
  std::vector<Value> values;
  const bool is_joined = source.is_present() && can_join(each, source.list->size);
  const std::optional<Probe> wanted =
      is_joined ? probe(each.join->outer_tests, *each.join, each.join->probes, &values) : std::nullopt;
  const ItemIndex* index = wanted && !wanted->is_excluded ? join_index(each, source) : nullptr;
  if (index == nullptr || index->count(wanted->hash) < least_indexed) return list_function(e);
  const Value probes = make_list(values, store_.arena);
  const SharedWork::Answer* answer = shared_answer(e.shared, probes, [&] { return list_function(e); });
  if (answer == nullptr) return Value::of(ValueKind::failed);
  // Whoever worked it out, it costs the same, or the verdict would depend on the order of threads.
  const bool is_paid = std::exchange(charged_to_[answer], account_) == account_;
  return is_paid || budget_.spend(answer->steps) ? recall(*answer) : out_of_budget(e);
}

Value Evaluator::membership(const Expression& e) {
  const Value item = evaluate(*e.operands[0]);
  Value whole;
  if (!item.is_known()) return item;
  if (!need(*e.operands[1], whole)) return whole;
  if (!whole.is(ValueKind::list)) {
    if (!item.is_present())
      return e.operands[0]->operation == O::member_of ? Value::of_boolean(false) : fail_null(*e.operands[0]);
    if (whole.is(ValueKind::text)) budget_.spend(whole.text->size / 16);
    return Value::of_boolean(whole.is(ValueKind::text)
                                 ? contains(whole.view(), item.view())
                                 : item.integer != 0 && (whole.integer & item.integer) == item.integer);
  }
  const std::span<const Value> items = whole.items();
  const bool is_real = may_be_real(*e.operands[0], *e.operands[1]);
  for (const Value& other : items.first(watcher_ != nullptr ? std::min<std::size_t>(items.size(), 64) : 0))
    note_order(e, item, other);
  const auto search = [&](const Value& wanted) {
    Value found = Value::of_boolean(false);
    const auto test = [&](std::uint32_t i) {
      const std::optional<bool> is_it = are_equal(items[i], wanted);
      if (is_it != false) found = is_it ? Value::of_boolean(true) : unknown_value;
      return budget_.spend(1) && is_it != true;
    };
    const bool is_indexed =
        e.shared != 0 && items.size() >= least_indexed && shared_.is_on() && !is_moving(*e.operands[1]);
    const std::optional<std::uint64_t> hash = is_indexed ? hash_value(wanted, is_real) : std::nullopt;
    const auto make_index = [&] {
      ItemIndex index;
      for (std::uint32_t i = 0; i < items.size(); ++i) index.add(i, hash_value(items[i], is_real));
      return index;
    };
    const ItemIndex* index = hash ? shared_index(e, *e.operands[1], make_index) : nullptr;
    if (index != nullptr) index->for_candidates(*hash, test);
    for (std::uint32_t i = 0; index == nullptr && i < items.size() && test(i);) ++i;
    return budget_.is_spent() ? out_of_budget(e) : found;
  };
  if (!e.type->is(TypeKind::coin) || !item.is_present()) return search(item);
  const Distribution* over = distribution(item, e);
  return over == nullptr ? Value::of(ValueKind::failed)
                         : mix(e, *over, [&](std::int64_t outcome) { return search(Value::of_integer(outcome)); });
}

// For each record of `target`, the list of those that refer to it. A reference that could not be read might have been
// to any record, so it makes every answer unknown.
SharedWork::Answer Evaluator::find_referrers(const Expression& e, const Table& target) {
  const std::vector<Record*>& records = database_[*e.table].records;
  TargetFinder finder{target.shape};
  for (std::size_t row = 0; row < records.size(); ++row) {
    if (row + 8 < records.size()) prefetch_record(*records[row + 8], *e.table->shape);
    finder.add(Value::of_record(records[row]), e.path, records[row]->row);
  }
  if (finder.is_unknown) return {.value = unknown_value, .assumed = finder.assumed};
  const Graph graph = Graph::of(database_[target].records.size(), finder.references);
  const std::span<const Value> all = database_[*e.table].list_at_hand.items();
  std::vector<Value> lists;
  std::vector<Value> own;
  for (std::uint32_t row = 0; row < graph.size(); ++row) {
    own.clear();
    for (const std::uint32_t other : graph.from(row)) {
      if (own.empty() || own.back().record != all[other].record) own.push_back(all[other]);
    }
    lists.push_back(make_list(own, store_.arena));
  }
  return {.value = make_list(lists, store_.arena), .assumed = finder.assumed};
}

Value Evaluator::referrers(const Expression& e) {
  const Value self = evaluate(*e.operands[0]);
  if (!self.is_present() || database_[*e.table].is_incomplete) return self.is_present() ? unknown_value : self;
  const SharedWork::Answer* answer = shared_.answer(e.shared);
  if (answer == nullptr) answer = &shared_.keep_answer(e.shared, find_referrers(e, *self.record->shape->table));
  const Value lists = recall(*answer);
  if (!lists.is_known()) return lists;
  const Value own = lists.items()[self.record->row];
  if (circle_ != nullptr) circle_->prefetch_behind(own.items());
  return budget_.spend(std::size_t{own.list->size} * 4) ? own : out_of_budget(e);
}

}  // namespace tabard
