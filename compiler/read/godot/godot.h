// What the table of formats needs of Godot's text resources.
#pragma once

#include <map>

#include "read/reader.h"

namespace tabard {

ReadReport read_godot(const SourceFile& file, Requests requests, const RecordSink& sink);
std::unique_ptr<Speller> make_godot_speller(const SourceFile& file, Requests requests, std::string_view line_break);
std::optional<Format::Refusal> refuse_godot_binary(std::string_view bytes);

// By its path, the id of each `ext_resource` as it is written.
std::map<std::string, std::string> find_external_resources(const SourceFile& file);

}  // namespace tabard
