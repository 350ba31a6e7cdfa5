#include "schema/reads.h"

#include <algorithm>
#include <unordered_set>

namespace tabard {
namespace {

using O = Operation;

// It looks at all of a value, without naming a field.
bool reads_whole_operands(const Expression& node) {
  if (node.operation == O::equal || node.operation == O::unequal)
    return std::ranges::none_of(node.operands,
                                [](const Expression* operand) { return operand->type->is(TypeKind::null); });
  return node.operation == O::to_text || node.operation == O::join || node.operation == O::contains ||
         node.operation == O::distinct || node.operation == O::key_of;
}

// With a list of its own, since definitions may use each other in circles, and further than a stack would hold.
class Collector {
 public:
  Collector(const Schema& schema, std::function<bool(const Field&)> stops_at)
      : schema_(schema), stops_at_(std::move(stops_at)) {}

  void add(const Expression* expression) {
    if (expression != nullptr && seen_.insert(expression).second) pending_.push_back(expression);
  }

  Reads finish() {
    while (!pending_.empty()) {
      const Expression& node = *pending_.back();
      pending_.pop_back();
      visit(node);
    }
    return std::move(reads_);
  }

 private:
  void visit(const Expression& node) {
    for (const Expression* operand : node.operands) {
      add(operand);
      if (reads_whole_operands(node)) add_whole(*operand->type);
    }
    for (const Expression* part : node.function != nullptr ? node.function->parts() : std::vector<const Expression*>())
      add(part);
    if (node.operation == O::record) reads_.made.insert(node.type->shape);
    if (node.operation == O::field) add_field(*node.field);
    if (node.operation == O::default_of && node.field->owner == schema_.params) reads_.params.insert(node.field);
    for (const Field* step : node.path) add_field(*step);
    if (node.table == nullptr) return;
    reads_.tables.insert(node.table);
    if (node.operation != O::lookup) return;
    for (const Field* key : node.table->key) add_field(*key);
  }

  void add_field(const Field& field) {
    if (!field.owner->is_anonymous) reads_.fields.insert(&field);
    add(field.start.root);
    if (!stops_at_ || !stops_at_(field)) add(field.value.root);
  }

  void add_whole(const Type& whole) {
    for_each_part(&whole, [&](const Type& type) {
      if (!type.has_fields()) return;
      for (const Field* field : type.shape->all_fields()) {
        const Table* table = type.shape->table;
        const bool is_written = table == nullptr ? !field->is_computed()
                                                 : field == type.target || std::ranges::count(table->key, field) > 0;
        if (!is_written || !whole_fields_.insert(field).second) continue;
        add_field(*field);
        add_whole(*field->type);
      }
    });
  }

  const Schema& schema_;
  std::function<bool(const Field&)> stops_at_;
  Reads reads_;
  std::unordered_set<const Expression*> seen_;
  std::unordered_set<const Field*> whole_fields_;
  std::vector<const Expression*> pending_;
};

}  // namespace

Reads reads_of(const Expression& expression, const Schema& schema, const std::function<bool(const Field&)>& stops_at) {
  Collector collector(schema, stops_at);
  collector.add(&expression);
  return collector.finish();
}

Reads reads_of(const Rule& rule, const Schema& schema) {
  Collector collector(schema, {});
  for (const Expression* loop : rule.sweep.loops) collector.add(loop);
  collector.add(rule.sweep.when);
  collector.add(rule.require);
  Reads reads = collector.finish();
  if (rule.sweep.subject == nullptr) return reads;
  for (const Table& table : schema.tables) {
    const auto leads_to_subject = [&](const Field* field) { return holds_shape(*field, *rule.sweep.shape()); };
    if (&table == rule.sweep.table() || std::ranges::any_of(table.shape->all_fields(), leads_to_subject))
      reads.tables.insert(&table);
  }
  return reads;
}

}  // namespace tabard
