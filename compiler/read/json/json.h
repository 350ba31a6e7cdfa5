// What the table of formats needs of JSON.
#pragma once

#include "read/piece.h"

namespace tabard {

ReadReport read_json(const SourceFile& file, Requests requests, const RecordSink& sink);
// Nothing, having started the sink over, unless the piece's `document` is of the plainest kind.
std::optional<ReadReport> read_plain_json(const SourceFile& file, const Piece& piece, const std::string& document,
                                          Requests requests, const RecordSink& sink);
ReadReport read_json_piece(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink);
ReadReport read_relaxed_json(const SourceFile& file, Requests requests, const RecordSink& sink);
ReadReport read_json_rest(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink);
std::vector<PieceReader> cut_json(const SourceFile& file, Requests requests, const NextCut& next_cut);
void sketch_json(Sketch& sketch);
std::unique_ptr<Speller> make_json_speller(const SourceFile& file, Requests requests, std::string_view line_break);

}  // namespace tabard
