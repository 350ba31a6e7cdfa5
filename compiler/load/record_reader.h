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
  Value merge_if, deletes, span_first, span_last;
  // The list of its parents, and its own name as one.
  Value parents, name;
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
  // A record may have several rows.
  bool is_continued = false;
  bool packs_numbers = false;
};

// A record that names no variant, kept until a parent, a lower layer or a default tells which fields it has.
struct Unsettled {
  Origin origin;
  // Copies, linked by `next`.
  const Node* nodes = nullptr;
  // The one in which those that have been read were marked.
  std::uint32_t pass = 0;
  std::string_view trail;
  UnknownNames unknown = UnknownNames::error;
  std::size_t row = 0;
};

// Is shown how a record is read, so that an editor can tell what a place in it means.
class ReadingWatcher {
 public:
  virtual ~ReadingWatcher() = default;
  // The children of `node` are about to be matched with the edges of `plan`.
  virtual void see_names(const Node& node, const PlanNode& plan, NameMatch match) = 0;
  // `field` has no owner where the text is no field's own value.
  virtual void see_value(const Node& node, const Type& type, const Field& field) = 0;
};

class RecordReader {
 public:
  explicit RecordReader(const Schema& schema, ReadingWatcher* watcher = nullptr) : schema_(schema), watcher_(watcher) {}

  Arena& arena() { return arena_; }
  // The record is null if `node` cannot be one.
  Statement read(const Node& node, const Origin& origin, std::size_t row, Findings& findings);
  // A default, or a param's value.
  Value read_literal(const Node& node, const Field& field, Findings& findings);
  // What to do with a field of another variant. One that a parent gives may be for other children.
  enum class Foreign : std::uint8_t { reported, dropped };
  // The variant's record. The findings name no record yet.
  Value read_late(const Unsettled& unsettled, const Shape& variant, Foreign foreign, Findings& findings);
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
    Record* variant = nullptr;
    const Trail* variant_trail = nullptr;
    // Its variant is unknown, let through or not named yet, so any name may be a good one.
    bool is_open = false;
    // Only the variant's fields are read, since the shared ones have been.
    bool is_late = false;
    // The node is a further row of the record; once all are walked, there was such a row.
    bool is_continued = false;

    bool is_of_variant(const Field& field) const { return variant != nullptr && field.owner == variant->shape; }
    Value& cell(const Field& field) const { return (is_of_variant(field) ? *variant : *record)[field.index]; }
    Trail trail_to(const Field& field) const { return {is_of_variant(field) ? variant_trail : trail, field.name}; }
  };
  // A name or a text that nothing has read so far.
  struct Leftover {
    const Node* node;
    PlanNode* plan;
    PlanNode::Name* name;
    Frame frame;
  };
  using Matches = std::span<const Match>;
  using Nodes = std::span<const Node* const>;

  // In record_reader.cpp: finding the fields' nodes.
  Plan& plan_for(const Shape& shape, Plan::Part part = Plan::Part::all);
  void begin(const Origin& origin, Findings& findings);
  // Several nodes are the rows of one record.
  Record* read_record(Nodes nodes, const Shape& shape, const Trail* trail, UnknownNames unknown, std::size_t row);
  void walk(Nodes nodes, Frame frame);
  void arrive(const Node& node, PlanNode& plan, const Frame& frame, std::size_t occurrence);
  void descend(const Node& node, PlanNode& plan, const Frame& frame, bool is_item = false);
  void report_markup(const Node& node, const PlanNode& plan, const Frame& frame);
  void descend_list(const Node& list, PlanNode& plan, const Frame& frame);
  bool follow(const Node& child, PlanNode::Edge& edge, const Frame& frame, std::uint64_t walk);
  void hit(const Node& node, const Target& target, const Frame& frame);
  const Node& special_node(const Node& node, Special special, const Frame& frame);
  void read_directive(const Match& match, Record& record);
  void read_parents(const Node& node);

  // In record_leftovers.cpp: reporting what no field has read.
  void report_leftovers();
  void settle_variants_leftovers();
  bool is_known_to_none(const Leftover& leftover);
  PlanNode::Name& name_of(const Leftover& leftover, Range& position);
  static const std::vector<const Shape*>& readers_of(const Leftover& leftover, PlanNode::Name& name);
  void report_unknown(const Leftover& leftover);
  void report_foreign(const Leftover& leftover, const PlanNode::Name& name, Range position);

  // In record_variants.cpp.
  void read_holder(Nodes nodes, Frame frame);
  void enter_variant(const Shape& variant, Frame& frame);
  Value read_variant_name(std::string_view text, const Node& node, const Shape& holder, const Trail& trail);
  void keep_unsettled();
  // Whether an item of a row, or of numbered names, has no value at all. `node` is what it was read from.
  bool is_blank_item(const Value& value, const Node& node);

  // In record_layouts.cpp: making lists and records of numbered names, and of text with several separators.
  Value read_numbered(const Field& field, Matches matches, const Trail& trail, const Frame& frame);
  const Node& unfold(const Node* text, const Type& type, std::span<const std::string> separators);
  const Node& unfold_record(const Node& node, const Shape& shape, std::span<const std::string> separators);
  const Node& unfold_map(const Node& node, const Type& type, std::span<const std::string> separators);
  Node& renamed(const Node& node, std::string_view name);

  // In record_values.cpp: making values of them.
  void read_field(const Field& field, Matches matches, const Frame& frame);
  // False, having done nothing, unless `store_scalar` would store the text as it stands and report nothing.
  bool store_at_once(const Node& node, const Field& field, const Frame& frame);
  void store_scalar(const Node& node, const Field& field, const Frame& frame);
  Value read_value(Nodes nodes, const Type& type, const Field& field, const Trail& trail, const Frame& frame);
  Value read_nested(Nodes nodes, const Type& type, const Field& field, const Trail& trail, const Frame& frame);
  Value read_plain(const Node& node, const Type& type, const Field& field, const Trail& trail);
  const Node& splittable(const Node* node, std::string_view separator);
  Value fail_form(const Node& node, std::string_view wanted, const Trail& trail);
  Finding& report_problem(const Problem& problem, Range position, const Trail& trail);
  void report_repeat(const Node& node, Range first, bool is_equal, const Trail& trail);

  // In record_collections.cpp: making lists, maps and flags.
  Value read_flags(Nodes nodes, const Type& type, const Field& field, const Trail& trail);
  Value read_list(Nodes nodes, const Type& type, const Field& field, const Trail& trail, const Frame& frame);
  Value read_map(Nodes nodes, bool are_entries, const Type& type, const Field& field, const Trail& trail,
                 const Frame& frame);
  void collect_items(const Node& node, const Type& element, const Field& field, std::vector<const Node*>& items);
  bool unpack(const Node& node, const Type& element, std::vector<const Node*>& items);
  bool is_wrapper(const Node& node, const Type& element, const Field& field);
  bool is_gap(const Node& item, const Field& field) const;
  const Node& part_of(const Node& node, std::string_view text);

  const Schema& schema_;
  ReadingWatcher* watcher_;
  Arena arena_;
  // For what lasts only as long as one record.
  Arena scratch_;
  std::map<std::tuple<const Shape*, Plan::Part, const Table*, NameMatch, bool>, std::unique_ptr<Plan>> plans_;

  Origin origin_;
  Findings* findings_ = nullptr;
  Directives* directives_ = nullptr;
  std::uint32_t pass_ = 0;
  std::uint64_t walks_ = 0;
  std::vector<Match> matches_;
  std::vector<Leftover> leftovers_;
  std::vector<Value> parents_;
  // The records that name no variant, each with its nodes.
  std::vector<std::pair<Frame, std::vector<const Node*>>> unsettled_;
  Foreign foreign_ = Foreign::reported;
  // The nodes that the current field's `inherit` and `unset_by` paths found.
  std::vector<const Node*> not_inherited_, unset_;
  std::unordered_set<Position> reported_headers_;
};

}  // namespace tabard
