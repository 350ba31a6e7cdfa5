// How the evaluator goes through a list, and finds items in it through an index.
#include <algorithm>

#include "base/text.h"
#include "database/compare.h"
#include "evaluate/evaluator.h"

namespace tabard {
namespace {

using O = Operation;

// Shorter lists are searched faster than they are indexed.
constexpr std::size_t least_indexed = 8;

bool may_be_real(const Expression& a, const Expression& b) {
  return a.type->innermost().is(TypeKind::real) || b.type->innermost().is(TypeKind::real);
}

void add_targets(const Value& value, std::span<const Field* const> path, const Shape* target, std::uint32_t row,
                 ItemIndex& index, bool& is_unknown) {
  if (value.is(ValueKind::unknown)) {
    is_unknown = true;
  } else if (value.is_collection()) {
    for (const Value& item : value.items()) add_targets(item, path, target, row, index, is_unknown);
  } else if (value.is(ValueKind::record) && !path.empty() && value.record->shape == path[0]->owner) {
    add_targets((*value.record)[path[0]->index], path.subspan(1), target, row, index, is_unknown);
  } else if (value.is(ValueKind::record) && path.empty() && value.record->shape == target) {
    index.add(row, value.record->row);
  }
}

}  // namespace

const ItemIndex& Evaluator::join_index(const Expression& each, const Value& source) {
  if (const ItemIndex* index = shared_.index(each.shared)) return *index;
  const Budget outer = std::exchange(budget_, Budget(shared_.budget()));
  const Join& join = *each.join;
  ItemIndex index;
  for (std::uint32_t i = 0; i < source.list->size; ++i) {
    slot(each.slot) = source.items()[i];
    std::optional<std::uint64_t> hash = 0;
    bool is_excluded = false;
    for (const Expression* guard : join.item_guards) {
      const Value holds = hash && !is_excluded ? evaluate(*guard) : Value::of_boolean(true);
      is_excluded = is_excluded || (holds.is(ValueKind::boolean) && holds.integer == 0);
      if (!holds.is(ValueKind::boolean)) hash.reset();
    }
    for (std::size_t k = 0; k < join.keys.size() && hash && !is_excluded; ++k) {
      hash = hash_value(evaluate(*join.keys[k]), may_be_real(*join.keys[k], *join.probes[k]), *hash);
    }
    if (!is_excluded) index.add(i, hash);
  }
  budget_ = outer;
  return shared_.keep_index(each.shared, std::move(index));
}

// Nothing where the index cannot answer, so that going through every item gives what it would have anyway.
std::optional<std::uint64_t> Evaluator::probe(const Expression& each, std::vector<Value>* values, bool& is_excluded) {
  const Join& join = *each.join;
  for (const Expression* guard : join.outer_guards) {
    const Value holds = evaluate(*guard);
    is_excluded = holds.is(ValueKind::boolean) && holds.integer == 0;
    if (is_excluded || !holds.is(ValueKind::boolean)) return std::nullopt;
  }
  std::optional<std::uint64_t> hash = 0;
  for (std::size_t k = 0; k < join.probes.size() && hash; ++k) {
    const Value value = evaluate(*join.probes[k]);
    hash = hash_value(value, may_be_real(*join.keys[k], *join.probes[k]), *hash);
    if (values != nullptr) values->push_back(value);
  }
  return hash;
}

Value Evaluator::for_each(const Expression& e, const ItemVisitor& visit) {
  bool is_stopped = false;
  return for_each(e, visit, is_stopped);
}

Value Evaluator::for_each(const Expression& e, const ItemVisitor& visit, bool& is_stopped) {
  const bool is_each = e.operation == O::each || e.operation == O::each_nested;
  Value source;
  if (!need(is_each ? *e.operands[0] : e, source)) return source;
  const std::span<const Value> items = source.items();
  Value status = null_value;
  const auto take = [&](std::uint32_t i) {
    Value item = items[i];
    if (is_each) {
      slot(e.slot) = item;
      if (e.operands.size() > 2 && (!need(*e.operands[2], item) || item.integer == 0)) {
        if (!item.is_known()) status = item;
        return item.is_known();
      }
      if (e.operation == O::each_nested) {
        status = for_each(*e.operands[1], visit, is_stopped);
        return status.is_known() && !is_stopped;
      }
      item = evaluate(*e.operands[1]);
    }
    if (!budget_.spend(1)) item = out_of_budget(e);
    if (!item.is_known()) status = item;
    is_stopped = item.is_known() && !visit(item);
    return item.is_known() && !is_stopped;
  };
  bool is_excluded = false;
  const std::optional<std::uint64_t> hash =
      is_each && e.join != nullptr && items.size() >= least_indexed ? probe(e, nullptr, is_excluded) : std::nullopt;
  if (hash) {
    join_index(e, source).for_candidates(*hash, take);
  } else {
    for (std::uint32_t i = 0; i < items.size() && !is_excluded && take(i);) ++i;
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
  bool is_excluded = false;
  const std::optional<std::uint64_t> hash =
      source.is_present() && source.list->size >= least_indexed ? probe(each, &values, is_excluded) : std::nullopt;
  if (!hash || join_index(each, source).count(*hash) < least_indexed) return list_function(e);
  const Value probes = make_list(values, store_.arena);
  if (const SharedWork::Answer* answer = shared_.group_answer(e.shared, probes)) return recall(*answer);
  const Budget outer = std::exchange(budget_, Budget(shared_.budget()));
  const Value value = list_function(e);
  budget_ = outer;
  return recall(shared_.keep_group_answer(e.shared, probes, {value, failure_}));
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
  const auto search = [&](const Value& wanted) {
    Value found = Value::of_boolean(false);
    const auto test = [&](std::uint32_t i) {
      const std::optional<bool> is_it = are_equal(items[i], wanted);
      if (is_it != false) found = is_it ? Value::of_boolean(true) : unknown_value;
      return budget_.spend(1) && is_it != true;
    };
    const std::optional<std::uint64_t> hash =
        e.shared != 0 && items.size() >= least_indexed ? hash_value(wanted, is_real) : std::nullopt;
    if (hash && shared_.index(e.shared) == nullptr) {
      ItemIndex index;
      for (std::uint32_t i = 0; i < items.size(); ++i) index.add(i, hash_value(items[i], is_real));
      shared_.keep_index(e.shared, std::move(index));
    }
    if (hash) shared_.index(e.shared)->for_candidates(*hash, test);
    for (std::uint32_t i = 0; !hash && i < items.size() && test(i);) ++i;
    return budget_.is_spent() ? out_of_budget(e) : found;
  };
  if (!e.type->is(TypeKind::coin) || !item.is_present()) return search(item);
  const Distribution* over = distribution(item, e);
  return over == nullptr ? Value::of(ValueKind::failed)
                         : mix(e, *over, [&](std::int64_t outcome) { return search(Value::of_integer(outcome)); });
}

// A reference that could not be read might have been to any record, so it makes every answer unknown.
Value Evaluator::referrers(const Expression& e) {
  const Value self = evaluate(*e.operands[0]);
  const TableContent& table = database_[*e.table];
  if (!self.is_present() || table.is_incomplete) return self.is_present() ? unknown_value : self;
  constexpr std::uint64_t unknown_marker = UINT64_MAX;
  const ItemIndex* index = shared_.index(e.shared);
  if (index == nullptr) {
    ItemIndex built;
    bool is_unknown = false;
    for (Record* record : table.records)
      add_targets(Value::of_record(record), e.path, self.record->shape, record->row, built, is_unknown);
    if (is_unknown) built.add(0, unknown_marker);
    index = &shared_.keep_index(e.shared, std::move(built));
  }
  if (index->count(unknown_marker) > 0) return unknown_value;
  std::vector<Value> records;
  index->for_candidates(self.record->row, [&](std::uint32_t row) {
    records.push_back(Value::of_record(table.records[row]));
    return true;
  });
  return list(records, e);
}

}  // namespace tabard
