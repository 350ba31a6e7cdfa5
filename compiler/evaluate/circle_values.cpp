#include "evaluate/circle_values.h"

#include <algorithm>
#include <array>

#include "base/invariant.h"
#include "base/limits.h"
#include "base/text.h"
#include "database/compare.h"

namespace tabard {

using State = CircleValues::Node::State;

bool is_same(const Value& a, const Value& b) {
  return a.is_known() && b.is_known() ? are_equal(a, b) == true : a.kind == b.kind;
}

CircleValues::CircleValues(const Circle& circle, std::span<const CircularCell> cells, Evaluator& evaluator)
    : circle_(circle), evaluator_(evaluator), first_cells_(evaluator.schema().fields.size(), HashIndex::none) {
  cells_.reserve(cells.size());
  for (const CircularCell& cell : cells) {
    Id& first = first_cells_[cell.field->id];
    if (cell.field->owner->table == nullptr) {
      by_address_[&(*cell.record)[cell.field->index]] = size();
    } else {
      first = std::min(first, size());
      ensure(first + cell.record->row == size(), "a table's cells are in the order of its rows");
    }
    cells_.push_back({.is_circular = true, .record = cell.record, .field = cell.field});
  }
}

CircleValues::Id CircleValues::find(Record* record, const Field* field, const Expression* shared) {
  if (field != nullptr && first_cells_[field->id] != HashIndex::none && !record->is_abstract)
    return first_cells_[field->id] + record->row;
  const void* address = field != nullptr ? static_cast<const void*>(&(*record)[field->index]) : shared;
  const auto [found, is_new] = by_address_.try_emplace(address, size());
  if (is_new) others_.push_back({.record = record, .field = field, .shared = shared});
  return found->second;
}

Value CircleValues::compute_field(Id id) {
  const Node& node = (*this)[id];
  Assumptions assumed;
  const Value value = evaluator_.evaluate_apart(node.field->value, &self_of(*node.record), assumed);
  evaluator_.assumed().add(assumed);
  return value;
}

std::string CircleValues::name_of(Id id) const {
  const Node& node = (*this)[id];
  return node.record != nullptr ? name_in_circle(*node.record) : std::string(node.shared->written);
}

std::span<const CircleValues::Read> CircleValues::reads_of(Id id) const {
  return std::span(reads_).subspan((*this)[id].first_read, (*this)[id].end_read - (*this)[id].first_read);
}

void CircleValues::mark_indecisive(std::size_t first, std::size_t end) {
  for (std::size_t i = first; i < end; ++i) reading_[i].is_decisive = false;
}

Value CircleValues::read_field(Record& record, const Expression& field) {
  const Id id = find(&record, field.field, nullptr);
  return read(id, field, [this, id] { return compute_field(id); });
}

void CircleValues::prefetch_behind(std::span<const Value> records) const {
  constexpr std::size_t most_fields = 8;
  constexpr std::size_t most_items = 3;
  std::array<const Value*, 16> lists{};
  std::array<const Record*, lists.size() * most_items> targets{};
  std::size_t list_count = 0;
  std::size_t target_count = 0;
  for (const Value& holder : records.first(std::min(records.size(), lists.size()))) prefetch(holder.record);
  for (const Value& holder : records.first(std::min(records.size(), lists.size()))) {
    for (std::size_t i = 0; i < std::min(holder.record->shape->fields.size(), most_fields); ++i) {
      const Value& cell = (*holder.record)[i];
      if (!cell.is(ValueKind::list) || list_count == lists.size()) continue;
      prefetch(cell.list);
      lists[list_count++] = &cell;
    }
  }
  for (const Value* list : std::span(lists).first(list_count)) {
    for (const Value& item : list->items().first(std::min<std::size_t>(list->list->size, most_items))) {
      if (!item.is(ValueKind::record)) break;
      prefetch(item.record);
      targets[target_count++] = item.record;
    }
  }
  for (const Record* target : std::span(targets).first(target_count)) {
    for (const Field* field : circle_.fields) {
      const Id first = first_cells_[field->id];
      if (field->owner == target->shape && first != HashIndex::none) prefetch(&cells_[first + target->row]);
    }
  }
}

Value CircleValues::read_shared(const Expression& once, const Compute& compute) {
  return read(find(nullptr, nullptr, &once), once, compute);
}

Value CircleValues::read(Id id, const Expression& at, const Compute& compute) {
  Node& node = (*this)[id];
  if (!node.is_circular && node.state != State::fresh) {
    if (node.state == State::working)
      return evaluator_.fail(at, quote(on_one_line(at.written)) + " is computed from itself");
    if (depth_ >= limits::call_depth)
      return evaluator_.fail(at, "fields that read a `circular` one are past the depth limit of 1,000 levels");
    node.state = State::working;
    Assumptions outer = std::exchange(evaluator_.assumed(), {});
    const Value value = work_out(id, compute);
    node.assumed = std::exchange(evaluator_.assumed(), std::move(outer));
    node.state = value.is(ValueKind::failed) ? State::stale : State::fresh;
    if (value.is(ValueKind::failed)) return value;
    if (!is_same(value, node.value)) {
      node.previous = std::exchange(node.value, store_.keep(value));
      node.seen_from = round_;
      ++node.changes;
    }
  }
  reading_.push_back({.source = id, .is_decisive = true});
  evaluator_.assumed().add(node.assumed);
  return blamed(trial_ != 0 && node.held_back_by == trial_ ? node.previous : node.value, at);
}

// What functions remember from before was not read by this one, so it does not count here.
Value CircleValues::attempt(const Compute& compute, std::uint32_t trial) {
  const std::uint32_t outer_trial = std::exchange(trial_, trial);
  const std::uint64_t outer_epoch = evaluator_.begin_epoch();
  ++depth_;
  const Value value = compute();
  --depth_;
  evaluator_.resume_epoch(outer_epoch);
  trial_ = outer_trial;
  return value;
}

Value CircleValues::work_out(Id id, const Compute& compute) {
  const std::size_t first = reading_.size();
  const Value value = attempt(compute, 0);
  Node& node = (*this)[id];
  node.first_read = static_cast<std::uint32_t>(reads_.size());
  for (const Read& read : std::span(reading_).subspan(first)) {
    std::uint32_t& latest = (*this)[read.source].latest_reader;
    if (latest != HashIndex::none && latest >= node.first_read) {
      reads_[latest].is_decisive = reads_[latest].is_decisive || read.is_decisive;
      continue;
    }
    reads_.push_back({read.source, id, latest, read.is_decisive});
    latest = static_cast<std::uint32_t>(reads_.size() - 1);
  }
  node.end_read = static_cast<std::uint32_t>(reads_.size());
  reading_.resize(first);
  if (!value.is(ValueKind::failed) && !is_same(value, node.value))
    log_.add({id, round_, node.is_circular, node.changes > 0}, find_causes(id, value, compute));
  node.worked_out_in = round_;
  return value;
}

Value CircleValues::work_out_cell(Id id, Assumptions& assumed) {
  (*this)[id].state = State::fresh;
  evaluator_.begin(0, nullptr);
  const Value value = work_out(id, [this, id] { return compute_field(id); });
  assumed = evaluator_.assumed();
  return value;
}

// Holds back as many suspects as it can without changing the result.
void CircleValues::narrow(std::span<const Id> suspects, const Value& result, const Compute& compute, int& trials_left) {
  for (const std::span<const Id> half : {suspects.first(suspects.size() / 2), suspects.subspan(suspects.size() / 2)}) {
    if (--trials_left < 0) return;
    for (const Id id : half) (*this)[id].held_back_by = trials_;
    const std::size_t reads = reading_.size();
    const bool is_needed = !is_same(attempt(compute, trials_), result);
    reading_.resize(reads);
    if (!is_needed) continue;
    for (const Id id : half) (*this)[id].held_back_by = 0;
    if (half.size() > 1) narrow(half, result, compute, trials_left);
  }
}

// All that it read anew may be to blame. Where a loop feeds half a game's recipes, that would make them all part of the
// loop, so for a value that keeps changing, trials find those that matter.
std::vector<CircleValues::Id> CircleValues::find_causes(Id id, const Value& result, const Compute& compute) {
  std::vector<Id> causes;
  if (!result.is_known()) return causes;
  for (const Read& read : reads_of(id)) {
    if ((*this)[read.source].seen_from > (*this)[id].worked_out_in) causes.push_back(read.source);
  }
  if (causes.size() < 2 || (*this)[id].changes < 3 || is_searching_) return causes;

  // Of two that would each do, the choice must not go by the order of records.
  std::vector<std::tuple<std::string, std::uint32_t, Id>> named;
  named.reserve(causes.size());
  for (const Id cause : causes)
    named.emplace_back(name_of(cause), (*this)[cause].field != nullptr ? (*this)[cause].field->id : 0, cause);
  std::ranges::sort(named);
  for (std::size_t i = 0; i < named.size(); ++i) causes[i] = std::get<2>(named[i]);

  const Assumptions assumed = evaluator_.assumed();
  int trials_left = 40;
  ++trials_;
  is_searching_ = true;
  narrow(causes, result, compute, trials_left);
  is_searching_ = false;
  evaluator_.assumed() = assumed;
  std::erase_if(causes, [&](Id cause) { return (*this)[cause].held_back_by == trials_; });
  return causes;
}

void CircleValues::set(Id id, const Value& value, std::vector<Id>& stale) {
  Node& node = (*this)[id];
  node.previous = std::exchange(node.value, value);
  node.seen_from = round_ + 1;
  ++node.changes;
  tell_readers(id, stale);
}

void CircleValues::tell_readers(Id id, std::vector<Id>& stale) {
  std::vector<Id> forgotten;
  for (Id source = id;; forgotten.pop_back()) {
    for (std::uint32_t at = std::exchange((*this)[source].latest_reader, HashIndex::none); at != HashIndex::none;
         at = reads_[at].earlier) {
      Node& reader = (*this)[reads_[at].reader];
      if (reader.state != State::fresh || at < reader.first_read) continue;
      reader.state = State::stale;
      (reader.is_circular ? stale : forgotten).push_back(reads_[at].reader);
    }
    if (forgotten.empty()) return;
    source = forgotten.back();
  }
}

}  // namespace tabard
