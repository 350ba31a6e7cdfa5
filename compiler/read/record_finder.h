// Follows the `records` paths of several requests down a file at once. A reader asks it about each node as it comes,
// and builds a tree only for those that are, or may be, records.
#pragma once

#include <deque>
#include <vector>

#include "read/reader.h"

namespace tabard {

class RecordFinder {
 public:
  enum class Action : std::uint8_t {
    skip,     // nothing inside is wanted
    descend,  // ask about its children, then call `leave`
    build     // build its tree and call `search`
  };

  // In XML, the root elements are the children of the document. Elsewhere the root is the document.
  RecordFinder(Requests requests, bool is_xml, const RecordSink& sink);

  // For the next child of the node that was last descended into, or for a root.
  Action enter(std::string_view name, NodeKind kind);
  void leave() { --depth_; }
  void search(const Node& node);
  // For a child that is skipped: the name of the records that it narrowly misses, or nothing.
  std::string_view meant_by(std::string_view name) const;

 private:
  // A request, with how much of its path is matched.
  struct State {
    enum class Stage : std::uint8_t {
      steps,      // `step` is next
      selecting,  // `step` named this list, and its selectors apply to the items
      children    // each child is a record
    };
    std::uint32_t request, step;
    Stage stage = Stage::steps;
    bool operator==(const State&) const = default;
  };
  struct Level {
    std::vector<State> states;
    // The requests of which this node is a record.
    std::vector<std::uint32_t> records;
    bool is_list = false;
    std::size_t children = 0;
  };
  // A node that is not built yet has no `node`.
  struct Child {
    std::string_view name;
    NodeKind kind;
    const Node* node;
  };

  // Works out the level below the current one. False if that takes the node's tree.
  bool advance(const Child& child);
  bool advance(State state, const Child& child, const Level& parent, Level& level);
  bool start(std::uint32_t request, const Child& root, Level& level);
  void arrive(State state, const Child& child, Level& level);
  static void add(State state, Level& level);

  Requests requests_;
  bool is_xml_;
  const RecordSink& sink_;
  std::vector<std::vector<Step>> steps_;
  std::deque<Level> levels_;
  std::size_t depth_ = 0;
};

}  // namespace tabard
