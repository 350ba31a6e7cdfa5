// What the table of formats needs of TOML.
#pragma once

#include "read/reader.h"

namespace tabard {

ReadReport read_toml(const SourceFile& file, Requests requests, const RecordSink& sink);
std::unique_ptr<Speller> make_toml_speller(const SourceFile& file, Requests requests, std::string_view line_break);

}  // namespace tabard
