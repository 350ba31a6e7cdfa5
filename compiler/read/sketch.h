// The tree of a text that may be half typed, as far as it matters to one place in it. A format's `sketch` function
// never fails: it guesses, and tells this what it finds. Texts stay as they are written, escapes and all.
#pragma once

#include <deque>
#include <vector>

#include "read/node.h"
#include "source/source_set.h"

namespace tabard {

class Sketch {
 public:
  // What a lone word at the caret is taken for, where it could be either.
  enum class Word : std::uint8_t { value, name };

  Sketch(const SourceFile& file, std::size_t caret, Word word);
  Sketch(const Sketch&) = delete;
  Sketch& operator=(const Sketch&) = delete;

  // Its children are the roots.
  const Node& document() const { return nodes_.front(); }

  // Whether the other `Word` would give another tree.
  bool has_met_either() const { return has_met_either_; }

  std::string_view text() const { return file_.text; }
  // Asked of a word at the caret that could be either.
  bool takes_word_for_name() {
    has_met_either_ = true;
    return word_ == Word::name;
  }
  bool holds_caret(std::size_t begin, std::size_t end) const { return begin <= caret_ && caret_ < end; }
  // Nothing from here on is wanted.
  bool is_past(std::size_t offset) const { return offset >= text().size() || offset > caret_ + reach; }
  // Where a text ends that starts at `begin` and has lost its closing quote.
  std::size_t end_of_unclosed(std::size_t begin) const;

  // These two are of the next node. Quotes at the ends of a name or a scalar are no part of its text.
  void name(std::size_t begin, std::size_t end);
  void tag(std::size_t begin, std::size_t end);
  bool has_name() const { return next_.name_position != Position::none; }
  bool has_tag() const { return next_.tag != nullptr; }
  Node& scalar(std::size_t begin, std::size_t end);
  // The value that a name or a tag lacks, if one waits.
  void leave_empty();
  Node& open(NodeKind kind, std::size_t offset);
  void close(std::size_t offset);

  std::size_t depth() const { return open_.size() - 1; }
  // From 1 for a root, to `depth()`; 0 is the document.
  Node& opened(std::size_t level) { return *open_[level].node; }
  Range range(std::size_t begin, std::size_t end) const { return {file_.at(begin), end - begin}; }
  std::size_t offset(Position position) const { return file_.offset(position); }

 private:
  // What ends further than this before the caret is dropped, so that a large file takes little memory.
  static constexpr std::size_t reach = std::size_t{64} << 10;

  struct Open {
    Node* node;
    // The link that leads to it, and the one for its next child.
    Node** link;
    Node** end;
    std::size_t nodes_before;
    // The containers in it that are past the limit on nesting, and so are not made.
    std::size_t too_deep = 0;
  };

  Node& add(NodeKind kind, Range position);
  std::string_view unquoted(std::size_t begin, std::size_t end) const;

  const SourceFile& file_;
  std::size_t caret_;
  Word word_;
  bool has_met_either_ = false;
  std::deque<Node> nodes_;
  std::vector<Open> open_;
  Node next_;
};

// JSON, or the part of YAML that is in brackets.
enum class Brackets : std::uint8_t { json, yaml };
// From `offset` on. In YAML it ends with the first bracket's partner, or before a line that is indented by less than
// `indentation`. Returns where.
std::size_t sketch_brackets(Sketch& sketch, std::size_t offset, Brackets dialect, std::size_t indentation = 0);
// Past the quoted text that opens at `offset`, which is taken to end on its line.
std::size_t end_of_typed_quote(const Sketch& sketch, std::size_t offset);

}  // namespace tabard
