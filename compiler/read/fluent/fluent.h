// What the table of formats needs of Fluent's messages.
#pragma once

#include "read/reader.h"

namespace tabard {

ReadReport read_fluent(const SourceFile& file, Requests requests, const RecordSink& sink);
std::unique_ptr<Speller> make_fluent_speller(const SourceFile& file, Requests requests, std::string_view line_break);

}  // namespace tabard
