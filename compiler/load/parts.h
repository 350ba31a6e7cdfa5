// What a piece of a file was read into. When a large file is edited, the parts that lie before and after the edit are
// used again, with their positions moved, so that a keystroke costs one piece.
#pragma once

#include <optional>
#include <vector>

#include "load/record_reader.h"
#include "read/piece.h"

namespace tabard {

struct Part {
  // Nothing for a whole file, and for a part that cannot be used again.
  std::optional<Piece> piece;
  ReadReport report;
  // By request.
  std::vector<std::vector<Statement>> statements;
  // Holds the statements, if they are to be kept.
  Arena arena;
};

class EarlierParts {
 public:
  EarlierParts() = default;
  // `file` has left its source set.
  EarlierParts(SourceFile file, std::vector<Part> parts);

  // First of all: drops the parts whose text is not the same in the file as it is now.
  void follow_edit(const SourceFile& file);
  // Where the piece that starts at `begin` should end, for the pieces to be those of the parts.
  std::size_t next_cut(std::size_t begin, std::size_t piece_bytes) const;
  // The last of the pieces that cover the file from its start without a gap; null if there is none.
  const Piece* last_of_opening() const;

  // Several threads may take different pieces.
  std::optional<Part> take(const Piece& piece, const SourceFile& file);
  // Adds those that were not taken, and that overlap none of `parts` that was read well.
  void give_rest(const SourceFile& file, std::vector<Part>& parts);

 private:
  struct Entry {
    // Where it lies now. The part's own piece says where it lay.
    Piece piece;
    std::optional<Part> part;
  };

  std::string text_;
  Position start_ = Position::none;
  // In order.
  std::vector<Entry> entries_;
};

}  // namespace tabard
