// The reader of each format, for reader.cpp to choose from.
#pragma once

#include "read/reader.h"

namespace tabard {

ReadReport read_xml(const SourceFile& file, Requests requests, const RecordSink& sink);
ReadReport read_yaml(const SourceFile& file, Requests requests, const RecordSink& sink);
ReadReport read_json(const SourceFile& file, Requests requests, const RecordSink& sink);
ReadReport read_csv(const SourceFile& file, Requests requests, const RecordSink& sink);

ReadReport read_xlsx(const SourceFile& file, Requests requests, const RecordSink& sink);
ReadReport read_lpc(const SourceFile& file, Requests requests, const RecordSink& sink);

std::vector<PieceReader> cut_xml(const SourceFile& file, Requests requests, std::size_t piece_bytes);
std::vector<PieceReader> cut_json(const SourceFile& file, Requests requests, std::size_t piece_bytes);
std::vector<PieceReader> cut_yaml(const SourceFile& file, Requests requests, std::size_t piece_bytes);
std::vector<PieceReader> cut_csv(const SourceFile& file, Requests requests, std::size_t piece_bytes);

// A stretch of a file, with the text that makes it a whole document.
struct Piece {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string before;
  std::string after;

  // The document goes to `buffer`.
  void assemble(const SourceFile& file, std::string& buffer) const;
  // Where an offset in the document lies in the file.
  std::size_t file_offset(std::size_t offset) const {
    return std::min(end, begin + offset - std::min(offset, before.size()));
  }
};

// For the cutters, which are in files of their own.
ReadReport read_xml_piece(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink);
ReadReport read_yaml_piece(const SourceFile& file, const Piece& piece, Requests requests, const RecordSink& sink);

}  // namespace tabard
