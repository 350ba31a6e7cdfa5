// Places as an editor counts them: lines from 0, and characters in units of UTF-16.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "read/speller.h"
#include "source/source_set.h"

namespace tabard {

struct TextPlace {
  std::size_t line = 0, character = 0;
  auto operator<=>(const TextPlace&) const = default;
};

struct TextSpan {
  TextPlace begin, end;
  auto operator<=>(const TextSpan&) const = default;
};

struct FileSpan {
  std::string path;
  TextSpan span;
  auto operator<=>(const FileSpan&) const = default;
};

// Nothing past the last line. A character past its line's end is that end.
std::optional<std::size_t> offset_at(std::string_view text, TextPlace place);
// What lies past the text is its end.
std::pair<std::size_t, std::size_t> offsets_of(std::string_view text, TextSpan span);
// Of bytes on the line of `offset`, whose number is known.
TextSpan span_on_line(std::string_view text, std::size_t line, std::size_t begin, std::size_t end);

// One change to a file's text, told in both ways.
struct TextEdit {
  std::string path;
  TextSpan span;
  Splice splice;
};

// For the positions of one check.
class Places {
 public:
  explicit Places(const SourceSet& sources) : sources_(sources) {}

  // Nothing where no editor can go: in a built-in pack, or in no file. A workbook has only its start.
  std::optional<FileSpan> find(Range range);
  TextSpan span_of(Range range) { return {place_of(range.begin), place_of(range.end())}; }
  TextEdit edit(const SourceFile& file, Splice splice);

 private:
  TextPlace place_of(Position position);

  const SourceSet& sources_;
  // The place at which each block of a file's bytes starts, as far as that has been needed.
  std::map<const SourceFile*, std::vector<TextPlace>> blocks_;
};

}  // namespace tabard
