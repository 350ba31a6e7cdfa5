#include "tune/live_values.h"

#include <algorithm>
#include <ranges>

#include "database/compare.h"
#include "evaluate/computed_fields.h"

namespace tabard {
namespace {

using Kind = ReadGraph::Kind;

bool is_unchanged(const Value& a, const Value& b) { return a.is_known() ? is_identical(a, b) : a.kind == b.kind; }

}  // namespace

LiveValues::LiveValues(Database& database, SharedWork& shared, Motion motion, FindingsSink sink)
    : Watcher(std::move(motion)),
      database_(database),
      sink_(std::move(sink)),
      graph_(database),
      computer_(database, shared, circle_findings_, this),
      evaluator_(shared, this) {
  evaluator_.set_field_solver([this](Record& record, const Field& field) {
    computer_.compute_all(record, field);
    return true;
  });
  for (const Circle& circle : database.schema.circles) {
    if (!moves(*circle.fields[0])) continue;
    const Id id = graph_.add({.kind = Kind::circle, .number = static_cast<std::uint32_t>(circles_.size())});
    circles_.push_back({id, &circle});
    for (const Field* field : circle.fields) {
      if (field->is_circular()) circle_of_[field] = id;
    }
  }
}

LiveValues::~LiveValues() {
  for (const OldValue& old : std::views::reverse(history_)) *old.cell = old.value;
}

void LiveValues::drop_focus() {
  ++focus_;
  focused_.clear();
}

void LiveValues::add_to_focus(const Cells& cells) {
  focused_.push_back(&cells);
  std::vector<Id> pending;
  const auto suspect = [&](Id id) {
    if (std::exchange(graph_[id].suspect_in, focus_) != focus_) pending.push_back(id);
    return true;
  };
  std::ranges::for_each(cells.nodes, suspect);
  while (!pending.empty()) {
    const ReadGraph::Node& node = graph_[pending.back()];
    pending.pop_back();
    graph_.for_readers(node.other_readers, suspect);
    if (const Id column = node.field != nullptr ? graph_.find_column(*node.field) : ReadGraph::none;
        column != ReadGraph::none)
      suspect(column);
  }
}

void LiveValues::begin(std::span<const Setting> settings, Mode mode) {
  constexpr std::size_t most_scratch_bytes = std::size_t{16} << 20;
  if (scratch_.bytes_used() > most_scratch_bytes) {
    evaluator_.forget();
    computer_.evaluator().forget();
    scratch_ = {};
  }
  ++trial_;
  mode_ = mode;
  turns = 0;
  computer_.restart(store());
  for (const Setting& setting : settings) {
    if (is_unchanged(*setting.cells->values[0], setting.value)) continue;
    if (std::ranges::count(focused_, setting.cells) == 0) add_to_focus(*setting.cells);
    for (Value* cell : setting.cells->values) {
      undo_.push_back({cell, *cell});
      cell->kind = setting.value.kind;
      cell->integer = setting.value.integer;
    }
    changed_cells_.insert(changed_cells_.end(), setting.cells->nodes.begin(), setting.cells->nodes.end());
    steps += setting.cells->values.size();
  }
}

void LiveValues::undo() {
  for (const OldValue& old : std::views::reverse(undo_)) *old.cell = old.value;
  undo_.clear();
  changed_cells_.clear();
  done_.clear();
  reached_shared_.clear();
  traced_.clear();
  if (!traces_.empty()) traces_ = {};
}

void LiveValues::keep() {
  // What it was made of has changed, and nobody has asked for it since.
  for (const Id id : reached_shared_) graph_[id].is_unsettled = true;
  for (const Id id : done_) {
    ReadGraph::Node& node = graph_[id];
    node.is_unsettled = false;
    if (node.kind == Kind::shared) shared_[node.number].kept = std::move(shared_[node.number].tried);
    graph_.set_sources(id, sources_of(id));
  }
  history_.insert(history_.end(), undo_.begin(), undo_.end());
  undo_.clear();
  undo();
  drop_focus();
}

void LiveValues::open(Id id) { open_.push_back({id, std::exchange(frame, ++frames_), reading_.size()}); }

void LiveValues::abandon() {
  reading_.resize(open_.back().first_read);
  frame = open_.back().outer;
  open_.pop_back();
}

// A rule that compares each record with every other would otherwise need a link for each pair.
void LiveValues::thin_out(Id reader, std::size_t first_read) {
  constexpr std::size_t most_cells = 256;
  const ReadGraph::Node& node = graph_[reader];
  const std::span<Id> reads = std::span(reading_).subspan(first_read);
  const auto is_own = [&](Id id) {
    return node.record != nullptr && graph_[id].record != nullptr &&
           root_of(*graph_[id].record) == root_of(*node.record);
  };
  if (node.is_minor) {
    reading_.resize(reading_.size() - std::ranges::remove_if(reads, std::not_fn(is_own)).size());
  } else if (node.record != nullptr && reads.size() > most_cells) {
    for (Id& id : reads) {
      if (graph_[id].record != nullptr && !is_own(id)) id = graph_.column(*graph_[id].field);
    }
  }
}

void LiveValues::close() {
  if (mode_ != Mode::plain) {
    const Frame& last = open_.back();
    thin_out(last.id, last.first_read);
    const std::span<Id> reads = std::span(reading_).subspan(last.first_read);
    if (!std::ranges::is_sorted(reads)) std::ranges::sort(reads);
    const std::size_t first = traced_.size();
    std::ranges::unique_copy(reads, std::back_inserter(traced_));
    const bool is_new = traces_.insert_or_assign(last.id, std::pair(first, traced_.size() - first)).second;
    if (is_new && graph_[last.id].kind == Kind::check) done_.push_back(last.id);
  }
  abandon();
}

std::span<const LiveValues::Id> LiveValues::sources_of(Id id) const {
  const auto found = traces_.find(id);
  return found == traces_.end() ? graph_.sources_of(id)
                                : std::span(traced_).subspan(found->second.first, found->second.second);
}

void LiveValues::note_read(Id id) {
  if (mode_ != Mode::plain && !open_.empty() && std::exchange(graph_[id].read_in, frame) != frame)
    reading_.push_back(id);
}

void LiveValues::mark_done(Id id, bool has_changed) {
  ReadGraph::Node& node = graph_[id];
  if (std::exchange(node.done_in, trial_) != trial_) done_.push_back(id);
  if (has_changed) node.changed_in = trial_;
}

void LiveValues::make_pending(Id id) {
  ReadGraph::Node& node = graph_[id];
  Value& cell = (*node.record)[node.field->index];
  mark_done(id, false);
  node.number = static_cast<std::uint32_t>(undo_.size());
  undo_.push_back({&cell, std::exchange(cell, Value::of(ValueKind::pending))});
}

void LiveValues::read(Record& record, const Field& field) {
  if (!field.is_computed() && mode_ == Mode::plain) return;
  const Id id = field.is_circular() ? circle_of_.at(&field) : graph_.cell(record, field);
  note_read(id);
  if (graph_[id].kind == Kind::computed && is_stale(graph_[id])) make_pending(id);
}

void LiveValues::begin_cell(Record& record, const Field& field) { open(graph_.cell(record, field)); }

void LiveValues::end_cell(const Findings* findings) {
  if (findings == nullptr) return abandon();
  const Id id = open_.back().id;
  close();
  const OldValue& old = undo_[graph_[id].number];
  mark_done(id, !is_unchanged(old.value, *old.cell));
  sink_(id, *findings);
}

void LiveValues::work_out(Id id) {
  const ReadGraph::Node& node = graph_[id];
  if (node.kind == Kind::circle) return work_out_circles();
  if (is_stale(node)) make_pending(id);
  if ((*node.record)[node.field->index].is(ValueKind::pending)) computer_.compute_all(*node.record, *node.field);
}

void LiveValues::work_out(const CircleCells& circle) {
  const std::size_t first = undo_.size();
  for (const CircularCell& one : circle.cells) {
    Value& cell = (*one.record)[one.field->index];
    undo_.push_back({&cell, cell});
  }
  open(circle.id);
  computer_.work_out(*circle.circle, circle.cells);
  close();
  steps += circle.cells.size() * 50;
  const auto has_changed = [](const OldValue& old) { return !is_unchanged(old.value, *old.cell); };
  mark_done(circle.id, std::ranges::any_of(std::span(undo_).subspan(first, circle.cells.size()), has_changed));
  sink_(circle.id, std::exchange(circle_findings_, {}));
}

void LiveValues::work_out_circles() {
  for (const CircleCells& circle : circles_) {
    if (is_stale(graph_[circle.id])) work_out(circle);
  }
}

void LiveValues::work_out_all() {
  std::vector<Id> cells;
  std::set<const Value*> circular;
  for_each_computed_cell(database_, [&](Record& record, const Field& field) {
    if (!moves(field)) return;
    if (!field.is_circular()) {
      cells.push_back(graph_.cell(record, field));
    } else if (record.shape->table != nullptr || circular.insert(&record[field.index]).second) {
      circles_[graph_[circle_of_.at(&field)].number].cells.push_back({&record, &field});
    }
  });
  work_out_circles();
  for (const Id id : cells) work_out(id);
}

LiveValues::Shared& LiveValues::find_shared(std::uint32_t number, const Value& probes) {
  const auto fresh = static_cast<std::uint32_t>(shared_.size());
  const std::uint64_t hash = hash_number(number, hash_value(probes, false).value_or(0));
  const std::uint32_t found = shared_index_.find_or_add(hash, fresh, [&](std::uint32_t i) {
    return shared_[i].number == number && are_equal(shared_[i].probes, probes) == true;
  });
  if (found == fresh)
    shared_.push_back({graph_.add({.kind = Kind::shared, .number = fresh}), number, kept_store_.keep(probes)});
  note_read(shared_[found].id);
  return shared_[found];
}

const SharedWork::Answer* LiveValues::answer(std::uint32_t number, const Value& probes, const MakeAnswer& make) {
  Shared& shared = find_shared(number, probes);
  const ReadGraph::Node& node = graph_[shared.id];
  if (is_stale(node)) {
    open(shared.id);
    const std::optional<SharedWork::Answer> made = make();
    if (!made) {
      abandon();
      return nullptr;
    }
    close();
    shared.tried.answer = *made;
    shared.tried.answer.value = store().keep(made->value);
    mark_done(shared.id, node.is_unsettled || !is_unchanged(shared.kept.answer.value, made->value));
  }
  return node.done_in == trial_ ? &shared.tried.answer : &shared.kept.answer;
}

const ItemIndex* LiveValues::index(std::uint32_t number, const MakeIndex& make) {
  Shared& shared = find_shared(number, null_value);
  const ReadGraph::Node& node = graph_[shared.id];
  if (is_stale(node)) {
    open(shared.id);
    std::optional<ItemIndex> made = make();
    if (!made) {
      abandon();
      return nullptr;
    }
    close();
    // Making it may have needed it, and so have made it already.
    if (node.done_in != trial_) shared.tried.index = std::make_shared<const ItemIndex>(std::move(*made));
    mark_done(shared.id, true);
  }
  return (node.done_in == trial_ ? shared.tried : shared.kept).index.get();
}

// What has many readers comes last, since most trials that fail do so near the change. A shared result is worked out by
// its first reader, and if it is then as it was, the others are spared.
bool LiveValues::spread(const std::function<bool(Id)>& visit) {
  work_out_circles();
  near_.clear();
  far_.clear();
  const auto is_first_visit = [&](Id id) { return std::exchange(graph_[id].reached_in, trial_) != trial_; };
  const auto pass_on = [&](Id id) {
    near_.push_back(id);
    const Id column = graph_[id].field != nullptr ? graph_.find_column(*graph_[id].field) : ReadGraph::none;
    if (column != ReadGraph::none && is_first_visit(column)) far_.push_back(column);
  };
  const auto reach = [&](Id id) {
    if (!is_first_visit(id)) return true;
    const Kind kind = graph_[id].kind;
    if (kind == Kind::shared) {
      reached_shared_.push_back(id);
      far_.push_back(id);
      return true;
    }
    if (kind != Kind::check) work_out(id);
    if (graph_[id].changed_in == trial_) pass_on(id);
    return visit(id);
  };
  for (const Id id : changed_cells_) {
    if (is_first_visit(id)) pass_on(id);
  }
  for (std::size_t next_near = 0, next_far = 0; next_near < near_.size() || next_far < far_.size();) {
    const ReadGraph::Node& source = graph_[next_near < near_.size() ? near_[next_near++] : far_[next_far++]];
    bool is_stopped = false;
    const auto go_on = [&](Id reader) {
      if (source.done_in == trial_ && source.changed_in != trial_) return false;
      is_stopped = !reach(reader);
      return !is_stopped;
    };
    if (graph_.for_readers(source.other_readers, go_on)) graph_.for_readers(source.checks, go_on);
    if (is_stopped) return false;
  }
  return true;
}

}  // namespace tabard
