// What the table of formats needs of XML.
#pragma once

#include "read/piece.h"

namespace tabard {

ReadReport read_xml(const SourceFile& file, Requests requests, const RecordSink& sink);
ReadReport read_xml_piece(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink);
std::vector<PieceReader> cut_xml(const SourceFile& file, Requests requests, const NextCut& next_cut);
void sketch_xml(Sketch& sketch);
std::string_view find_xml_root(std::string_view text);
std::unique_ptr<Speller> make_xml_speller(const SourceFile& file, Requests requests, std::string_view line_break);

}  // namespace tabard
