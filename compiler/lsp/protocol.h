// Reads the protocol's structures, and writes ours as those.
#pragma once

#include <initializer_list>

#include "compare/datum.h"
#include "editor/completion.h"
#include "editor/hover.h"
#include "editor/navigation.h"
#include "editor/quick_fixes.h"
#include "print/json_writer.h"

namespace tabard {

// What lies under these keys; null where there is nothing.
const Datum& part_at(const Datum& datum, std::initializer_list<std::string_view> keys);
std::optional<TextPlace> read_place(const Datum& datum);
std::optional<TextSpan> read_span(const Datum& datum);

// What the editor says that it can take.
struct Abilities {
  bool has_snippets = false, has_symbol_trees = false, refreshes_hints = false;
};
Abilities read_abilities(const Datum& capabilities);
void write_capabilities(JsonWriter& json);

using UriOf = std::function<std::string(const std::string& path)>;

void write_span(JsonWriter& json, TextSpan span);
void write_locations(JsonWriter& json, const std::vector<FileSpan>& places, const UriOf& uri_of);
void write_diagnostic(JsonWriter& json, const Diagnostic& diagnostic, const UriOf& uri_of);
void write_edits(JsonWriter& json, const std::vector<TextEdit>& edits, const UriOf& uri_of);
void write_quick_fixes(JsonWriter& json, const std::vector<QuickFix>& fixes, const UriOf& uri_of);
void write_hints(JsonWriter& json, const std::vector<Hint>& hints);
// With the place of each, as in a search; or as the outline of one file.
void write_symbols(JsonWriter& json, const std::vector<RecordSymbol>& symbols, const UriOf& uri_of);
void write_outline(JsonWriter& json, const std::vector<RecordSymbol>& symbols);
// Both are of `text`, and of a place on `line`.
void write_hover(JsonWriter& json, const Hover& hover, std::string_view text, std::size_t line);
void write_offers(JsonWriter& json, const Offers& offers, std::string_view text, std::size_t line, Abilities abilities);

}  // namespace tabard
