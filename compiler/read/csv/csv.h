// What the table of formats needs of CSV.
#pragma once

#include "read/reader.h"

namespace tabard {

ReadReport read_csv(const SourceFile& file, Requests requests, const RecordSink& sink);
std::vector<PieceReader> cut_csv(const SourceFile& file, Requests requests, std::size_t piece_bytes);
std::unique_ptr<Speller> make_csv_speller(const SourceFile& file, Requests requests, std::string_view line_break);

}  // namespace tabard
