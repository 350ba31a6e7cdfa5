#include "evaluate/head_start.h"

#include <algorithm>
#include <atomic>

#include "base/parallel.h"
#include "evaluate/computed_fields.h"
#include "schema/reads.h"

namespace tabard {
namespace {

constexpr std::size_t cells_per_task = 32;

// Each comes after those that it reads, since it reads all that they do.
std::vector<const Field*> in_order_of_need(std::vector<const Field*> fields, const Schema& schema) {
  std::vector<std::size_t> reach(schema.fields.size());
  for (const Field* field : fields) reach[field->id] = reads_of(*field->value.root, schema).fields.size();
  std::ranges::stable_sort(fields, {}, [&](const Field* field) { return reach[field->id]; });
  return fields;
}

// No cell is written while the threads run.
void try_field(const Field& field, std::span<Record* const> records, std::deque<Evaluator>& evaluators,
               FieldComputer& computer) {
  std::vector<Value> values(records.size());
  std::vector<Store> stores(evaluators.size());
  std::atomic<bool> goes_well = true;
  const std::size_t tasks = (records.size() + cells_per_task - 1) / cells_per_task;
  parallel_for(tasks, static_cast<unsigned>(evaluators.size()), [&](std::size_t task, unsigned worker) {
    const std::size_t end = std::min(records.size(), (task + 1) * cells_per_task);
    for (std::size_t i = task * cells_per_task; i < end && goes_well.load(std::memory_order_relaxed); ++i) {
      if (!(*records[i])[field.index].is(ValueKind::pending)) continue;
      Assumptions assumed;
      evaluators[worker].begin(0, nullptr);
      const Value value = evaluators[worker].evaluate_apart(field.value, &self_of(*records[i]), assumed);
      if (value.is(ValueKind::failed) || (value.is(ValueKind::null) && !field.type->optional) ||
          !assumed.fields().empty()) {
        goes_well = false;
      } else {
        values[i] = stores[worker].keep(value);
      }
    }
  });
  for (std::size_t i = 0; i < records.size() && goes_well; ++i) {
    if ((*records[i])[field.index].is(ValueKind::pending)) computer.take_if_sound(*records[i], field, values[i]);
  }
}

}  // namespace

void compute_in_parallel(const Database& database, SharedWork& shared, FieldComputer& computer, unsigned jobs) {
  std::vector<std::vector<Record*>> records(database.schema.fields.size());
  for_each_computed_cell(database, [&](Record& record, const Field& field) {
    if (!field.is_circular() && !field.value.root->rests_on_circle) records[field.id].push_back(&record);
  });
  if (std::ranges::none_of(records, [](const auto& some) { return some.size() > cells_per_task; })) return;
  std::vector<const Field*> fields;
  std::ranges::copy_if(database.schema.fields, std::back_inserter(fields),
                       [&](const Field* field) { return !records[field->id].empty(); });
  std::deque<Evaluator> evaluators;
  for (unsigned i = 0; i < jobs; ++i)
    evaluators.emplace_back(shared).set_field_solver([](Record& /*record*/, const Field& /*field*/) { return false; });
  for (const Field* field : in_order_of_need(std::move(fields), database.schema))
    try_field(*field, records[field->id], evaluators, computer);
}

}  // namespace tabard
