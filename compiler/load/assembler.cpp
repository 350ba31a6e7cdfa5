#include "load/assembler.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "database/value_text.h"
#include "load/completer.h"
#include "load/scalar.h"

namespace tabard {

Assembler::Assembler(const Table& table, Database& database, const SourceSet& sources, RecordReader& reader,
                     Findings& findings, Findings& late_findings)
    : table_(table),
      database_(database),
      content_(database[table]),
      sources_(sources),
      arena_(reader.arena()),
      merger_(&table, reader, late_findings),
      assigner_(database, reader, merger_, findings),
      misses_(sources),
      findings_(findings),
      late_findings_(late_findings) {
  std::vector<bool> any_case;
  any_case.reserve(table.key.size());
  for (const Field* field : table.key)
    any_case.push_back(table.ignore_case.keys || (field->type->is(TypeKind::reference) && ignores_case(*field->type)));
  content_.index.keys = KeyIndex(any_case);
  names_.keys = KeyIndex({table.ignore_case.keys});
}

void Assembler::reserve(std::size_t statements) {
  entries_.reserve(statements);
  if (table_.key.empty()) return;
  content_.index.keys.reserve(statements);
  entry_of_key_.reserve(statements);
}

void Assembler::prefetch_for(std::span<const Statement> statements) const {
  const Field* key = table_.single_key();
  if (key == nullptr || table_.ignore_case.keys) return;
  for (const Statement& statement : statements) {
    if (statement.record == nullptr) continue;
    prefetch(statement.record);
    prefetch(&(*statement.record)[key->index]);
  }
  for (const Statement& statement : statements) {
    if (statement.record != nullptr && (*statement.record)[key->index].is(ValueKind::text))
      prefetch((*statement.record)[key->index].text);
  }
  for (const Statement& statement : statements) {
    if (statement.record != nullptr) content_.index.keys.prefetch_for({&(*statement.record)[key->index], 1});
  }
}

void Assembler::add(const Contribution& contribution) {
  if (contribution.is_incomplete) {
    note_loss(contribution.layer);
    if (contribution.lost.empty()) content_.losses.add_anything();
    lose_text(contribution.path_in_layer);
    for (const std::string_view text : contribution.lost) content_.losses.add_lasting_text(text);
  }
  for (const std::vector<Statement>& piece : contribution.statements) {
    prefetch_for(piece);
    for (const Statement& statement : piece) {
      if (keyless_ != Position::none)
        close_keyless(statement.record != nullptr ? statement.record->position : statement.directives->unread);
      add(statement, contribution.layer);
    }
  }
  if (keyless_ != Position::none) close_keyless(Position::none);
}

void Assembler::add(const Statement& statement, std::size_t layer) {
  const Directives* directives = statement.directives;
  if (statement.record == nullptr) {
    keyless_ = directives->unread;
    return note_loss(layer);
  }
  if (directives != nullptr && !directives->deletes.is(ValueKind::absent)) return remove(directives->deletes);
  const bool is_span = directives != nullptr &&
                       !(directives->span_first.is(ValueKind::absent) && directives->span_last.is(ValueKind::absent));
  if (is_span) return add_span(statement, layer);
  place(*statement.record, directives, layer);
}

void Assembler::add_span(const Statement& statement, std::size_t layer) {
  const Value& first = statement.directives->span_first;
  const Value& last = statement.directives->span_last;
  const auto fail = [&](const BuiltIn& kind, Range position, std::string message) {
    attribute(report(findings_, kind, position, std::move(message)), *statement.record);
    content_.losses.add_anything();
  };
  if (first.is(ValueKind::absent) || last.is(ValueKind::absent)) {
    const Path& missing = first.is(ValueKind::absent) ? *table_.span_first : *table_.span_last;
    return fail(built_in::missing_field, statement.record->position,
                fmt::format("this span has no {}", quote(missing.text)));
  }
  if (!first.is_known() || !last.is_known()) {
    content_.losses.add_anything();
    return note_loss(layer);
  }
  if (last.integer < first.integer) {
    return fail(built_in::out_of_range, last.range(),
                fmt::format("this span ends at {}, before its start at {}", last.integer, first.integer));
  }
  const std::int64_t width = checked_subtract(last.integer, first.integer).value_or(INT64_MAX);
  if (width >= limits::span_records - spanned_) {
    return fail(
        built_in::out_of_range, last.range(),
        "this span takes the table past the limit of " + counted(limits::span_records, "record") + " from spans");
  }
  spanned_ += width + 1;
  for (std::int64_t i = 0; i <= width; ++i) {
    Record* record = i == width ? statement.record : copy_record(*statement.record, arena_);
    Value& key = (*record)[table_.key[0]->index];
    key = first;
    key.integer += i;
    place(*record, statement.directives, layer);
  }
}

bool Assembler::take_key(Record& record) {
  key_.clear();
  for (const Field* field : table_.key) {
    Value& cell = record[field->index];
    if (const Value fallback =
            cell.is(ValueKind::absent) ? default_for(*field, table_.missing_is_zero, database_, arena_) : Value();
        fallback.is_known()) {
      cell = fallback.at(cell.range());
    }
    key_.push_back(cell);
  }
  return std::ranges::all_of(key_, &Value::is_known);
}

std::uint32_t Assembler::find(std::string_view key) {
  const std::vector<Value> parts = read_key(key, table_, arena_);
  const std::uint32_t number = parts.empty() ? KeyIndex::none : content_.index.keys.find(parts);
  return number == KeyIndex::none || entries_[entry_of_key_[number]].record == nullptr ? none : entry_of_key_[number];
}

std::uint32_t Assembler::find_parent(const Value& name) {
  if (!name.is_present()) return none;
  if (!table_.parent_name) return find(name.view());
  const std::uint32_t number = names_.keys.find({&name, 1});
  if (number == KeyIndex::none) return none;
  const std::uint32_t entry = entry_of_name_[number].first;
  return entries_[entry].record != nullptr ? entry : none;
}

Lack Assembler::report_missing(const Value& key, std::string_view written, const Record* record,
                               const RecordIndex& known, std::string message) {
  const Elsewhere where = database_.look_elsewhere(table_, written);
  Finding* finding = where == Elsewhere::nowhere
                         ? &report(findings_, built_in::unknown_reference, key.range(), std::move(message))
                         : misses_.let_pass(findings_, table_, std::string(written), key.range(), where);
  if (finding != nullptr) {
    finding->table = table_.name;
    if (record != nullptr) attribute(*finding, *record);
    misses_.suggest_later(findings_, known, key);
  }
  return where == Elsewhere::open || where == Elsewhere::external ? Lack::outside_record : Lack::lost_record;
}

void Assembler::remove(const Value& key) {
  if (!key.is_present()) return;
  const std::uint32_t entry = find(key.view());
  if (entry == none) {
    report_missing(key, key.view(), nullptr, content_.index,
                   fmt::format("{} has no {} to delete", quote(table_.name), quote(key.view())));
    return;
  }
  entries_[entry].record = nullptr;
}

void Assembler::place(Record& record, const Directives* directives, std::size_t layer) {
  static const Directives no_directives{};
  const Directives& given = directives != nullptr ? *directives : no_directives;
  const bool merges = given.merge_if.is_present();
  const Entry entry{&record, given.parents.is_present() ? &given.parents : nullptr, static_cast<std::uint32_t>(layer)};
  if (!given.name.is_present()) {
    place_by_key(entry, merges);
    return;
  }
  // Where the table says what is abstract, a record that is not must have its key.
  const auto is_left_out = [&](const Field* part) {
    return record[part->index].is(ValueKind::absent) && !record[part->index].has(Value::misspelt);
  };
  const bool lacks_key = !table_.key.empty() && std::ranges::all_of(table_.key, is_left_out);
  if (lacks_key && (record.is_abstract || !table_.abstract)) return place_mere_parent(entry, given.name, merges);
  give_name(place_by_key(entry, merges), given.name, layer);
}

void Assembler::place_mere_parent(const Entry& entry, const Value& name, bool merges) {
  entry.record->is_abstract = true;
  content_.parent_names.emplace(entry.record, name.view());
  const std::uint32_t earlier = find_parent(name);
  if (earlier != none && content_.parent_names.contains(entries_[earlier].record) && restate(earlier, entry, merges))
    return;
  entries_.push_back(entry);
  give_name(static_cast<std::uint32_t>(entries_.size() - 1), name, entry.layer);
}

void Assembler::give_name(std::uint32_t entry, const Value& name, std::size_t layer) {
  const std::uint32_t number = names_.keys.add({&name, 1});
  if (number == entry_of_name_.size()) {
    entry_of_name_.emplace_back(entry, layer);
    names_.records.push_back(entries_[entry].record);
    return;
  }
  const auto [old, old_layer] = entry_of_name_[number];
  if (old == entry || old_layer != layer || entries_[old].record == nullptr ||
      table_.duplicates != Table::Duplicates::error) {
    entry_of_name_[number] = {entry, layer};
    return;
  }
  Finding& finding = report(findings_, built_in::duplicate_key, name.range(),
                            fmt::format("{} already has a parent named {}", quote(table_.name), quote(name.view())));
  attribute(finding, *entries_[entry].record)
      .with_note(entries_[old].record->position, "first defined here")
      .with_help("give one of them another name, or delete one");
}

std::uint32_t Assembler::place_by_key(const Entry& entry, bool merges) {
  Record& record = *entry.record;
  const auto next = static_cast<std::uint32_t>(entries_.size());
  if (!table_.key.empty() && !take_key(record)) {
    lose_key(record);
    // It may have been meant as a patch of anything.
    if (merges || (!entries_.empty() && entries_[0].layer < entry.layer)) record.lack = Lack::lost_record;
  } else if (!table_.key.empty()) {
    const std::uint32_t number = content_.index.keys.add(key_);
    if (number == entry_of_key_.size()) entry_of_key_.push_back(next);
    const std::uint32_t earlier = entry_of_key_[number];
    if (earlier != next && entries_[earlier].record != nullptr) {
      if (!restate(earlier, entry, merges)) report_duplicate(*entries_[earlier].record, record);
      return earlier;
    }

    entry_of_key_[number] = next;
    const bool may_patch_lost = lossy_layer_ && *lossy_layer_ < entry.layer && table_.patch == Table::Patch::merge;
    if (may_patch_lost && content_.losses.may_hold(key_text(key_, table_))) record.lack = Lack::lost_record;
  }
  entries_.push_back(entry);
  if (!merges || !std::ranges::all_of(key_, &Value::is_known)) return next;
  record.lack =
      report_missing(key_[0], key_text(key_, table_), &record, content_.index,
                     fmt::format("{} has no earlier {} to merge into", quote(table_.name), record_name(record)));
  return next;
}

bool Assembler::restate(std::uint32_t earlier, const Entry& entry, bool merges) {
  Entry& old = entries_[earlier];
  const bool is_same_layer = old.layer == entry.layer;
  const std::span<const Value> parents = entry.parents != nullptr ? entry.parents->items() : std::span<Value>();
  const auto itself = std::ranges::find(parents, earlier, [&](const Value& name) { return find_parent(name); });
  if (itself != parents.end()) {
    // Naming itself means its earlier definition, which stays as a parent that nothing else can name.
    Entry hidden =
        std::exchange(old, {entry.record, entry.parents, entry.layer, static_cast<std::uint32_t>(entries_.size()),
                            static_cast<std::uint32_t>(itself - parents.begin())});
    hidden.is_hidden = hidden.record->is_abstract = true;
    entries_.push_back(hidden);
  } else if (merges ||
             (is_same_layer ? table_.duplicates == Table::Duplicates::merge : table_.patch == Table::Patch::merge)) {
    merger_.apply_patch(*old.record, *entry.record);
    if (entry.parents != nullptr) old = {old.record, entry.parents};
    old.layer = entry.layer;
  } else if (!is_same_layer || table_.duplicates == Table::Duplicates::last) {
    old = entry;
  } else {
    return false;
  }
  return true;
}

void Assembler::report_duplicate(const Record& old, const Record& record) {
  // The records of two spans that overlap are one mistake.
  if (table_.span_first && std::exchange(last_overlap_, record.position) == record.position.begin) return;
  const Field& field = *table_.key[0];
  // The first of several fields may come from a header that all of a file's records share.
  const auto place_of = [&](const Value& key, const Record& holder) {
    const bool is_above = table_.key.size() > 1 && key.position < holder.position;
    return is_above ? Range(holder.position) : first_known(key.range(), holder.position);
  };
  Finding& finding = report(findings_, built_in::duplicate_key, place_of(key_[0], record),
                            fmt::format("{} already has {}", quote(table_.name), record_name(record)));
  attribute(finding, record, field.name)
      .with_note(place_of(old[field.index], old), "first defined here")
      .with_help("give one of them another key, or delete one");
}

void Assembler::finish(std::span<const Assignment> assignments, bool lists_unresolved, unsigned jobs) {
  inherit_and_assign(assignments, jobs);
  content_.index.records.reserve(entry_of_key_.size());
  content_.records.reserve(entries_.size());
  for (const std::uint32_t entry : entry_of_key_) content_.index.records.push_back(entries_[entry].record);
  std::size_t comparisons_left = 2'000'000;
  misses_.suggest(findings_, built_in::unknown_reference, comparisons_left);
  if (lists_unresolved) misses_.suggest(findings_, built_in::unresolved, comparisons_left);
  for (const Entry& entry : entries_) {
    if (entries_.data() + entries_.size() - &entry > 16) prefetch((&entry)[16].record);
    if (entry.record == nullptr || entry.is_hidden) continue;
    if (entry.record->is_abstract) {
      content_.abstract_records.push_back(entry.record);
      continue;
    }
    entry.record->row = static_cast<std::uint32_t>(content_.records.size());
    content_.records.push_back(entry.record);
  }
  // This is where a large build's memory peaks.
  std::vector<Entry>().swap(entries_);
  const std::vector<Record*>& records = content_.records;
  content_.list_at_hand = make_empty_list(records.size(), arena_);
  for (std::size_t row = 0; row < records.size(); ++row) {
    if (row + 16 < records.size()) prefetch(records[row + 16]);
    append_in_room(content_.list_at_hand, Value::of_record(records[row]));
  }
  content_.list = content_.is_incomplete ? unknown_value : content_.list_at_hand;
}

}  // namespace tabard
