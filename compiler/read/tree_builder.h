// Turns the events of a YAML or JSON parser into records, holding no more than one record's tree at a time.
#pragma once

#include <set>
#include <string>

#include "read/record_finder.h"

namespace tabard {

class TreeBuilder {
 public:
  TreeBuilder(Requests requests, const RecordSink& sink, ReadReport& report)
      : finder_(requests, false, sink), report_(report) {}

  // The next node's name. The entries of a merge key's value go to the map that holds it, unless that has their names.
  // Texts that are `lasting` outlive the record, and are not copied.
  void key(std::string_view name, Position position, bool lasting, bool is_merge_key = false);
  void scalar(NodeKind kind, std::string_view text, Position position, bool quoted, bool lasting);
  // False, with the report failed, past the limit on nesting.
  bool open(NodeKind kind, Position position);
  void close();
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

  Node* make(NodeKind kind, Position position);
  bool is_merging(NodeKind kind) const;
  void note_wanted();
  void note_top_name(bool is_scalar);
  void merge_into(Building& map, const Node& source);
  void hand_over(const Node& node);

  RecordFinder finder_;
  ReadReport& report_;
  Arena arena_;
  std::string name_copy_;
  std::string_view name_;
  Position name_position_ = Position::none;
  bool is_merge_key_ = false;
  std::size_t skipped_ = 0;
  std::vector<Descended> descended_;
  std::vector<Building> building_;
};

}  // namespace tabard
