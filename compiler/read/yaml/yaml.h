// What the table of formats needs of YAML.
#pragma once

#include "read/piece.h"

namespace tabard {

ReadReport read_yaml(const SourceFile& file, Requests requests, const RecordSink& sink);
ReadReport read_yaml_piece(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink);
ReadReport read_yaml_rest(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink);
std::vector<PieceReader> cut_yaml(const SourceFile& file, Requests requests, const NextCut& next_cut);
void sketch_yaml(Sketch& sketch);
std::unique_ptr<Speller> make_yaml_speller(const SourceFile& file, Requests requests, std::string_view line_break);

}  // namespace tabard
