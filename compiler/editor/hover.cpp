#include "editor/hover.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "database/value_text.h"
#include "dice/notation.h"
#include "editor/caret.h"
#include "editor/expression_names.h"
#include "editor/field_docs.h"
#include "editor/mentions.h"
#include "load/contributions.h"
#include "print/markdown.h"
#include "print/terminal.h"
#include "show/values.h"

namespace tabard {
namespace {

constexpr std::size_t widest_hint = 40;

Result<Distribution> outcomes_of(std::string_view written) {
  const Result<std::string> notation = tidy_notation(written);
  if (!notation) return notation.failure();
  Budget budget(limits::work_steps / 10);
  return distribution_of(*notation, budget);
}

std::string sum_up(const Distribution& outcomes) {
  return fmt::format("mean {:.6g}, from {} to {}", outcomes.mean(), outcomes.lowest(), outcomes.highest());
}

std::string describe_value(const Sighting& seen) {
  const Field* field = seen.field;
  const std::string_view text =
      trim(field != nullptr && field->extract ? field->extract->extract(seen.text).value_or("") : seen.text);
  if (field != nullptr && field->names_variant()) {
    const Field* variant = field->owner->find_variant(text);
    return variant != nullptr ? variant->type->shape->doc : "";
  }
  if (const Enumeration* members = seen.type->enumeration) {
    const std::optional<std::int64_t> number = parse_integer(text);
    const Enumeration::Member* member = number ? members->find(*number) : members->find(text);
    if (member == nullptr) return "";
    return fmt::format("{} is {}. {}", markdown_code(member->name), member->value, member->doc);
  }
  const Result<Distribution> outcomes = seen.type->is(TypeKind::dice) ? outcomes_of(text) : Failure{};
  if (!outcomes) return "";
  std::string histogram = draw_histogram(*outcomes);
  // Its last line is said above it.
  histogram.resize(line_start(histogram, histogram.size() - 1));
  return markdown_code(std::string(text)) + ": " + sum_up(*outcomes) + "\n\n" + code_block(histogram);
}

std::string describe_record(const Record& record, Compilation& compilation) {
  const FindingsReport places{compilation.findings(), compilation.sources(), compilation.schema().folder};
  std::string text = code_block(show_record(record, *compilation.database(), places));
  for (const Field& field : FieldsOf(record)) {
    const Value& cell = record[field.index];
    if (const Result<Distribution> outcomes = cell.is(ValueKind::dice) ? outcomes_of(cell.view()) : Failure{})
      text += fmt::format("\n\n{} {}: {}", markdown_code(field.name), cell.view(), sum_up(*outcomes));
  }
  return text;
}

class HoverMaker {
 public:
  explicit HoverMaker(const Question& question) : question_(question) {}

  std::optional<Hover> make(const Schema& schema) {
    if (is_schema_file(question_.path, schema)) {
      if (const auto found = name_in_expression(schema, question_.text, question_.begin))
        add(code_block(found->name.heading) + "\n\n" + found->name.doc, found->begin, found->end);
    } else if (const std::optional<FileOrder> order = order_for(question_.path, schema)) {
      for (const Sighting& seen : look_at(*order, schema, question_.text, question_.begin, Caret::pointing).sightings)
        add(seen);
    }
    add_record();
    if (parts_.empty()) return std::nullopt;
    hover_.text = join(parts_, "\n\n");
    return hover_;
  }

 private:
  void add(std::string_view text, std::size_t begin, std::size_t end) {
    text = trim(text);
    if (text.empty() || std::ranges::count(parts_, text) > 0) return;
    if (parts_.empty()) hover_ = {"", begin, end};
    parts_.emplace_back(text);
  }

  void add(const Sighting& seen) {
    for (const Sighting::Name& name : seen.names) {
      if (name.is_written) add(name.field != nullptr ? present_field(*name.field) : name.doc, seen.begin, seen.end);
    }
    if (seen.kind != Sighting::Kind::value) return;
    if (seen.field != nullptr) add(present_field(*seen.field), seen.begin, seen.end);
    add(describe_value(seen), seen.begin, seen.end);
  }

  // The one that is named here, or else the one that opens here.
  void add_record() {
    const SourceFile* file = question_.project.source_of(question_.path);
    if (file == nullptr) return;
    Compilation& compilation = *question_.project.compilation();
    const Position position = file->at(question_.begin);
    const Record* record = nullptr;
    Range range;
    for (const Mention& mention : mentions_at(question_)) {
      if (position < mention.range.end()) std::tie(record, range) = std::pair(mention.symbol.record, mention.range);
    }
    Statements statements(*compilation.database(), question_.project.read_files());
    statements.for_each(file, [&](const Stated& stated) {
      const Range opening = stated.statement.record->position;
      if (record != nullptr || position < opening.begin || position >= advance(opening, std::max(opening.length, 1U)))
        return;
      if (parts_.empty() || stated.table.key.empty())
        std::tie(record, range) = std::pair(statements.record_of(stated), opening);
    });
    if (record != nullptr) add(describe_record(*record, compilation), file->offset(range), file->offset(range.end()));
  }

  const Question& question_;
  std::vector<std::string> parts_;
  Hover hover_;
};

void add_hints(const Record& record, TextPlace place, std::vector<Hint>& hints) {
  for (const Field& field : FieldsOf(record)) {
    const Value& cell = record[field.index];
    if (field.is_variant()) add_hints(*cell.record, place, hints);
    if (!field.is_computed() || !cell.is_known()) continue;
    const std::string value =
        cell.is_collection() && cell.list->size == 0 ? "[]" : on_one_line(to_text(cell, *field.type));
    hints.push_back({place, field.name + ": " + cut_to(value, widest_hint), document_field(field)});
  }
}

}  // namespace

std::optional<Hover> find_hover(const Question& question) {
  const std::shared_ptr<const Vocabulary>& vocabulary = question.project.vocabulary();
  return vocabulary != nullptr ? HoverMaker(question).make(vocabulary->schema()) : std::nullopt;
}

std::vector<Hint> find_hints(const Question& question) {
  const SourceFile* file = question.project.source_of(question.path);
  if (file == nullptr) return {};
  Compilation& compilation = *question.project.compilation();
  Statements statements(*compilation.database(), question.project.read_files());
  Places places(compilation.sources());
  std::vector<Hint> hints;
  statements.for_each(file, [&](const Stated& stated) {
    const std::size_t key = file->offset(stated.name_range());
    if (key < line_start(file->text, std::min(question.begin, file->text.size())) || key > question.end) return;
    const Record* record = statements.record_of(stated);
    if (record == nullptr || record->is_abstract) return;
    // Of many records on one line, each has its own.
    const std::string_view near = std::string_view(file->text).substr(key, 1000);
    const std::size_t end = near.find_first_of("\r\n");
    const Position after =
        end != npos || near.size() < 1000 ? file->at(key + std::min(end, near.size())) : stated.whole_range().end();
    add_hints(*record, places.span_of(after).begin, hints);
  });
  return hints;
}

}  // namespace tabard
