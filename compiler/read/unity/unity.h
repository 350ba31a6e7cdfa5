// What the table of formats needs of Unity's assets and prefabs.
#pragma once

#include "read/reader.h"

namespace tabard {

ReadReport read_unity(const SourceFile& file, Requests requests, const RecordSink& sink);
std::unique_ptr<Speller> make_unity_speller(const SourceFile& file, Requests requests, std::string_view line_break);
std::optional<Format::Refusal> refuse_unity_binary(std::string_view bytes);

// In the text of a `.meta` file. Empty if there is none.
std::string_view guid_in_meta(std::string_view meta);
// Unity writes a list of whole numbers, enums or bools as one run of hexadecimal bytes, the lowest first. Nothing if
// `text` is not such a run, of items of this size.
std::optional<std::vector<std::string>> unpack_numbers(std::string_view text, std::size_t item_bytes, bool is_signed);

}  // namespace tabard
