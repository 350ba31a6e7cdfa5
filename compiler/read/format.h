// The formats that content may be written in. Each has a folder here, and a row of the table in format.cpp.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "source/source_set.h"

namespace tabard {

class Sketch;
class Speller;
struct CellWrite;
struct Piece;
struct PieceReader;
struct ReadReport;
struct RecordSink;
struct Request;

using Requests = std::span<const Request>;
// Of the piece that starts at an offset: the least offset at which it should end.
using NextCut = std::function<std::size_t(std::size_t)>;

// Those that are empty, the format lacks.
struct CommentMarks {
  enum class Place : std::uint8_t { anywhere, after_space, line_start };

  std::array<std::string_view, 3> line;
  std::string_view open, close;
  // Where one of `line` starts a comment.
  Place place = Place::anywhere;

  bool opens_line_comment(std::string_view text) const;
};

struct Format {
  enum class Layout : std::uint8_t {
    tree,    // maps and lists
    markup,  // elements, so that even a record has a name
    sheet,   // rows of cells
    code     // a program, which does much that is no content
  };
  struct OpenFailure {
    std::string message;
    bool is_past_limit = false;
  };

  struct Refusal {
    std::string message, help;
  };

  std::string_view name;
  std::array<std::string_view, 3> extensions;
  Layout layout = Layout::tree;
  CommentMarks comments;
  ReadReport (*read)(const SourceFile&, Requests, const RecordSink&) = nullptr;
  // Null where a file is always read whole.
  std::vector<PieceReader> (*cut)(const SourceFile&, Requests, const NextCut&) = nullptr;
  // Reads from a piece's start to the file's end, and words a fault as `read` would. Only a format has it whose pieces
  // rest on nothing but their own text, so that they outlast an edit elsewhere.
  ReadReport (*read_rest)(const SourceFile&, const Piece&, Requests, const RecordSink&) = nullptr;
  // Follows text that may be malformed. Null where an editor mends the line, and calls `read`.
  void (*sketch)(Sketch&) = nullptr;
  // `line_break` is the file's own.
  std::unique_ptr<Speller> (*make_speller)(const SourceFile&, Requests, std::string_view line_break) = nullptr;
  // Only for a format that is not text: fills in a source file's text and cells, and gives its bytes with new cells.
  std::optional<OpenFailure> (*open)(std::string_view bytes, SourceFile&) = nullptr;
  Result<std::string> (*write_cells)(std::string_view bytes, const SourceFile&, std::span<const CellWrite>) = nullptr;
  // Where each statement or section lies, in the order of their starts. Null where the nodes tell that.
  std::vector<Range> (*statements)(const SourceFile&) = nullptr;
  // Only for markup: the name of the first element, or nothing.
  std::string_view (*root_name)(std::string_view text) = nullptr;
  // Only for a format that has a binary form too: why such a file is not read.
  std::optional<Refusal> (*refuse_binary)(std::string_view bytes) = nullptr;
  // Only where the file may name its own in a header.
  std::string (*find_encoding)(std::string_view bytes) = nullptr;
  // The file of the same name with this after it says more about it.
  std::string_view companion;
  // A list of whole numbers may be one run of hexadecimal digits.
  bool packs_numbers = false;
  // A text as a whole value, where the author has typed no quotes. Null where it never needs any.
  std::string (*spell_text)(std::string_view) = nullptr;
  // An enum's member is written as its number.
  bool numbers_members = false;

  bool is_text() const { return open == nullptr; }
  bool is_sheet() const { return layout == Layout::sheet; }
  bool is_code() const { return layout == Layout::code; }
};

std::span<const Format> formats();
// There must be one.
const Format& format_named(std::string_view name);
// By its extension; null if that tells none.
const Format* format_of_file(std::string_view path);

}  // namespace tabard
