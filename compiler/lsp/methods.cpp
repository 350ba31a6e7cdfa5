#include "lsp/methods.h"

#include <algorithm>
#include <array>

#include "editor/rename.h"

namespace tabard {
namespace {

using enum Method::Subject;
using enum Method::Need;

Result<JsonValue> hover(const Call& call) {
  const std::size_t line = read_place(part_at(call.params, {"position"})).value_or(TextPlace()).line;
  return JsonValue([found = find_hover(*call.question), text = call.question->text, line](JsonWriter& json) {
    if (found) {
      write_hover(json, *found, text, line);
    } else {
      json.null();
    }
  });
}

JsonValue as_locations(std::vector<FileSpan> places, const Call& call) {
  return
      [places = std::move(places), &uri_of = call.uri_of](JsonWriter& json) { write_locations(json, places, uri_of); };
}

Result<JsonValue> definition(const Call& call) { return as_locations(find_definitions(*call.question), call); }

Result<JsonValue> references(const Call& call) {
  const bool has_definition = part_at(call.params, {"context", "includeDeclaration"}).text == "true";
  return as_locations(find_references(*call.question, has_definition), call);
}

JsonValue as_symbols(std::vector<RecordSymbol> symbols, const Call& call) {
  return
      [symbols = std::move(symbols), &uri_of = call.uri_of](JsonWriter& json) { write_symbols(json, symbols, uri_of); };
}

Result<JsonValue> outline(const Call& call) {
  if (!call.abilities.has_symbol_trees) return as_symbols(symbols_of_file(*call.question), call);
  return JsonValue([symbols = symbols_of_file(*call.question)](JsonWriter& json) { write_outline(json, symbols); });
}

Result<JsonValue> search(const Call& call) {
  std::vector<RecordSymbol> symbols;
  std::set<FileSpan> places;
  for (OpenProject* project : call.projects.all()) {
    for (RecordSymbol& symbol : search_symbols(*project, part_at(call.params, {"query"}).text)) {
      // Projects may share a file.
      if (symbol.key == TextSpan() || places.insert({symbol.path, symbol.key}).second)
        symbols.push_back(std::move(symbol));
    }
  }
  return as_symbols(std::move(symbols), call);
}

Result<JsonValue> hints(const Call& call) {
  return JsonValue([found = find_hints(*call.question)](JsonWriter& json) { write_hints(json, found); });
}

Result<JsonValue> quick_fixes(const Call& call) {
  const std::vector<Datum>& only = part_at(call.params, {"context", "only"}).parts;
  const bool is_wanted = only.empty() || std::ranges::count(only, "quickfix", &Datum::text) > 0;
  return JsonValue([fixes = is_wanted ? find_quick_fixes(*call.question) : std::vector<QuickFix>(),
                    &uri_of = call.uri_of](JsonWriter& json) { write_quick_fixes(json, fixes, uri_of); });
}

Result<JsonValue> renamable(const Call& call) {
  Result<Renamable> found = prepare_rename(*call.question);
  if (!found) return found.failure();
  return JsonValue([key = std::move(*found)](JsonWriter& json) {
    write_span(json.open_object().key("range"), key.span);
    json.key("placeholder").text(key.name).close();
  });
}

Result<JsonValue> renaming(const Call& call) {
  Result<std::vector<TextEdit>> edits =
      rename(*call.question, part_at(call.params, {"newName"}).text, call.projects.all());
  if (!edits) return edits.failure();
  return JsonValue(
      [all = std::move(*edits), &uri_of = call.uri_of](JsonWriter& json) { write_edits(json, all, uri_of); });
}

constexpr auto methods = std::to_array<Method>({
    {"textDocument/hover", place, records, hover},
    {"textDocument/definition", place, records, definition},
    {"textDocument/references", place, records, references},
    {"textDocument/documentSymbol", file, records, outline},
    {"workspace/symbol", all, records, search, "query"},
    {"textDocument/inlayHint", stretch, records, hints},
    {"textDocument/codeAction", stretch, findings, quick_fixes},
    {"textDocument/prepareRename", place, records, renamable},
    {"textDocument/rename", place, findings, renaming, "newName"},
});

}  // namespace

const Method* find_method(std::string_view name) {
  const auto found = std::ranges::find(methods, name, &Method::name);
  return found != methods.end() ? &*found : nullptr;
}

}  // namespace tabard
