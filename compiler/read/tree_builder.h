// Turns the events of a YAML or JSON parser into records, holding no more than one record's tree at a time.
#pragma once

#include <set>
#include <string>

#include "read/record_finder.h"

namespace tabard {

class TreeBuilder {
 public:
  // Texts that are `lasting` outlive their record, and are not copied.
  enum class Texts : std::uint8_t { lasting, passing };
  enum class Style : std::uint8_t { bare, quoted, bracketed, implied };

  TreeBuilder(Requests requests, Texts texts, const RecordSink& sink, ReadReport& report)
      : finder_(requests, false, sink, report), texts_(texts), report_(report) {}

  // The next node's name.
  void key(std::string_view name, Range position);
  // The entries of a merge key's value go to the map that holds it, unless that has their names.
  void merge_key(Range position);
  // The next node's tag.
  void tag(std::string_view text, Range position);
  void scalar(NodeKind kind, std::string_view text, Range position, Style style);
  // False, with the report failed, past the limit on nesting.
  bool open(NodeKind kind, Range position, Style style);
  void close(Position end);
  // For the node that was just finished, where it is not written at its own position.
  void set_end(Position end);
  // Whether the next node lies in a part of the file that nobody wants.
  bool is_skipping() const { return skipped_ > 0; }
  std::size_t depth() const { return skipped_ + descended_.size() + building_.size(); }

 private:
  struct Descended {
    bool is_merged = false;
    std::set<std::string, std::less<>> wanted_names;
  };
  struct Building {
    Node* node;
    ChildAppender children;
    std::vector<const Node*> merged;
    bool is_merged;
  };

  Node* make(NodeKind kind, Range position, Style style);
  bool is_merging(NodeKind kind) const;
  void note_wanted();
  void note_top_name(bool is_scalar);
  void merge_into(Building& map, const Node& source);
  void hand_over(const Node& node);

  RecordFinder finder_;
  Texts texts_;
  ReadReport& report_;
  Arena arena_;
  std::string name_copy_;
  std::string_view name_;
  Range name_position_;
  std::string tag_;
  Range tag_position_;
  // Null once it has been handed over.
  Node* finished_ = nullptr;
  bool is_merge_key_ = false;
  std::size_t skipped_ = 0;
  std::vector<Descended> descended_;
  std::vector<Building> building_;
};

}  // namespace tabard
