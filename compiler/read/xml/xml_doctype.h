// A DOCTYPE's own entities and default attributes, which pugixml passes over. They are written out before parsing, and
// nothing external is ever loaded.
#pragma once

#include "read/reader.h"

#include <optional>
#include <string>
#include <vector>

namespace tabard {

// A document with its entities and defaults written out, and the way back to the file.
class ExpandedXml {
 public:
  // Nothing if the file needs no expansion, or if `report` has failed.
  static std::optional<ExpandedXml> of(const SourceFile& file, ReadReport& report);

  const std::string& text() const { return text_; }
  // What the DOCTYPE gave stands at its reference, or at the tag that it adds to.
  std::size_t file_offset(std::size_t offset) const;
  // As that, for the offset just past something.
  std::size_t file_end(std::size_t offset) const;
  bool is_default(std::size_t offset) const;

 private:
  class Expander;
  // The stretches of the text, in order, each with the bytes of the file that it stands for.
  struct Stretch {
    enum class Kind : std::uint8_t { copied, entity, defaults };
    Kind kind;
    std::size_t offset, begin, end;
  };

  const Stretch& stretch_at(std::size_t offset) const;

  std::string text_;
  std::vector<Stretch> stretches_;
};

// Where the declarations inside the DOCTYPE's brackets start, or npos.
std::size_t find_declarations(std::string_view text);

}  // namespace tabard
