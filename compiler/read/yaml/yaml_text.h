// Looks at YAML's text where yaml-cpp's events say too little, and spells a scalar.
#pragma once

#include <string>
#include <string_view>

namespace tabard {

inline bool is_quote(char c) { return c == '"' || c == '\''; }
// Whether a value could open at `offset`, going by what stands before it.
bool starts_value(std::string_view text, std::size_t offset);

// `text` as a YAML scalar that is safe anywhere, in quotes only if it needs them.
std::string yaml_text(std::string_view text);
// With the escapes that YAML and JSON share.
std::string in_double_quotes(std::string_view text);
// Whether it has a control character, a line break of any kind, or another that only an escape can write.
bool needs_escapes(std::string_view text);
bool needs_escape(char32_t c);

// Whether a `---` or `...` line stands between `from` and a document at `offset`.
bool is_document_start(std::string_view text, std::size_t from, std::size_t offset);
inline bool is_null_word(std::string_view text) {
  return text == "~" || text == "null" || text == "Null" || text == "NULL";
}
// `~` or `null` in one of its spellings, if that is the whole scalar at `offset`.
std::string_view null_word_at(std::string_view text, std::size_t offset);
bool is_key_end(std::string_view text, std::size_t offset);
// Past an anchor and a tag.
std::size_t skip_properties(std::string_view text, std::size_t offset);
// Past the closing quote of the scalar that opens at `offset`, or npos.
std::size_t end_of_quoted(std::string_view text, std::size_t offset);
// Past the scalar at `offset` that was read as `value`.
std::size_t end_of_scalar(std::string_view text, std::size_t offset, std::string_view value);
// A quote that closes only on a later line that is no further indented: it lost its partner, and took another's.
// `holder` is the outermost bracket around it, or else its own start, with any anchor and tag.
bool is_runaway_quote(std::string_view text, std::size_t offset, std::size_t holder);
// Where brackets open past the nesting limit, or npos. yaml-cpp would hold them all in memory before its first event.
std::size_t find_deep_flow(std::string_view text);

}  // namespace tabard
