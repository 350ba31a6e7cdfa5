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
  RecordFinder(Requests requests, bool is_xml, const RecordSink& sink, ReadReport& report);

  // For the next child of the node that was last descended into, or for a root.
  Action enter(std::string_view name, NodeKind kind, Range position);
  void leave();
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
    // The node is a record, or lies inside one.
    bool is_taken = false;
    // Some child is a record, and some node at any depth.
    bool has_records = false, holds_records = false;
    // How the node is told, should nothing in it be taken.
    Unselected label;
    Range position;
    // The children of which nothing was taken.
    UnselectedNames unselected;
  };
  // A node that is not built yet has no `node`.
  struct Child {
    std::string_view name;
    NodeKind kind;
    const Node* node;
    Range position;
  };

  // Works out the level below the current one. False if that takes the node's tree.
  bool advance(const Child& child);
  bool advance(State state, const Child& child, const Level& parent, Level& level);
  bool start(std::uint32_t request, const Child& root, Level& level);
  void arrive(State state, const Child& child, Level& level);
  static void add(State state, Level& level);
  static void note_missed_selector(const Step& step, const Node& node, NameMatch match, Level& level);
  // Counts the child whose level is the one below the current, if nothing of it was taken.
  void finish_child();
  // Under `**` every node is searched, so only those beside a record can be said to be passed over.
  bool searches_any_depth(const Level& level) const;

  Requests requests_;
  bool is_xml_;
  const RecordSink& sink_;
  ReadReport& report_;
  std::vector<std::vector<Step>> steps_;
  std::deque<Level> levels_;
  std::size_t depth_ = 0;
};

}  // namespace tabard
