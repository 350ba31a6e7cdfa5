// How a format writes, adds and takes out a value, in the style of what is there. A speller only proposes: edit/ reads
// the result again, and keeps it only if it is what was meant.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "read/reader.h"

namespace tabard {

// A value as text, with what a format must know to write it as its own kind.
struct Plain {
  enum class Kind : std::uint8_t { text, number, boolean };
  // An engine writes a reference and an enum's member in forms of its own.
  enum class Meaning : std::uint8_t { itself, link, member };

  Kind kind = Kind::text;
  std::string text;
  Meaning meaning = Meaning::itself;
};

inline constexpr const char* unknown_member_form =
    "nothing in the file shows whether that is written as a name or a number";

// Text in place of the bytes from `begin` to `end`.
struct Splice {
  std::size_t begin = 0, end = 0;
  std::string text;
};

// Rows and columns count from 1.
struct CellWrite {
  std::uint32_t sheet = 0, row = 0, column = 0;
  // Nothing empties the cell.
  std::optional<Plain> value;
  // The cell of the same sheet whose style a new one takes.
  std::uint32_t model_row = 0, model_column = 0;
};

// `text` with the splices made; nothing if two overlap. Those at one place are made in their order.
std::optional<std::string> spliced(std::string_view text, std::vector<Splice> splices);

struct Spelling {
  std::vector<Splice> splices;
  std::vector<CellWrite> cells;
};

// A node of an outline.
struct Spot {
  const Request* request = nullptr;
  const Node* node = nullptr;
  // Null at a root.
  const Node* parent = nullptr;
};

struct NewEntry {
  std::string name;
  // It holds either a value or further entries.
  Plain value;
  std::vector<NewEntry> inner;
  // The same entry in another record, and the child that it should come after. Either may be null.
  const Node* model = nullptr;
  const Node* follows = nullptr;
};

// One is made for each set of changes to a file. A failure says why that change cannot be written.
class Speller {
 public:
  Speller(const SourceFile& file, std::string_view line_break)
      : file_(file), text_(file.text), line_break_(line_break) {}
  virtual ~Speller() = default;

  // `model` is a value whose style to follow: the old one, that of another record, or null.
  virtual Result<Spelling> set(const Spot& spot, const Plain& value, const Node* model) = 0;
  // All that one container gains.
  virtual Result<Spelling> insert(const Spot& container, std::span<const NewEntry> entries) = 0;
  virtual Result<Spelling> remove(const Spot& spot) = 0;
  // What could only be spelt once all changes were known.
  virtual Spelling finish() { return {}; }

 protected:
  std::size_t offset(Position position) const { return file_.offset(position); }
  Spelling replacing(Range range, std::string text) const;
  // Before the line break of the line that holds `at`.
  std::size_t end_of_line(std::size_t at) const;
  // The first place from `at` on that is in no comment, and no white space.
  std::size_t skip_blank(std::size_t at) const;
  // The end of the line, if only comments stand between `at` and it.
  std::optional<std::size_t> end_of_blank_line(std::size_t at) const;
  // Takes the lines too, if nothing else stands on them.
  Splice erasing(std::size_t begin, std::size_t end) const;
  // Of the children that are written inside `container` and that `fit`, the last that is not past `follows`, or else
  // the last of all. Null if there is none.
  static const Node* neighbour(const Node& container, const Node* follows,
                               const std::function<bool(const Node&)>& fits);

  const SourceFile& file_;
  std::string_view text_;
  std::string line_break_;
};

}  // namespace tabard
