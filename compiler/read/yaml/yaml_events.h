// Makes records of the events of any YAML parser, adding the aliases, merge keys and strictness that they lack.
#pragma once

#include <map>
#include <vector>

#include "read/piece.h"
#include "read/tree_builder.h"

namespace tabard {

// Offsets are the file's. A method that gives false has failed the report, and the parser must stop.
class YamlEvents {
 public:
  // An anchor's number in its document, from 1.
  enum class Anchor : std::size_t { none };  // NOLINT(performance-enum-size): it holds any number

  struct Event {
    enum class Kind : std::uint8_t { scalar, null, map, list, close };

    Kind kind = Kind::close;
    // A scalar lies between these, past its anchor and tag. A container starts at the first, and is closed before the
    // second. A null that is not written has only an `end`.
    std::size_t offset = 0, end = 0;
    std::string_view text;
    TreeBuilder::Style style = TreeBuilder::Style::bare;
    // Without its `!`. Empty if there is none, or if it is one of YAML's own.
    std::string_view tag;
    Range tag_position;
  };

  // As a parser that knows where things end gives it. `start` is before the anchor and the tag, which is in full.
  struct Scalar {
    std::size_t start = 0, end = 0;
    std::string_view text, tag;
    bool is_plain = false;
    Anchor anchor = Anchor::none;
  };

  YamlEvents(const SourceFile& file, Requests requests, const RecordSink& sink, ReadReport& report,
             TreeBuilder::Texts texts = TreeBuilder::Texts::passing)
      : file_(file), report_(report), builder_(requests, texts, sink, report) {}

  void start_document(std::size_t offset);
  // `start` is before the anchor and the tag.
  bool scalar(const Event& event, std::size_t start, Anchor anchor);
  // As `scalar`, for one with a tag, which is given in full.
  bool tagged_scalar(Event event, std::string_view tag, std::size_t start, Anchor anchor);
  // It may give false without failing the report, for what only yaml-cpp is to read.
  bool parsed_scalar(const Scalar& scalar);
  // `tag` is given in full, and may be empty.
  bool open(Event event, std::string_view tag, Anchor anchor);
  // `end` matters only after a bracket.
  bool close(std::size_t end);
  bool alias(std::size_t offset, std::size_t end, Anchor anchor);

  bool expects_key() const { return !open_.empty() && open_.back() == Expecting::key; }
  bool is_in_brackets() const { return !brackets_.empty(); }
  // Where the last thing that was understood starts.
  std::size_t last_offset() const { return last_offset_; }

 private:
  enum class Expecting : std::uint8_t { item, key, value };

  bool fail(const BuiltIn& kind, std::size_t offset, std::size_t end, std::string message);
  // Finds it after `start`, and returns where it stands.
  Range take_tag(Event& event, std::string_view tag, std::size_t start) const;
  void record(const Event& event, Anchor anchor);
  bool handle(const Event& event, Anchor anchor);

  const SourceFile& file_;
  ReadReport& report_;
  TreeBuilder builder_;
  std::vector<Expecting> open_;
  // Where the open flow collections start.
  std::vector<std::size_t> brackets_;
  // The last token, and the end of all that has been read.
  std::size_t last_offset_ = 0, last_length_ = 0, last_end_ = 0;
  std::vector<Event> recorded_;
  Arena recorded_texts_;
  // Each anchor's range in `recorded_`, which ends at 0 while it is open.
  std::map<Anchor, std::pair<std::size_t, std::size_t>> anchors_;
  std::vector<std::pair<Anchor, std::size_t>> recording_;
  std::size_t expanded_ = 0;
};

// Both are exact about where values end, and give false if they refuse the piece or might read it otherwise than
// yaml-cpp. `document` is the piece's, and ends with a line break. The first gives texts that last as long as that.
bool parse_plain_yaml(std::string_view document, const Piece& piece, YamlEvents& events);
bool parse_with_libyaml(std::string_view document, const Piece& piece, YamlEvents& events);
// The authority: it reads what it is given, or fails `report` with the cause.
void parse_with_yaml_cpp(const SourceFile& file, const Piece& piece, YamlEvents& events, ReadReport& report);

}  // namespace tabard
