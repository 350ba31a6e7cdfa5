// The parts of XML that pugixml is not trusted with: references, and saying what is wrong with a tag.
#pragma once

#include <string>
#include <string_view>

#include "read/reader.h"

namespace tabard {

// The name between the `&` at `offset` and its `;`, or nothing.
std::string_view reference_at(std::string_view text, std::size_t offset);
// Appends `raw` with its references replaced and its line ends made `\n`. Returns the offset of the first `&` that
// starts no valid reference, or npos.
std::size_t unescape_xml(std::string_view raw, std::string& text);
void fail_bad_reference(const SourceFile& file, std::size_t offset, ReadReport& report);

// Past the `>` of the tag, comment or the like that opens at `offset`, or npos.
std::size_t end_of_markup(std::string_view text, std::size_t offset);
// Past the closing tag of the element that opens at `offset`, in text that is well-formed.
std::size_t end_of_element(std::string_view text, std::size_t offset);
// `text` as it is written between tags, or between the quotes `quote` of an attribute.
std::string escape_xml(std::string_view text, char quote = 0);
// The name of the tag that opens at `offset`.
std::string_view tag_name_at(std::string_view text, std::size_t offset);

// Fails `report` for tags that do not pair up, naming both.
void fail_unpaired_tag(const SourceFile& file, std::size_t offset, ReadReport& report);
// Fails `report` for a malformed tag near `offset`, pointing at an unclosed quote if that is the cause.
void fail_malformed_tag(const SourceFile& file, std::size_t offset, const std::string& error, ReadReport& report);

}  // namespace tabard
