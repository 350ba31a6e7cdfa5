// Reading a large file in pieces: each format has a cutter, and its reader reads a piece.
#pragma once

#include <algorithm>

#include "read/reader.h"

namespace tabard {

// A stretch of a file, with the text that makes it a whole document.
struct Piece {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string before;
  std::string after;

  bool operator==(const Piece&) const = default;
  bool is_whole(const SourceFile& file) const { return end - begin == file.text.size(); }
  // The document goes to `buffer`.
  void assemble(const SourceFile& file, std::string& buffer) const;
  // Where an offset in the document lies in the file.
  std::size_t file_offset(std::size_t offset) const {
    return std::min(end, begin + offset - std::min(offset, before.size()));
  }
};

struct PieceReader {
  Piece piece;
  std::function<ReadReport(const RecordSink&)> read;
  // Whether it read what the cutter took it for. Empty where not failing shows that.
  std::function<bool(const ReadReport&)> is_as_guessed;
};

// The top-level key of the list whose items are the request's records, whatever their place in it; nothing if it wants
// more.
std::optional<std::string> list_key(const Request& request);

}  // namespace tabard
