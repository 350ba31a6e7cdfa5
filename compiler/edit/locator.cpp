#include "edit/locator.h"

#include <algorithm>

#include "base/text.h"

namespace tabard {
namespace {

using Entry = Outline::Entry;

bool is_plain(const Path& path) {
  return !path.steps.empty() &&
         std::ranges::all_of(path.steps, [](const Step& step) { return !step.is_glob && step.selectors.empty(); });
}

bool is_empty(const Node& node) { return node.kind == NodeKind::null || (!node.is_container() && node.text.empty()); }

// `stats.speed` and `stats/speed` both head the column of a nested value.
bool heads_column(std::string_view header, std::span<const Step> steps) {
  if (steps.size() == 1) return steps[0].matches(header, NameMatch::header);
  const std::string path = replace_all(header, ".", "/");
  return std::ranges::equal(split(path, "/"), steps, [](std::string_view name, const Step& step) {
    return step.matches(trim(name), NameMatch::header);
  });
}

}  // namespace

Locator::Locator(const SourceFile& file, const SourceFile& copy, const FileOrder& order, const Outline& outline,
                 const ReadFile& statements)
    : file_(file), copy_(copy), order_(order), outline_(outline) {
  for_each_statement(statements, [&](const Record& record) {
    records_.push_back(&record);
    record_places_.emplace(record.shape->table, record.position, record.is_named);
    if (file.format->is_sheet()) row_starts_.push_back(record.position);
  });
  std::ranges::sort(row_starts_);
}

Result<const Entry*> Locator::choose(const Entries& entries, const Table& table) const {
  const auto own = std::ranges::find_if(entries, [&](const Entry* entry) {
    return !file_.format->is_sheet() || order_.readings[entry->view].table == &table;
  });
  if (own == entries.end()) return Failure{"the value is not written in one plain piece"};
  if (std::ranges::count(entries, (*own)->view, &Entry::view) > 1) return Failure{shared_value};
  return *own;
}

Locator::Entries Locator::leaves_at(Position position) const {
  Entries entries = outline_.at(position);
  std::erase_if(entries,
                [&](const Entry* entry) { return entry->node->is_container() || entry->node->position != position; });
  return entries;
}

Locator::Entries Locator::containers_like(const Node& node) const {
  Entries entries = outline_.at(node.position);
  std::erase_if(entries, [&](const Entry* entry) {
    // A document starts where its first section does, but has no length.
    return entry->node->kind != node.kind || entry->node->position != node.position.begin ||
           entry->node->position.length != node.position.length;
  });
  return entries;
}

// The row that holds a position, in every view that has it.
Locator::Entries Locator::rows_at(Position position) const {
  const auto next = std::ranges::upper_bound(row_starts_, position);
  return next == row_starts_.begin() ? Entries() : outline_.at(*(next - 1));
}

// An alias repeats a container, and a merge key its entries, names and all.
bool Locator::is_shared(const Node& container) const {
  if (file_.format->layout != Format::Layout::tree) return false;
  if (containers_like(container).size() > 1) return true;
  for (const Node& child : container) {
    if (child.start() < container.position || child.name_position == Position::none) continue;
    const auto is_same_entry = [&](const Entry* entry) {
      return entry->node->name_position == child.name_position.begin;
    };
    if (std::ranges::count_if(outline_.at(child.name_position), is_same_entry) > 1) return true;
  }
  return false;
}

Result<const Entry*> Locator::find_container(const Change& change) const {
  const auto is_named = [](const Entry* entry) { return entry->node->name_position != Position::none; };
  const Record& record = *change.edit->record;
  // A sheet's nested record is only some columns of a row.
  const bool is_nested = &record != change.root && !file_.format->is_sheet();
  const Position anchor = in_copy(change.anchor);

  Entries found;
  for (const Entry* entry : file_.format->is_sheet() ? rows_at(anchor) : outline_.at(anchor)) {
    const auto is_it = [&] {
      if (entry->node->kind == NodeKind::scalar || entry->node->kind == NodeKind::null) return false;
      if (is_nested) return entry->node->start() == anchor && is_named(entry) == record.is_named;
      return record_places_.contains({&change.table(), entry->node->start(), is_named(entry)});
    };
    while (entry != nullptr && !is_it()) entry = is_nested ? nullptr : entry->parent;
    if (entry != nullptr && std::ranges::count(found, entry) == 0) found.push_back(entry);
  }
  if (found.empty()) return Failure{"the record is not written in a form that a value can be added to"};
  return choose(found, change.table());
}

const Entry* Locator::find_model(const Field* field, Position near) {
  const auto [places, is_new] = models_.try_emplace(field);
  if (is_new) {
    for (const Record* record : records_) {
      for_each_stated_value(*record, [&, &found = places->second](const Value& value, const Field& holder) {
        if (field != nullptr ? &holder == field : value.is(ValueKind::boolean)) found.push_back(value.position);
      });
    }
    std::ranges::sort(places->second);
  }
  if (places->second.empty()) return nullptr;
  const auto next = std::ranges::upper_bound(places->second, near);
  const Entries entries = leaves_at(next == places->second.begin() ? *next : *(next - 1));
  return entries.empty() ? nullptr : entries[0];
}

const Entry* Locator::any_boolean_near(Position position) { return find_model(nullptr, position); }

Result<EditTarget> Locator::locate_value(const Change& change) const {
  const Entries entries = leaves_at(in_copy(change.anchor));
  const Result<const Entry*> entry = choose(entries, change.table());
  if (!entry) return entry.failure();
  const Node& node = *(*entry)->node;
  if (Value().at(node.position).length != change.old.length) return Failure{"the value is a part of a longer text"};

  EditTarget target{
      {&outline_.requests()[(*entry)->view], &node, (*entry)->parent != nullptr ? (*entry)->parent->node : nullptr}};
  for (const Entry* twin : entries) target.twins.push_back(twin->node);
  if (change.old.is_present() && !change.old.has(Value::defaulted)) target.model = *entry;
  return target;
}

std::optional<EditTarget> Locator::follow(const Entry& record, std::span<const Step> steps, NameMatch match) const {
  Spot spot{&outline_.requests()[0], record.node, record.parent != nullptr ? record.parent->node : nullptr};
  for (; !steps.empty(); steps = steps.subspan(1)) {
    if (spot.node->kind != NodeKind::map && spot.node->kind != NodeKind::element) return std::nullopt;
    const Node* child = spot.node->first_child;
    while (child != nullptr && !steps[0].matches(child->name, match)) child = child->next;
    if (child == nullptr) break;
    spot = {spot.request, child, spot.node};
  }
  if (steps.empty() && !is_empty(*spot.node)) return std::nullopt;
  EditTarget target{spot, {spot.node}};
  for (const Step& step : steps) target.names.push_back(step.name);
  return target;
}

std::optional<EditTarget> Locator::follow_in_row(const Entry& row, const Change& change, const Path& path) const {
  std::vector<Step> steps;
  for (const Field* holder : change.holders) {
    if (holder->is_variant()) continue;
    const auto plain = std::ranges::find_if(holder->from, is_plain);
    const bool is_whole_row = std::ranges::any_of(holder->from, [](const Path& one) { return one.steps.empty(); });
    if (holder->type->is_collection() || (plain == holder->from.end() && !is_whole_row)) return std::nullopt;
    if (plain != holder->from.end()) steps.insert(steps.end(), plain->steps.begin(), plain->steps.end());
  }
  steps.insert(steps.end(), path.steps.begin(), path.steps.end());

  const Entries rows = containers_like(*row.node);
  EditTarget target{{&outline_.requests()[row.view], row.node}};
  for (const Node& cell : *row.node) {
    const bool is_it = row.node->kind == NodeKind::list ? steps.size() == 1 && steps[0].position == cell.column - 1U
                                                        : heads_column(cell.name, steps);
    if (!is_it) continue;
    if (!is_empty(cell)) return std::nullopt;
    target.spot = {target.spot.request, &cell, row.node};
    for (const Entry* twin : rows) {
      for (const Node& other : *twin->node) {
        if (other.column == cell.column) target.twins.push_back(&other);
      }
    }
    return target;
  }

  if (row.node->kind == NodeKind::list) return std::nullopt;
  for (const Entry* twin : rows) target.twins.push_back(twin->node);
  target.names = {join(names_of(steps), ".")};
  return target;
}

Result<std::vector<EditTarget>> Locator::locate(const Change& change) {
  const Field& field = *change.edit->field;
  const Value& old = change.old;
  const Entry* model = find_model(&field, in_copy(change.anchor));
  // An empty cell has no place that tells it from the others of its row.
  if (old.position != Position::none && (!file_.format->is_sheet() || old.length > 0)) {
    Result<EditTarget> target = locate_value(change);
    if (!target) return target.failure();
    if (target->model == nullptr) target->model = model;
    return std::vector{std::move(*target)};
  }

  const Result<const Entry*> record = find_container(change);
  if (!record) return record.failure();
  const NameMatch match = change.table().ignore_case.names ? NameMatch::any_case : NameMatch::exact;
  std::vector<EditTarget> targets;
  for (const Path& path : field.from) {
    if (!is_plain(path)) continue;
    std::optional<EditTarget> target =
        file_.format->is_sheet() ? follow_in_row(**record, change, path) : follow(**record, path.steps, match);
    if (!target) continue;
    if (is_shared(target->names.empty() ? *target->spot.parent : *target->spot.node)) return Failure{shared_value};
    target->model = model;
    const bool is_usual =
        target->names.empty() || (model != nullptr && path.steps.back().matches(model->node->name, match));
    targets.insert(is_usual ? targets.begin() : targets.end(), std::move(*target));
  }
  if (targets.empty())
    return Failure{quote(field.name) + " is not written in this record, and its path does not say where it would go"};
  return targets;
}

}  // namespace tabard
