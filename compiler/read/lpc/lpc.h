// What the table of formats needs of LPC source.
#pragma once

#include "read/reader.h"

namespace tabard {

ReadReport read_lpc(const SourceFile& file, Requests requests, const RecordSink& sink);
std::vector<Range> find_lpc_statements(const SourceFile& file);
std::unique_ptr<Speller> make_lpc_speller(const SourceFile& file, Requests requests, std::string_view line_break);

}  // namespace tabard
