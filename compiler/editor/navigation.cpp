#include "editor/navigation.h"

#include <algorithm>
#include <numeric>

#include "base/paths.h"
#include "base/suggest.h"
#include "base/text.h"
#include "database/value_text.h"
#include "editor/caret.h"
#include "editor/expression_names.h"
#include "editor/mentions.h"
#include "load/contributions.h"

namespace tabard {
namespace {

using Role = Mention::Role;

constexpr std::size_t most_symbols_found = 1000;

std::vector<FileSpan> shown(const std::vector<Range>& ranges, Compilation& compilation) {
  Places places(compilation.sources());
  std::vector<FileSpan> spans;
  for (const Range range : ranges) {
    if (std::optional<FileSpan> span = places.find(range)) spans.push_back(std::move(*span));
  }
  std::ranges::sort(spans);
  spans.erase(std::unique(spans.begin(), spans.end()), spans.end());
  return spans;
}

std::vector<FileSpan> find_asset(const Question& question, const Database& database) {
  const std::optional<FileOrder> order = order_for(question.path, database.schema);
  if (!order) return {};
  for (const Sighting& seen :
       look_at(*order, database.schema, question.text, question.begin, Caret::pointing).sightings) {
    if (seen.field == nullptr || !seen.type->is(TypeKind::asset)) continue;
    const Field& field = *seen.field;
    std::string path = seen.text;
    if (field.extract) {
      path = field.rewrite ? field.extract->rewrite(seen.text, *field.rewrite).value_or("")
                           : std::string(field.extract->extract(seen.text).value_or(""));
    }
    const auto asset = database.assets.find(resolve_path(field.root, trim(path)));
    if (asset != database.assets.end()) return {{asset->second}};
  }
  return {};
}

// From a statement of the record, that is those before it. From anywhere else it is the one that the others patch.
void add_definitions(const Mention& from, OpenProject& project, std::vector<Range>& ranges) {
  Compilation& compilation = *project.compilation();
  const auto order_of = [&](const Mention& mention) {
    const SourceFile& file = *compilation.sources().file_at(mention.statement);
    return std::tuple(compilation.database()->files.at(file.path), std::string_view(file.path), mention.statement);
  };
  const std::size_t before = ranges.size();
  for (const Mention& other : find_mentions(project, [&](const Symbol& symbol) { return symbol == from.symbol; })) {
    if (other.role != Role::definition) continue;
    if (from.role == Role::definition ? order_of(other) < order_of(from)
                                      : other.statement == from.symbol.record->position.begin)
      ranges.push_back(other.range);
  }
  if (from.role != Role::definition && ranges.size() == before) ranges.push_back(from.symbol.record->position);
}

std::string name_of(const Stated& stated, Statements& statements) {
  const Directives* directives = stated.statement.directives;
  const Record* record = statements.record_of(stated);
  std::string name = key_text(record != nullptr ? *record : *stated.statement.record).value_or("");
  if (name.empty() && directives != nullptr && directives->name.is_present()) name = directives->name.view();
  if (trim(name).empty()) name = stated.table.name + (record != nullptr ? " " + std::to_string(record->row) : "");
  return name;
}

RecordSymbol symbol_for(const Stated& stated, std::string name, Places& places) {
  return {std::move(name), stated.table.name, stated.file.path, places.span_of(stated.whole_range()),
          places.span_of(stated.name_range())};
}

}  // namespace

std::vector<FileSpan> find_definitions(const Question& question) {
  Compilation* compilation = question.project.compilation();
  if (compilation == nullptr) return {};
  const std::vector<Mention> mentions = mentions_at(question);
  std::vector<Range> ranges;
  for (const Mention& mention : mentions) add_definitions(mention, question.project, ranges);
  if (ranges.empty() && !mentions.empty()) ranges.push_back(mentions[0].range);
  if (ranges.empty() && is_schema_file(question.path, compilation->schema())) {
    if (const auto found = name_in_expression(compilation->schema(), question.text, question.begin))
      ranges.push_back(found->name.position);
  }
  std::vector<FileSpan> assets =
      mentions.empty() ? find_asset(question, *compilation->database()) : std::vector<FileSpan>();
  return assets.empty() ? shown(ranges, *compilation) : assets;
}

std::vector<FileSpan> find_references(const Question& question, bool has_definition) {
  const std::vector<Mention> here = mentions_at(question);
  if (here.empty()) return {};
  const auto is_here = [&](const Symbol& symbol) {
    return std::ranges::any_of(here, [&](const Mention& mention) { return mention.symbol.record == symbol.record; });
  };
  std::vector<Range> ranges;
  for (const Mention& mention : find_mentions(question.project, is_here)) {
    const bool is_own = mention.role == Role::definition && mention.statement == mention.symbol.record->position.begin;
    if (!is_own || (has_definition && mention.symbol == here[0].symbol)) ranges.push_back(mention.range);
  }
  return shown(ranges, *question.project.compilation());
}

std::vector<RecordSymbol> symbols_of_file(const Question& question) {
  const SourceFile* file = question.project.source_of(question.path);
  if (file == nullptr) return {};
  Compilation& compilation = *question.project.compilation();
  Statements statements(*compilation.database(), question.project.read_files());
  Places places(compilation.sources());
  std::vector<RecordSymbol> symbols;
  statements.for_each(file, [&](const Stated& stated) {
    if (!stated.is_deletion()) symbols.push_back(symbol_for(stated, name_of(stated, statements), places));
  });
  std::ranges::stable_sort(symbols, {}, [](const RecordSymbol& symbol) { return symbol.whole.begin; });
  return symbols;
}

std::vector<RecordSymbol> search_symbols(OpenProject& project, std::string_view query) {
  Compilation* compilation = project.compilation();
  if (compilation == nullptr) return {};
  Statements statements(*compilation->database(), project.read_files());
  std::vector<std::pair<std::string, Stated>> found;
  statements.for_each(nullptr, [&](const Stated& stated) {
    if (stated.table.key.empty() || stated.is_deletion() || stated.file.is_built_in()) return;
    std::string name = name_of(stated, statements);
    if (has_in_order(name, query)) found.emplace_back(std::move(name), stated);
  });

  // The shorter a name, the more of it the query is.
  std::vector<std::size_t> order(found.size());
  std::iota(order.begin(), order.end(), 0);
  if (!query.empty()) std::ranges::stable_sort(order, {}, [&](std::size_t i) { return found[i].first.size(); });
  order.resize(std::min(order.size(), most_symbols_found));
  Places places(compilation->sources());
  std::vector<RecordSymbol> symbols;
  symbols.reserve(order.size());
  for (const std::size_t i : order) symbols.push_back(symbol_for(found[i].second, found[i].first, places));
  return symbols;
}

}  // namespace tabard
