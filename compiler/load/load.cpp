#include "load/load.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.h"
#include "base/text.h"
#include "load/assembler.h"
#include "load/assets.h"
#include "load/completer.h"
#include "load/hand_over.h"
#include "load/passed_over.h"
#include "load/table_checks.h"
#include "read/text_file.h"

namespace tabard {
namespace {

constexpr std::size_t records_per_task = 2048;

void add_example(const Node& example, const Schema& schema, RecordReader& reader,
                 std::vector<Contribution>& contributions, Findings& findings) {
  for (const Node& records : example) {
    const Table* table = find_named(schema.tables, records.name);
    if (table == nullptr) continue;
    Contribution& contribution = contributions.emplace_back(Contribution{table, nullptr, schema.layers.size()});
    std::vector<Statement>& statements = contribution.statements.emplace_back();
    const Origin origin{.table = table, .path = "example", .by_name = true};
    if (records.kind == NodeKind::map) statements.push_back(reader.read(records, origin, 0, findings));
    for (const Node* item = records.kind == NodeKind::list ? records.first_child : nullptr; item != nullptr;
         item = item->next) {
      statements.push_back(reader.read(*item, origin, statements.size(), findings));
    }
  }
}

void report_no_records(const Table& table, const std::vector<Contribution*>& contributions, Findings& findings) {
  std::vector<std::string> globs;
  std::vector<std::string> places;
  for (const Source& source : table.sources) {
    for (const std::string& glob : source.files) {
      if (std::ranges::count(globs, glob) == 0) globs.push_back(glob);
    }
  }
  for (const Contribution* contribution : contributions) {
    const std::optional<Path>& records = contribution->source->records;
    if (records && std::ranges::count(places, records->text) == 0) places.push_back(records->text);
  }
  std::string reason = "no file matches " + quoted_list(globs);
  if (contributions.size() == 1) reason = quote(contributions[0]->path_in_layer) + " gives none";
  if (contributions.size() > 1) reason = counted(contributions.size(), "file") + " give none";
  if (!places.empty()) reason += " at " + quoted_list(places);
  report(findings, built_in::no_files, table.sources.empty() ? table.shape->position : table.sources[0].position,
         fmt::format("{} has no records: {}", quote(table.name), reason))
      .with_help(contributions.empty() ? "check the folder and the glob, or mark the table `optional: true`"
                                       : "check the source's `records`, or mark the table `optional: true`")
      .table = table.name;
}

bool is_keyed_by_file(const Table& table) {
  if (table.key.size() != 1) return false;
  return std::ranges::any_of(table.key[0]->from,
                             [](const Path& path) { return path.special == Special::path || path.text == guid_name; });
}

bool lists_unresolved(const Schema& schema, const LoadOptions& options) {
  return options.lists_coverage || schema.severity_of(built_in::unresolved) != Severity::off;
}

void assemble(const Table& table, const std::vector<Contribution*>& contributions, const LoadOptions& options,
              const SourceSet& sources, Database& database, RecordReader& reader, Findings& findings,
              Findings& late_findings) {
  Assembler assembler(table, database, sources, reader, findings, late_findings);
  std::size_t count = 0;
  for (const Contribution* contribution : contributions) {
    for (const auto& piece : contribution->statements) count += piece.size();
  }
  assembler.reserve(count);
  for (Contribution* contribution : contributions) {
    assembler.add(*contribution);
    contribution->statements.clear();
  }
  if (count == 0 && !table.optional && !database[table].is_incomplete && options.example == nullptr) {
    report_no_records(table, contributions, findings);
    // Among an engine's files a class often has just one, and a reference says which has been deleted.
    database[table].has_none_left = !contributions.empty() && is_keyed_by_file(table);
    if (!database[table].has_none_left) assembler.lose_everything();
  }
  const std::span<const Assignment> assignments = database.schema.assignments;
  const std::size_t made = options.example != nullptr ? 0 : std::min(assignments.size(), options.most_assignments);
  assembler.finish(assignments.first(made), lists_unresolved(database.schema, options), options.jobs);
}

void report_unset_fields(const Schema& schema, std::span<const Completer::FieldNotes> notes, Findings& findings) {
  for (const Field* field : schema.fields) {
    const auto is_used = [&](Completer::Use use) {
      return std::ranges::any_of(notes, [&](const auto& some) { return some.uses[field->id] == use; });
    };
    if (field->is_computed() || is_used(Completer::Use::set) || !is_used(Completer::Use::left_out)) continue;
    Finding& finding = report(findings, built_in::unset_field, field->position,
                              fmt::format("no record of {} sets {}", quote(field->owner->name), quote(field->name)));
    if (!field->from.empty() && field->from[0].text != field->name)
      finding.help = "check its path, " + quote(field->from[0].text);
    finding.table = field->owner->name;
    finding.field = field->name;
    finding.item = field->owner->name + "/" + field->name;
  }
}

void complete(Database& database, const LoadOptions& options, const SourceSet& sources, const Headers& headers,
              std::deque<RecordReader>& readers, Findings& findings, Findings& late_findings) {
  std::vector<std::span<Record* const>> tasks;
  for (const TableContent& table : database.tables) {
    for (std::size_t at = 0; at < table.records.size(); at += records_per_task) {
      tasks.push_back(std::span(table.records).subspan(at, std::min(records_per_task, table.records.size() - at)));
    }
  }
  std::vector<std::optional<Completer>> completers(tasks.size() + 1);
  std::vector<Completer::FieldNotes> notes(options.jobs, Completer::FieldNotes(database.schema));
  parallel_for(tasks.size(), options.jobs, [&](std::size_t task, unsigned worker) {
    Completer& completer = completers[task].emplace(database, sources, headers, options.example != nullptr,
                                                    readers[worker], notes[worker]);
    const std::span<Record* const> records = tasks[task];
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (i + 4 < records.size()) prefetch_record(*records[i + 4], *records[i]->shape);
      completer.complete(*records[i]);
    }
  });
  Completer& last = completers.back().emplace(database, sources, headers, false, readers[0], notes[0]);
  for (const Field* field : database.schema.fields) {
    const bool is_param_or_argument =
        field->owner->table == nullptr && std::ranges::count(database.schema.nested_types, field->owner) == 0;
    if (is_param_or_argument && (field->default_value != nullptr || field->type->optional))
      last.complete(database.defaults[field->id], *field);
  }
  std::set<Position> reported;
  for (const std::optional<Completer>& completer : completers) {
    for (const Finding& finding : completer->findings) {
      if (finding.rule == built_in::unknown_reference.id) reported.insert(finding.position);
    }
  }
  for (const TableContent& table : database.tables) {
    for (const Record* record : table.abstract_records) last.look_at_abstract(*record, reported);
  }
  std::size_t comparisons_left = 3'000'000;
  for (const BuiltIn* kind : {&built_in::unknown_reference, &built_in::unresolved}) {
    if (kind == &built_in::unresolved && !lists_unresolved(database.schema, options)) continue;
    for (std::optional<Completer>& completer : completers)
      completer->misses.suggest(completer->findings, *kind, comparisons_left);
  }
  for (std::optional<Completer>& completer : completers) {
    append(findings, std::move(completer->findings));
    append(late_findings, std::move(completer->late_findings));
  }
  if (options.example == nullptr) report_unset_fields(database.schema, notes, findings);
}

// A parent that names no variant is read once for each child, and a name that no variant has was reported at once.
void add_once(Findings late_findings, Findings& findings) {
  if (late_findings.empty()) return;
  std::set<std::pair<Position, std::string>> seen;
  for (const Finding& finding : findings) {
    if (finding.rule == built_in::unknown_field.id) seen.emplace(finding.position, finding.rule);
  }
  for (Finding& finding : late_findings) {
    if (seen.emplace(finding.position, finding.rule).second) findings.push_back(std::move(finding));
  }
}

void note_files(const FileOrders& wanted, Database& database) {
  for (const std::vector<Contribution*>& of_file : wanted.contributions) {
    const Contribution& last = *of_file.back();
    if (!last.is_foreign) database.files.insert_or_assign(database.files.end(), last.path, last.layer);
    database.included.insert(of_file[0]->included.begin(), of_file[0]->included.end());
  }
}

}  // namespace

bool load_literals(Database& database, const LoadOptions& options, Findings& findings) {
  RecordReader reader(database.schema);
  Findings found;
  const Node* example_params = options.example != nullptr ? options.example->child("params") : nullptr;
  for (const Field* field : database.schema.fields) {
    const Node* given = example_params != nullptr && field->owner == database.schema.params
                            ? example_params->child(field->name)
                            : nullptr;
    const Node* literal =
        options.uses_first_params && field->first_default != nullptr ? field->first_default : field->default_value;
    if (given != nullptr) literal = given;
    if (literal != nullptr) database.defaults[field->id] = reader.read_literal(*literal, *field, found);
  }
  database.store.arena.adopt(reader.arena());
  for (const Finding& finding : found)
    report(findings, built_in::bad_setting, finding.position, finding.message).with_help(finding.help);
  return found.empty();
}

void load_content(Database& database, const LoadOptions& options, const FileSystem& files, SourceSet& sources,
                  Findings& findings, KeptFiles* kept) {
  const Schema& schema = database.schema;
  const bool is_example = options.example != nullptr;
  std::optional<Inventory> own_inventory;
  std::optional<Inventory>& inventory = kept != nullptr ? kept->inventory : own_inventory;
  if (!inventory) inventory.emplace(schema, is_example, options.own_files, files, sources);
  findings.insert(findings.end(), inventory->missed_files.begin(), inventory->missed_files.end());
  std::deque<RecordReader> readers;
  for (unsigned i = 0; i < options.jobs; ++i) readers.emplace_back(schema);
  Includes includes(schema, files);
  const ReadContext context{files,
                            sources,
                            includes,
                            readers,
                            options.piece_bytes,
                            kept != nullptr ? ReadContext::Use::kept : ReadContext::Use::once};
  const Headers headers = read_contributions(*inventory, context, kept != nullptr ? &kept->files : nullptr, findings);
  note_files(inventory->wanted, database);
  std::vector<Contribution> of_example;
  if (is_example) add_example(*options.example, schema, readers[0], of_example, findings);

  std::vector<std::vector<Contribution*>> by_table(schema.tables.size());
  for (std::vector<Contribution>* some : {&inventory->contributions, &of_example}) {
    for (Contribution& contribution : *some) by_table[contribution.table->id].push_back(&contribution);
  }
  std::vector<Findings> found(schema.tables.size());
  std::vector<Findings> found_late(schema.tables.size());
  parallel_for(schema.tables.size(), options.jobs, [&](std::size_t i, unsigned worker) {
    assemble(schema.tables[i], by_table[i], options, sources, database, readers[worker], found[i], found_late[i]);
  });
  for (Findings& some : found) append(findings, std::move(some));
  Findings late_findings;
  for (Findings& some : found_late) append(late_findings, std::move(some));

  index_unique_fields(database, findings);
  complete(database, options, sources, headers, readers, findings, late_findings);
  add_once(std::move(late_findings), findings);
  for (RecordReader& reader : readers) database.store.arena.adopt(reader.arena());
  check_cycles(database, findings);
  FileFinder finder(files);
  if (!is_example) check_assets(database, files, finder, inventory->assets, findings);
  std::map<std::string, Failure> failures = finder.failures();
  failures.insert(inventory->failures.begin(), inventory->failures.end());
  for (const auto& [folder, failure] : failures) {
    report_file(findings, built_in::unreadable, folder, sources, "cannot list this folder: " + failure.message);
  }
  std::ranges::set_union(inventory->folders, finder.folders(), std::back_inserter(database.folders));
  drop_followed_includes(database, sources, findings);
  if (is_example) return;
  report_unselected(schema, inventory->wanted, findings);
  report_unread_files(*inventory, sources, findings);
}

}  // namespace tabard
