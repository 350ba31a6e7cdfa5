// What the table of formats needs of CSV.
#pragma once

#include "read/piece.h"

namespace tabard {

ReadReport read_csv(const SourceFile& file, Requests requests, const RecordSink& sink);
std::vector<PieceReader> cut_csv(const SourceFile& file, Requests requests, const NextCut& next_cut);
// In quotes if it could need them, whatever the delimiter.
std::string cell_text(std::string_view text);
std::unique_ptr<Speller> make_csv_speller(const SourceFile& file, Requests requests, std::string_view line_break);

}  // namespace tabard
