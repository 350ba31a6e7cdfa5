// Turns a reader's tree of text into a typed record, reporting each value and name that is wrong. Patches, parents,
// defaults and references come later. One belongs to each thread.
#pragma once

#include <map>
#include <unordered_set>

#include "database/constraints.h"
#include "load/plan.h"
#include "schema/schema.h"

namespace tabard {

// What a source says of a record besides its fields. The keys are text.
struct Directives {
  Value merge_if, deletes, inherit, span_first, span_last;
  // Where there is no record: what stood in its place.
  Range unread;
};

// One record as one file gives it.
struct Statement {
  Record* record = nullptr;
  const Directives* directives = nullptr;
};

// Where the records that follow come from.
struct Origin {
  const Table* table = nullptr;
  // In its layer.
  std::string_view path;
  bool is_sheet = false;
  bool by_name = false;
  // Source code does much that no field reads.
  bool is_code = false;
};

class RecordReader {
 public:
  explicit RecordReader(const Schema& schema) : schema_(schema) {}

  Arena& arena() { return arena_; }
  // The record is null if `node` cannot be one.
  Statement read(const Node& node, const Origin& origin, std::size_t row, Findings& findings);
  // A default, or a param's value.
  Value read_literal(const Node& node, const Field& field, Findings& findings);
  // A sheet's header is reported once, not for every row; this starts afresh.
  void forget_headers() { reported_headers_.clear(); }

 private:
  // The way from a table's record to a value, for findings: a field, then perhaps an item or a key.
  struct Trail {
    const Trail* up = nullptr;
    std::string_view name;
    std::int64_t item = -1;
    std::string text() const;
  };
  struct Match {
    const Target* target;
    const Node* node;
  };
  // The record that is being filled.
  struct Frame {
    Record* record;
    Plan* plan;
    const Trail* trail;
    UnknownNames unknown;
    std::size_t row;
  };
  // A name or a text that nothing has read so far.
  struct Leftover {
    const Node* node;
    PlanNode* plan;
    PlanNode::Name* name;
    Frame frame;
  };
  using Matches = std::span<const Match>;

  // In record_reader.cpp: finding the fields' nodes.
  Plan& plan_for(const Shape& shape);
  Record* read_record(const Node& node, const Shape& shape, const Trail* trail, UnknownNames unknown, std::size_t row);
  void arrive(const Node& node, PlanNode& plan, const Frame& frame, std::size_t occurrence);
  void descend(const Node& node, PlanNode& plan, const Frame& frame, bool is_item = false);
  void report_markup(const Node& node, const PlanNode& plan, const Frame& frame);
  void descend_list(const Node& list, PlanNode& plan, const Frame& frame);
  bool follow(const Node& child, PlanNode::Edge& edge, const Frame& frame, std::uint64_t walk);
  void hit(const Node& node, const Target& target, const Frame& frame);
  const Node& special_node(const Node& node, Special special, const Frame& frame);
  void read_directive(const Match& match, Record& record);
  void report_leftovers();
  void report_unknown(const Leftover& leftover);

  // In record_values.cpp: making values of them.
  void read_field(const Field& field, Matches matches, const Frame& frame);
  void store_scalar(const Node& node, const Field& field, const Frame& frame);
  Value read_value(std::span<const Node* const> nodes, const Type& type, const Field& field, const Trail& trail,
                   const Frame& frame);
  Value read_plain(const Node& node, const Type& type, const Field& field, const Trail& trail);
  const Node& splittable(const Node* node, const Field& field);
  Value fail_form(const Node& node, std::string_view wanted, const Trail& trail);
  Finding& report_problem(const Problem& problem, Range position, const Trail& trail);
  void report_repeat(const Node& node, Range first, bool is_equal, const Trail& trail);

  // In record_collections.cpp: making lists, maps and flags.
  Value read_flags(std::span<const Node* const> nodes, const Type& type, const Field& field, const Trail& trail);
  Value read_list(std::span<const Node* const> nodes, const Type& type, const Field& field, const Trail& trail,
                  const Frame& frame);
  Value read_map(std::span<const Node* const> nodes, bool are_entries, const Type& type, const Field& field,
                 const Trail& trail, const Frame& frame);
  void collect_items(const Node& node, const Type& element, const Field& field, std::vector<const Node*>& items);
  bool is_wrapper(const Node& node, const Type& element);
  bool is_gap(const Node& item, const Field& field) const;
  const Node& part_of(const Node& node, std::string_view text);

  const Schema& schema_;
  Arena arena_;
  // For what lasts only as long as one record.
  Arena scratch_;
  std::map<std::tuple<const Shape*, const Table*, NameMatch, bool>, std::unique_ptr<Plan>> plans_;

  Origin origin_;
  Findings* findings_ = nullptr;
  Directives* directives_ = nullptr;
  std::uint32_t pass_ = 0;
  std::uint64_t walks_ = 0;
  std::vector<Match> matches_;
  std::vector<Leftover> leftovers_;
  // The nodes that the current field's `inherit` and `unset_by` paths found.
  std::vector<const Node*> not_inherited_, unset_;
  std::unordered_set<Position> reported_headers_;
};

}  // namespace tabard
