#include "edit/file_editor.h"

#include <algorithm>

#include "base/text.h"
#include "edit/style.h"

namespace tabard {
namespace {

bool is_insertion(const FileEditor::Prepared* prepared) { return !prepared->target.names.empty(); }

// For any but an insertion.
Result<Spelling> spell_in_place(const FileEditor::Prepared& prepared, Speller& speller) {
  const EditTarget& target = prepared.target;
  if (prepared.change->edit->kind == Edit::Kind::remove) return speller.remove(target.spot);
  return speller.set(target.spot, prepared.value, target.model != nullptr ? target.model->node : nullptr);
}

// The node that holds a change's value afterwards; null for a removal.
const Node* find_result(const FileEditor::Prepared& prepared, const Counterparts& counterparts) {
  if (prepared.change->edit->kind == Edit::Kind::remove) return nullptr;
  const Node* node = counterparts.at(prepared.target.spot.node);
  std::vector<NewEntry> entries;
  add_entry(prepared.target, prepared.value, entries);
  for (const std::vector<NewEntry>* level = &entries; !level->empty(); level = &level->front().inner)
    node = find_added(*node, level->front().name);
  return node;
}

// A record that names no variant is read, as the database has it, for each of `variants` that it could be.
void for_each_late_record(const Value& value, const std::set<const Field*>& variants, RecordReader& reader,
                          const std::function<void(const Record&)>& visit) {
  for (const Value& item : value.is_collection() ? value.items() : std::span<Value>())
    for_each_late_record(item, variants, reader, visit);
  if (!value.is(ValueKind::record)) return;
  const Record& record = *value.record;
  for (const Field& field : FieldsOf(record)) for_each_late_record(record[field.index], variants, reader, visit);
  for (const Field* variant : variants) {
    if (variant->owner != record.shape || !last_cell(record).is(ValueKind::list)) continue;
    Findings ignored;
    const Value late = reader.read_late(*last_cell(record).items()[0].unsettled, *variant->type->shape,
                                        RecordReader::Foreign::dropped, ignored);
    visit(*late.record);
    for_each_late_record(late, variants, reader, visit);
  }
}

}  // namespace

FileEditor::Version::Version(const FileOrder& order, const Schema& schema, std::string_view bytes) {
  MemoryFileSystem files;
  files.write(order.path, bytes);
  std::deque<RecordReader> readers;
  readers.emplace_back(schema);
  // No header is at hand, so what only a header explains is not edited.
  Includes includes(schema, files);
  const FileOrder* wanted = &order;
  statements = std::move(read_files({&wanted, 1}, {.files = files,
                                                   .sources = sources,
                                                   .includes = includes,
                                                   .readers = readers,
                                                   .use = ReadContext::Use::kept})[0]);
  if (statements.source->format != nullptr) outline.emplace(*statements.source, order.requests());
}

FileEditor::FileEditor(const SourceFile& file, const FileOrder& order, const Schema& schema, std::string bytes)
    : file_(file),
      order_(order),
      schema_(schema),
      bytes_(std::move(bytes)),
      decoded_(file.format->is_text() ? decode(bytes_, file.named_encoding) : DecodedText()),
      before_(order, schema, bytes_) {}

Result<std::unique_ptr<FileEditor>> FileEditor::open(const SourceFile& file, const FileOrder& order,
                                                     const Schema& schema, std::string bytes) {
  std::unique_ptr<FileEditor> editor(new FileEditor(file, order, schema, std::move(bytes)));
  const Version& before = editor->before_;
  const SourceFile& again = *before.statements.source;
  if (!before.outline || again.text != file.text || again.cells != file.cells)
    return Failure{reason_for(Replacement::file_changed)};
  if (!before.outline->is_exact())
    return Failure{"the file has a form of syntax for which the ends of values are not known"};
  if (file.format->is_text() && encode(editor->decoded_.text, editor->decoded_.encoding) != editor->bytes_)
    return Failure{"the file's bytes would not survive being written again in its encoding"};

  editor->locator_.emplace(file, again, order, *before.outline, before.statements);
  editor->probe_ = editor->make_speller();
  return editor;
}

std::unique_ptr<Speller> FileEditor::make_speller() const {
  const std::string_view text = decoded_.text;
  const std::size_t first = std::min(text.find_first_of("\r\n"), text.size());
  const std::string_view line_break = text.substr(first, text.substr(first).starts_with("\r\n") ? 2 : 1);
  return file_.format->make_speller(*before_.statements.source, before_.outline->requests(),
                                    line_break.empty() ? "\n" : line_break);
}

Result<const FileEditor::Prepared*> FileEditor::prepare(const Change& change) {
  Result<std::vector<EditTarget>> targets = locator_->locate(change);
  if (!targets) return targets.failure();
  if (change.edit->kind == Edit::Kind::set && file_.format->is_text() && !encode(change.edit->value, decoded_.encoding))
    return Failure{"the file's encoding cannot hold the new value"};

  Failure failure;
  for (EditTarget& target : *targets) {
    Prepared prepared{&change, std::move(target)};
    const Outline::Entry* model = prepared.target.model;
    if (model == nullptr && change.value.is(ValueKind::boolean))
      model = locator_->any_boolean_near(prepared.target.spot.node->position);
    if (change.edit->kind == Edit::Kind::set)
      prepared.value = word_value(change.value, change.edit->type(), model != nullptr ? model->node : nullptr);

    std::vector<NewEntry> entries;
    add_entry(prepared.target, prepared.value, entries);
    const Result<Spelling> spelling =
        entries.empty() ? spell_in_place(prepared, *probe_) : probe_->insert(prepared.target.spot, entries);
    if (spelling) return &prepared_.emplace_back(std::move(prepared));
    failure = spelling.failure();
  }
  return failure;
}

Result<std::string> FileEditor::write(const Batch& batch, const Insertions& insertions) const {
  const std::unique_ptr<Speller> speller = make_speller();
  Spelling all;
  const auto add = [&](Spelling spelling) {
    std::ranges::move(spelling.splices, std::back_inserter(all.splices));
    std::ranges::move(spelling.cells, std::back_inserter(all.cells));
  };
  // A value comes before what is inserted right after it, and an inner container's entries before an outer one's.
  Batch ordered = batch;
  std::ranges::stable_sort(ordered, {}, [](const Prepared* one) {
    return std::pair(is_insertion(one), UINT32_MAX - static_cast<std::uint32_t>(one->target.spot.node->position.begin));
  });
  std::set<const Node*> filled;
  for (const Prepared* prepared : ordered) {
    const Spot& spot = prepared->target.spot;
    if (is_insertion(prepared) && !filled.insert(spot.node).second) continue;
    Result<Spelling> spelling =
        is_insertion(prepared) ? speller->insert(spot, insertions.at(spot.node)) : spell_in_place(*prepared, *speller);
    if (!spelling) return spelling.failure();
    add(std::move(*spelling));
  }
  add(speller->finish());

  if (!file_.format->is_text()) return file_.format->write_cells(bytes_, *before_.statements.source, all.cells);
  const std::optional<std::string> text = spliced(decoded_.text, std::move(all.splices));
  if (!text) return Failure{"another edit changes the same text"};
  std::optional<std::string> bytes = encode(*text, decoded_.encoding);
  if (!bytes) return Failure{"the file's encoding cannot hold the new value"};
  return std::move(*bytes);
}

FileEditor::Attempt FileEditor::attempt(const Batch& batch) const {
  Insertions insertions;
  Intent intent;
  for (const Prepared* prepared : batch) {
    const EditTarget& target = prepared->target;
    if (is_insertion(prepared)) {
      add_entry(target, prepared->value, insertions[target.spot.node]);
      for (const Node* twin : target.twins) intent.added[twin] = &insertions[target.spot.node];
    } else {
      (prepared->change->edit->kind == Edit::Kind::set ? intent.set : intent.removed)
          .insert(target.twins.begin(), target.twins.end());
    }
  }

  Result<std::string> bytes = write(batch, insertions);
  if (!bytes) return {.failure = bytes.failure().message};
  const Version after(order_, schema_, *bytes);
  const std::optional<Counterparts> counterparts =
      after.outline ? match_outlines(*before_.outline, *after.outline, intent) : std::nullopt;
  if (!counterparts) return {.failure = "the file would not read back with just this value changed"};

  Attempt attempt;
  check_values(batch, *counterparts, after, attempt);
  if (attempt.failure.empty()) attempt.bytes = std::move(*bytes);
  return attempt;
}

// The text is as intended. That leaves what the fields make of it, which also rests on the rest of the file, as a
// decimal mark does.
void FileEditor::check_values(const Batch& batch, const Counterparts& counterparts, const Version& after,
                              Attempt& attempt) const {
  std::map<std::pair<Position, const Field*>, const Prepared*> unconfirmed;
  std::set<Position> edited;
  std::set<const Field*> variants;
  for (const Prepared* prepared : batch) {
    std::ranges::copy_if(prepared->change->holders, std::inserter(variants, variants.end()), &Field::is_variant);
    if (!is_insertion(prepared)) edited.insert(prepared->target.spot.node->position);
    if (const Node* result = find_result(*prepared, counterparts))
      unconfirmed[{result->position, prepared->change->edit->field}] = prepared;
  }
  const auto confirm = [&](const Record& record) {
    for_each_stated_value(record, [&](const Value& value, const Field& field) {
      const auto found = unconfirmed.find({value.position, &field});
      if (found != unconfirmed.end() && is_exactly(value, found->second->change->value)) unconfirmed.erase(found);
    });
  };
  RecordReader reader(schema_);
  for_each_statement(after.statements, [&](Record& record) {
    confirm(record);
    if (!variants.empty()) for_each_late_record(Value::of_record(&record), variants, reader, confirm);
  });
  for (const auto& [place, prepared] : unconfirmed)
    attempt.failure = attempt.culprits[prepared] = "the field would not read the value back as it was meant";

  std::multiset<std::string_view> known;
  for (const Finding& finding : before_.statements.findings) {
    if (!edited.contains(finding.position) || finding.rule == built_in::assumed_encoding.id) known.insert(finding.rule);
  }
  for (const Finding& finding : after.statements.findings) {
    if (!known.extract(finding.rule) && attempt.failure.empty())
      attempt.failure = "it would bring a new finding of " + quote(finding.rule);
  }
}

// All groups are tried at once. Where that fails for no known one, halves are tried, and their halves.
FileEditor::Made FileEditor::make(const std::map<std::size_t, Batch>& groups) const {
  // Each attempt reads the whole file, and a file in which everything fails must not take quadratic time.
  constexpr std::size_t most_bytes_read = std::size_t{64} << 20;
  std::size_t attempts_left = std::max<std::size_t>(most_bytes_read / (file_.text.size() + 1), 16);

  Made made;
  Batch accepted;
  std::vector<std::vector<std::size_t>> pending(1);
  for (const auto& [number, group] : groups) pending[0].push_back(number);
  while (!pending.empty()) {
    std::vector<std::size_t> numbers = std::move(pending.back());
    pending.pop_back();
    if (numbers.empty()) continue;
    if (attempts_left == 0) {
      for (const std::size_t number : numbers)
        made.declined[number] = "too many edits of this file failed to try them all";
      continue;
    }
    --attempts_left;

    Batch batch = accepted;
    for (const std::size_t number : numbers)
      batch.insert(batch.end(), groups.at(number).begin(), groups.at(number).end());
    Attempt result = attempt(batch);
    if (result.bytes) {
      accepted = std::move(batch);
      made.bytes = std::move(result.bytes);
      continue;
    }

    const std::size_t blamed = std::erase_if(numbers, [&](std::size_t number) {
      for (const Prepared* prepared : groups.at(number)) {
        if (const auto culprit = result.culprits.find(prepared); culprit != result.culprits.end())
          made.declined[number] = culprit->second;
      }
      return made.declined.contains(number);
    });
    if (blamed > 0) {
      pending.push_back(std::move(numbers));
    } else if (numbers.size() == 1) {
      made.declined[numbers[0]] = result.failure;
    } else {
      const auto middle = numbers.begin() + static_cast<std::ptrdiff_t>(numbers.size() / 2);
      pending.emplace_back(middle, numbers.end());
      pending.emplace_back(numbers.begin(), middle);
    }
  }
  return made;
}

}  // namespace tabard
