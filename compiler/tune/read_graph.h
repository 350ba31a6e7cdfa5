// Who read what, among the values that may move. A reader that has ever read a value stays one of its readers: that
// costs some work in vain, and never a result.
#pragma once

#include <deque>
#include <span>
#include <unordered_map>

#include "database/database.h"

namespace tabard {

class ReadGraph {
 public:
  using Id = std::uint32_t;
  static constexpr Id none = UINT32_MAX;

  enum class Kind : std::uint8_t {
    stored,    // a cell that content fills
    computed,  // a computed field's cell
    circle,    // all cells of a circle's `circular` fields
    shared,    // a result or an index that records share
    column,    // every cell of a field, for a reader of very many
    check      // a rule on one record
  };

  struct Node {
    Kind kind = Kind::stored;
    // What it holds is not known to be true of the content, so each trial works it out anew.
    bool is_unsettled = true;
    // A check that only has to notice changes of its own record.
    bool is_minor = false;
    // The number of its circle, shared result or rule.
    std::uint32_t number = 0;
    Record* record = nullptr;
    const Field* field = nullptr;

    // The latest focus that may change it, and the latest trials that worked it out, changed it and came to it.
    std::uint32_t suspect_in = 0, done_in = 0, changed_in = 0, reached_in = 0;
    // The latest frame that read it.
    std::uint64_t read_in = 0;
    std::uint32_t first_source = 0, source_count = 0;
    // Lists of links.
    std::uint32_t checks = none, other_readers = none;
  };

  explicit ReadGraph(const Database& database);

  Node& operator[](Id id) { return nodes_[id]; }
  const Node& operator[](Id id) const { return nodes_[id]; }
  Id add(const Node& node);
  // These two add it if it is not there.
  Id cell(Record& record, const Field& field);
  Id column(const Field& field);
  // `none` if nobody reads it.
  Id find_column(const Field& field) const { return fields_[field.id].column; }
  std::span<const Id> cells_of(const Field& field) const { return fields_[field.id].cells; }

  std::span<const Id> sources_of(Id id) const {
    return std::span(sources_).subspan(nodes_[id].first_source, nodes_[id].source_count);
  }
  // `sources` are in rising order.
  void set_sources(Id reader, std::span<const Id> sources);
  // `first` is one of a node's two lists. It stops, and returns false, when `visit` does.
  template <class Visit>
  bool for_readers(std::uint32_t first, Visit visit) const {
    for (std::uint32_t link = first; link != none; link = links_[link].next) {
      if (!visit(links_[link].reader)) return false;
    }
    return true;
  }

 private:
  struct Link {
    Id reader;
    std::uint32_t next;
  };
  struct OfField {
    Id column = none;
    // By row is for a table's field.
    std::vector<Id> cells, by_row;
  };

  const Database& database_;
  // A deque, since working one out may add more.
  std::deque<Node> nodes_;
  std::vector<OfField> fields_;
  std::unordered_map<const Value*, Id> nested_cells_;
  std::vector<Id> sources_;
  std::vector<Link> links_;
};

}  // namespace tabard
