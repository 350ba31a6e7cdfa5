#include "lsp/protocol.h"

#include <fmt/format.h>

#include "base/invariant.h"
#include "base/numbers.h"
#include "base/text.h"

namespace tabard {
namespace {

// The protocol's `SymbolKind.Struct` and `InsertTextFormat.Snippet`.
constexpr int record_symbol = 23;
constexpr int snippet_format = 2;

int number_of(Severity severity) {
  switch (severity) {
    case Severity::error: return 1;
    case Severity::warning: return 2;
    case Severity::note: return 3;
    case Severity::off: return 4;
  }
  stop_on_bug("an enum holds one of its members");
}

int number_of(Offer::Kind kind) {
  using enum Offer::Kind;
  switch (kind) {
    case function: return 3;
    case field: return 5;
    case variable: return 6;
    case variant: return 7;
    case word: return 14;
    case file: return 17;
    case record: return 18;
    case folder: return 19;
    case member: return 20;
    case param: return 21;
    case table: return 22;
  }
  stop_on_bug("an enum holds one of its members");
}

void write_place(JsonWriter& json, TextPlace place) {
  json.open_object().key("line").count(place.line).key("character").count(place.character).close();
}

void write_location(JsonWriter& json, const FileSpan& place, const UriOf& uri_of) {
  write_span(json.open_object().key("uri").text(uri_of(place.path)).key("range"), place.span);
  json.close();
}

void write_markdown(JsonWriter& json, std::string_view key, std::string_view text) {
  if (!text.empty()) json.key(key).open_object().key("kind").text("markdown").key("value").text(text).close();
}

void open_symbol(JsonWriter& json, const RecordSymbol& symbol, std::string_view table_key) {
  json.open_object().key("name").text(symbol.name).key("kind").integer(record_symbol).key(table_key).text(symbol.table);
}

std::string in_snippet(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "\\", "\\\\"), "$", "\\$"), "}", "\\}");
}

}  // namespace

const Datum& part_at(const Datum& datum, std::initializer_list<std::string_view> keys) {
  static const Datum nothing;
  const Datum* part = &datum;
  for (const std::string_view key : keys) part = part != nullptr ? part->find(key) : nullptr;
  return part != nullptr ? *part : nothing;
}

std::optional<TextPlace> read_place(const Datum& datum) {
  const auto count = [&](std::string_view key) {
    const Datum& number = part_at(datum, {key});
    return number.kind == Datum::Kind::number ? parse_integer(number.text).value_or(-1) : -1;
  };
  if (count("line") < 0 || count("character") < 0) return std::nullopt;
  return TextPlace{static_cast<std::size_t>(count("line")), static_cast<std::size_t>(count("character"))};
}

std::optional<TextSpan> read_span(const Datum& datum) {
  const std::optional<TextPlace> begin = read_place(part_at(datum, {"start"}));
  const std::optional<TextPlace> end = read_place(part_at(datum, {"end"}));
  if (!begin || !end) return std::nullopt;
  return TextSpan{*begin, *end};
}

Abilities read_abilities(const Datum& capabilities) {
  const auto has = [&](std::initializer_list<std::string_view> keys) {
    return part_at(capabilities, keys).text == "true";
  };
  return {has({"textDocument", "completion", "completionItem", "snippetSupport"}),
          has({"textDocument", "documentSymbol", "hierarchicalDocumentSymbolSupport"}),
          has({"workspace", "inlayHint", "refreshSupport"})};
}

void write_capabilities(JsonWriter& json) {
  constexpr int incremental = 2;
  json.open_object().key("positionEncoding").text("utf-16");
  json.key("textDocumentSync").open_object().key("openClose").boolean(true).key("change").integer(incremental);
  json.key("save").boolean(true).close();
  json.key("completionProvider").open_object().key("triggerCharacters").open_array();
  for (const char* character : {"<", "\"", "'", ".", "/", ":", "!"}) json.text(character);
  json.close().close();
  for (const char* provider : {"hoverProvider", "definitionProvider", "referencesProvider", "documentSymbolProvider",
                               "workspaceSymbolProvider", "inlayHintProvider"})
    json.key(provider).boolean(true);
  json.key("codeActionProvider").open_object().key("codeActionKinds").open_array().text("quickfix").close().close();
  json.key("renameProvider").open_object().key("prepareProvider").boolean(true).close();
  json.key("workspace").open_object().key("workspaceFolders").open_object();
  json.key("supported").boolean(true).key("changeNotifications").boolean(true).close().close().close();
}

void write_span(JsonWriter& json, TextSpan span) {
  write_place(json.open_object().key("start"), span.begin);
  write_place(json.key("end"), span.end);
  json.close();
}

void write_locations(JsonWriter& json, const std::vector<FileSpan>& places, const UriOf& uri_of) {
  json.open_array();
  for (const FileSpan& place : places) write_location(json, place, uri_of);
  json.close();
}

void write_diagnostic(JsonWriter& json, const Diagnostic& diagnostic, const UriOf& uri_of) {
  write_span(json.open_object().key("range"), diagnostic.span);
  json.key("severity").integer(number_of(diagnostic.severity)).key("code").text(diagnostic.rule);
  json.key("source").text("tabard").key("message").text(diagnostic.message);
  if (!diagnostic.related.empty()) {
    json.key("relatedInformation").open_array();
    for (const Diagnostic::Related& note : diagnostic.related) {
      write_location(json.open_object().key("location"), note.place, uri_of);
      json.key("message").text(note.message).close();
    }
    json.close();
  }
  json.close();
}

// Those of one file lie together.
void write_edits(JsonWriter& json, const std::vector<TextEdit>& edits, const UriOf& uri_of) {
  json.open_object().key("changes").open_object();
  for (std::size_t i = 0; i < edits.size(); ++i) {
    if (i == 0 || edits[i - 1].path != edits[i].path) json.key(uri_of(edits[i].path)).open_array();
    write_span(json.open_object().key("range"), edits[i].span);
    json.key("newText").text(edits[i].splice.text).close();
    if (i + 1 == edits.size() || edits[i + 1].path != edits[i].path) json.close();
  }
  json.close().close();
}

void write_quick_fixes(JsonWriter& json, const std::vector<QuickFix>& fixes, const UriOf& uri_of) {
  json.open_array();
  for (const QuickFix& fix : fixes) {
    json.open_object()
        .key("title")
        .text(fix.title)
        .key("kind")
        .text("quickfix")
        .key("isPreferred")
        .boolean(fix.is_preferred);
    write_diagnostic(json.key("diagnostics").open_array(), fix.diagnostic, uri_of);
    write_edits(json.close().key("edit"), fix.edits, uri_of);
    json.close();
  }
  json.close();
}

void write_hints(JsonWriter& json, const std::vector<Hint>& hints) {
  json.open_array();
  for (const Hint& hint : hints) {
    write_place(json.open_object().key("position"), hint.place);
    write_markdown(json.key("label").text(hint.label).key("paddingLeft").boolean(true), "tooltip", hint.doc);
    json.close();
  }
  json.close();
}

void write_symbols(JsonWriter& json, const std::vector<RecordSymbol>& symbols, const UriOf& uri_of) {
  json.open_array();
  for (const RecordSymbol& symbol : symbols) {
    open_symbol(json, symbol, "containerName");
    write_location(json.key("location"), {symbol.path, symbol.whole}, uri_of);
    json.close();
  }
  json.close();
}

void write_outline(JsonWriter& json, const std::vector<RecordSymbol>& symbols) {
  json.open_array();
  for (const RecordSymbol& symbol : symbols) {
    open_symbol(json, symbol, "detail");
    write_span(json.key("range"), symbol.whole);
    write_span(json.key("selectionRange"), symbol.key);
    json.close();
  }
  json.close();
}

void write_hover(JsonWriter& json, const Hover& hover, std::string_view text, std::size_t line) {
  write_markdown(json.open_object(), "contents", hover.text);
  const bool is_on_line = hover.begin < hover.end && hover.end <= text.size() &&
                          text.substr(hover.begin, hover.end - hover.begin).find_first_of("\r\n") == npos;
  if (is_on_line) write_span(json.key("range"), span_on_line(text, line, hover.begin, hover.end));
  json.close();
}

void write_offers(JsonWriter& json, const Offers& offers, std::string_view text, std::size_t line,
                  Abilities abilities) {
  json.open_object().key("isIncomplete").boolean(offers.is_cut).key("items").open_array();
  TextSpan span;
  for (std::size_t i = 0; i < offers.items.size(); ++i) {
    const Offer& offer = offers.items[i];
    if (i == 0 || offer.begin != offers.items[i - 1].begin || offer.end != offers.items[i - 1].end)
      span = span_on_line(text, line, offer.begin, offer.end);
    json.open_object().key("label").text(offer.label).key("kind").integer(number_of(offer.kind));
    json.text_if_any("detail", offer.detail).key("sortText").text(fmt::format("{:05}", i));
    write_markdown(json, "documentation", offer.doc);
    // An editor matches what is typed against this, and a tag's `type:` is typed too.
    if (offer.text.size() > offer.label.size() && offer.text.ends_with(offer.label))
      json.key("filterText").text(offer.text);

    const bool is_snippet = abilities.has_snippets && !offer.text_after.empty();
    if (is_snippet) json.key("insertTextFormat").integer(snippet_format);
    write_span(json.key("textEdit").open_object().key("range"), span);
    json.key("newText").text(is_snippet ? in_snippet(offer.text) + "$0" + in_snippet(offer.text_after)
                                        : offer.text + offer.text_after);
    json.close().close();
  }
  json.close().close();
}

}  // namespace tabard
