// How far what starts on a line reaches, by the structure of its file.
#pragma once

#include <vector>

#include "source/source_set.h"

namespace tabard {

class Extents {
 public:
  // Of a file that is malformed, only its lines are known.
  explicit Extents(const SourceFile& file);

  // Past the line that starts at `offset`, and past every record, value or statement that starts on it.
  std::size_t end_of_line_at(std::size_t offset) const;
  // Whether it lies in a text of several lines, below the first: there, what looks like a comment is none.
  bool is_in_long_text(std::size_t offset) const;

 private:
  const SourceFile& file_;
  // In the order of their starts.
  std::vector<Range> ranges_, long_texts_;
};

}  // namespace tabard
