#include "load/assembler.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "database/value_text.h"
#include "load/completer.h"
#include "load/merge.h"
#include "load/scalar.h"

namespace tabard {

Assembler::Assembler(const Table& table, Database& database, const SourceSet& sources, Arena& arena, Findings& findings)
    : table_(table),
      database_(database),
      content_(database[table]),
      sources_(sources),
      arena_(arena),
      misses_(sources),
      findings_(findings) {
  std::vector<bool> any_case;
  any_case.reserve(table.key.size());
  for (const Field* field : table.key)
    any_case.push_back(table.ignore_case.keys || (field->type->is(TypeKind::reference) && ignores_case(*field->type)));
  content_.index.keys = KeyIndex(any_case);
}

void Assembler::reserve(std::size_t statements) {
  entries_.reserve(statements);
  if (!table_.key.empty()) content_.index.keys.reserve(statements);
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
    if (statement.record != nullptr) content_.index.keys.prefetch_for({&(*statement.record)[key->index], 1});
  }
}

void Assembler::note_loss(std::size_t layer) {
  content_.is_incomplete = true;
  if (!lossy_layer_) lossy_layer_ = layer;
}

void Assembler::lose_everything() {
  note_loss(0);
  content_.losses.add_anything();
}

void Assembler::lose_text(std::string_view text) {
  if (table_.span_first || !std::ranges::all_of(table_.key, [](const Field* part) { return is_spelt_out(*part); }))
    content_.losses.add_anything();
  content_.losses.add_text(text);
  if (table_.missing_is_zero) content_.losses.add_text("0");
}

void Assembler::lose_key(const Record& record) {
  std::vector<std::string> parts;
  for (const Field* field : table_.key) {
    const Value& cell = record[field->index];
    const SourceFile* file = cell.is(ValueKind::unknown) ? sources_.file_at(cell.position) : nullptr;
    if (cell.is_known()) {
      parts.push_back(cell.is_present() ? to_text(cell, *field->type) : "");
    } else if (file == nullptr) {
      // It may stand in the record under a misspelt name.
      keyless_ = record.position;
      return;
    } else {
      parts.emplace_back(file->text_in(cell.range()));
      // A program or a formula could give any key.
      const CellMark* mark = file->cell_at(cell.position);
      if (file->format->is_code() ||
          (mark != nullptr && (mark->kind == CellKind::error || mark->kind == CellKind::uncomputed)))
        content_.losses.add_anything();
    }
  }
  content_.losses.add_key(replace_all(join(parts, ","), "\"", ""));
}

void Assembler::close_keyless(Position next) {
  const Position start = std::exchange(keyless_, Position::none);
  const SourceFile* file = sources_.file_at(start);
  if (file == nullptr) return content_.losses.add_anything();
  const bool is_followed = next > start && sources_.file_at(next) == file;
  content_.losses.add_text(is_followed ? file->text_in({start, next})
                                       : std::string_view(file->text).substr(file->offset(start)));
}

void Assembler::add(const Contribution& contribution) {
  if (contribution.is_incomplete) {
    note_loss(contribution.layer);
    if (contribution.lost.empty()) content_.losses.add_anything();
    lose_text(contribution.path_in_layer);
    for (const std::string_view text : contribution.lost) lose_text(text);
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

Lack Assembler::report_missing(const Value& key, std::string_view written, const Record* record, std::string message) {
  const Elsewhere where = database_.look_elsewhere(table_, written);
  Finding* finding = where == Elsewhere::nowhere
                         ? &report(findings_, built_in::unknown_reference, key.range(), std::move(message))
                         : misses_.let_pass(findings_, table_, std::string(written), key.range(), where);
  if (finding != nullptr) {
    finding->table = table_.name;
    if (record != nullptr) attribute(*finding, *record);
    misses_.suggest_later(findings_, content_.index, key);
  }
  return where == Elsewhere::open || where == Elsewhere::external ? Lack::outside_record : Lack::lost_record;
}

void Assembler::remove(const Value& key) {
  if (!key.is_present()) return;
  const std::uint32_t entry = find(key.view());
  if (entry == none) {
    report_missing(key, key.view(), nullptr,
                   fmt::format("{} has no {} to delete", quote(table_.name), quote(key.view())));
    return;
  }
  entries_[entry].record = nullptr;
}

void Assembler::place(Record& record, const Directives* directives, std::size_t layer) {
  const bool merges = directives != nullptr && directives->merge_if.is_present();
  const Value* parent_key =
      directives != nullptr && !directives->inherit.is(ValueKind::absent) ? &directives->inherit : nullptr;
  const Entry entry{&record, parent_key, static_cast<std::uint32_t>(layer)};
  const auto next = static_cast<std::uint32_t>(entries_.size());
  if (!table_.key.empty() && !take_key(record)) {
    lose_key(record);
    // It may have been meant as a patch of anything.
    if (merges || (!entries_.empty() && entries_[0].layer < layer)) record.lack = Lack::lost_record;
  } else if (!table_.key.empty()) {
    const std::uint32_t number = content_.index.keys.add(key_);
    if (number == entry_of_key_.size()) entry_of_key_.push_back(next);
    const std::uint32_t earlier = entry_of_key_[number];
    if (earlier != next && entries_[earlier].record != nullptr) return restate(earlier, entry, merges);

    entry_of_key_[number] = next;
    const bool may_patch_lost = lossy_layer_ && *lossy_layer_ < layer && table_.patch == Table::Patch::merge;
    if (may_patch_lost && content_.losses.may_hold(key_text(key_, table_))) record.lack = Lack::lost_record;
  }
  entries_.push_back(entry);
  if (!merges || !std::ranges::all_of(key_, &Value::is_known)) return;
  record.lack =
      report_missing(key_[0], key_text(key_, table_), &record,
                     fmt::format("{} has no earlier {} to merge into", quote(table_.name), record_name(record)));
}

void Assembler::restate(std::uint32_t earlier, const Entry& entry, bool merges) {
  Entry& old = entries_[earlier];
  const bool is_same_layer = old.layer == entry.layer;
  if (entry.parent_key != nullptr && entry.parent_key->is_present() && find(entry.parent_key->view()) == earlier) {
    // Naming itself means its earlier definition, which stays as a parent that nothing else can name.
    Entry hidden =
        std::exchange(old, {entry.record, nullptr, entry.layer, static_cast<std::uint32_t>(entries_.size())});
    hidden.record->is_abstract = true;
    entries_.push_back(hidden);
  } else if (merges ||
             (is_same_layer ? table_.duplicates == Table::Duplicates::merge : table_.patch == Table::Patch::merge)) {
    apply_patch(*old.record, *entry.record, arena_);
    old = {old.record, entry.parent_key != nullptr ? entry.parent_key : old.parent_key, entry.layer,
           entry.parent_key != nullptr ? none : old.parent};
  } else if (!is_same_layer || table_.duplicates == Table::Duplicates::last) {
    old = entry;
  } else {
    // The records of two spans that overlap are one mistake.
    if (table_.span_first && std::exchange(last_overlap_, entry.record->position) == entry.record->position.begin)
      return;
    const Field& field = *table_.key[0];
    Finding& finding = report(findings_, built_in::duplicate_key, first_known(key_[0].range(), entry.record->position),
                              fmt::format("{} already has {}", quote(table_.name), record_name(*entry.record)));

    attribute(finding, *entry.record, field.name)
        .with_note(first_known((*old.record)[field.index].range(), old.record->position), "first defined here")
        .with_help("give one of them another key, or delete one");
  }
}

void Assembler::report_cycle(std::span<const std::uint32_t> members) {
  const auto first = std::ranges::min_element(members);
  std::vector<std::string> names;
  for (std::size_t i = 0; i <= members.size(); ++i) {
    Record& member =
        *entries_[members[(static_cast<std::size_t>(first - members.begin()) + i) % members.size()]].record;
    member.lack = Lack::lost_record;
    if (names.size() < 50) names.push_back(record_name(member));
  }
  const Entry& entry = entries_[*first];
  Finding& finding =
      report(findings_, built_in::inheritance_cycle,
             entry.parent_key != nullptr ? entry.parent_key->range() : entry.record->position,
             "these records inherit from each other: " + join(names, " -> ") + (members.size() >= 50 ? " -> ..." : ""));
  attribute(finding, *entry.record).with_help("give one of them another parent, or none");
}

void Assembler::resolve_parents() {
  for (std::uint32_t i = 0; i < entries_.size(); ++i) {
    Entry& entry = entries_[i];
    if (entry.record == nullptr || entry.parent_key == nullptr) continue;
    entry.parent = entry.parent_key->is_present() ? find(entry.parent_key->view()) : none;
    // In an open table, a record that names itself builds on its definition elsewhere.
    if (entry.parent == i && database_.look_elsewhere(table_, entry.parent_key->view()) != Elsewhere::nowhere)
      entry.parent = none;
    if (entry.parent != none) continue;
    Lack lack = Lack::lost_record;
    if (const Value& key = *entry.parent_key; key.is_present()) {
      lack = report_missing(key, key.view(), entry.record,
                            fmt::format("{} has no {} to inherit from", quote(table_.name), quote(key.view())));
    }
    entry.record->lack = worse(entry.record->lack, lack);
  }
  enum class State : std::uint8_t { waiting, on_chain, done };
  std::vector<State> states(entries_.size());
  std::vector<std::uint32_t> chain;
  for (std::uint32_t start = 0; start < entries_.size(); ++start) {
    if (entries_[start].record == nullptr) continue;
    std::uint32_t at = start;
    for (; at != none && states[at] == State::waiting; at = entries_[at].parent) {
      states[at] = State::on_chain;
      chain.push_back(at);
    }
    if (at != none && states[at] == State::on_chain) {
      const std::span<const std::uint32_t> cycle(std::ranges::find(chain, at), chain.end());
      report_cycle(cycle);
      for (const std::uint32_t member : cycle) entries_[member].parent = none;
    }
    for (; !chain.empty(); chain.pop_back()) {
      const Entry& entry = entries_[chain.back()];
      states[chain.back()] = State::done;
      if (entry.parent == none) continue;
      entry.record->parent = entries_[entry.parent].record;
      apply_parent(*entry.record, *entry.record->parent, arena_);
    }
  }
}

void Assembler::finish(bool lists_unresolved) {
  if (table_.inherit) resolve_parents();
  content_.index.records.reserve(entry_of_key_.size());
  content_.records.reserve(entries_.size());
  for (const std::uint32_t entry : entry_of_key_) content_.index.records.push_back(entries_[entry].record);
  std::size_t comparisons_left = 2'000'000;
  misses_.suggest(findings_, built_in::unknown_reference, comparisons_left);
  if (lists_unresolved) misses_.suggest(findings_, built_in::unresolved, comparisons_left);
  std::vector<Value> values;
  values.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    if (entry.record == nullptr || entry.record->is_abstract) continue;
    entry.record->row = static_cast<std::uint32_t>(content_.records.size());
    content_.records.push_back(entry.record);
    values.push_back(Value::of_record(entry.record));
  }
  content_.list = content_.is_incomplete ? unknown_value : make_list(values, arena_);
}

}  // namespace tabard
